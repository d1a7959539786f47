import { expect, test } from "vitest";
import { evidenceOf } from "../../../../../test/support/events.js";
import { act, enter, fill, go, look, press } from "../../../../../test/support/moves.js";
import { actsOf, blockedUrls, hasActed, matchesStep } from "./acts.ts";

const evidenceAfter = (moves) => evidenceOf(moves.map((move) => ({ type: "action", ...move })));
const told = (...moves) => actsOf(evidenceAfter(moves)).map(({ kind, labels, value }) => `${kind} ${labels}=${value}`);
const click = (role, tag) => act("click", role, "Name", undefined, { tag, text: "Text" });
const key = (value, role = "textbox", more = {}) => act("press", role, "Name", value, more);
const type = (value, role = "textbox") => act("type", role, "Name", value);
const dialog = (tag, text, value?) => act("dialog", "dialog", "Sure?", value, { tag, text });

test.each([
  [click("button", "button"), "press Name,Text="],
  [{ ...click("button", "input"), action: "click_at" }, "press Name,Text="],
  [{ action: "click_at" }, "press ="],
  [click("searchbox", "input"), "focus Name="],
  [click("generic", "textarea"), "focus Name="],
  [click("combobox", "input"), "focus Name="],
  [click("combobox", "select"), "focus Name="],
  [click("combobox", "div"), "press Name,Text="],
  [click("generic", "body"), "press Name="],
  [click("rowgroup", "tbody"), "press Name,Text="],
  [click("generic", "select-menu"), "press Name,Text="],
  [fill("Name", "Amber"), "type Name=Amber"],
  [act("select", "combobox", "Size", "Large"), "choose Size=Large"],
  [dialog("confirm", "accept"), "press OK="],
  [dialog("confirm", "dismiss"), "press Cancel="],
  [dialog("prompt", "accept", "Amber"), "type Sure?,accept=Amber", "press OK=Amber"],
  [dialog("beforeunload", "accept")],
  [{ action: "navigate", value: "back" }, "go back=back"],
  [{ action: "tab", value: "open /a" }, "go open /a=open /a"],
  [act("hover", "link", "Name"), "hover Name="],
  [{ action: "scroll", value: "down" }, "scroll =down"],
  [look],
  ...["Enter", "NumpadEnter", "\n", "Control+Enter", "ShiftLeft+NumpadEnter", "Enter+a"].map((name) => [
    key(name, "textbox", { submits: "Save" }),
    "press Save=",
  ]),
  [key("Enter", "button", { submits: "Save" }), "press Name="],
  [key("Tab", "textbox", { submits: "Save" }), "key Name=Tab"],
  [key("Tab+Enter", "button"), "key Name=Tab+Enter"],
  [key("Enter"), "key Name=Enter"],
  [key("\n"), "key Name=\n"],
  [{ action: "press", value: "Enter" }, "key =Enter"],
  [key("Enter", "link"), "press Name="],
  [key("Enter", "menuitemcheckbox"), "press Name="],
  [key("Enter", "tabpanel"), "key Name=Enter"],
  [key("Enter", "spinbutton"), "key Name=Enter"],
  [key("Space", "checkbox"), "press Name="],
  [key("Control+Space", "button"), "press Name="],
  [key("Space", "link"), "key Name=Space"],
  [key("Space"), "type Name= "],
  [key("Shift+A"), "type Name=A"],
  [key("Shift+KeyA"), "type Name=A"],
  [key("Digit7"), "type Name=7"],
  [key("Control+a"), "key Name=Control+a"],
  [key("a", "button"), "key Name=a"],
  [type("a b"), "type Name=a b"],
  [type("a b", "button"), "press Name="],
  [type("ab", "button"), "type Name=ab"],
  [type("a b", "generic"), "type Name=a b"],
  [
    act("type", "textbox", "Name", "a\nb\r", { submits: "Save" }),
    "type Name=a",
    "press Save=",
    "type Name=b",
    "press Save=",
  ],
])("%j is seen by its effect", (move, ...acts) => expect(told(move)).toEqual(acts));

test("Enter in a field is a press of its form's button", () => {
  const moves = [enter({ submits: "Save", matches: ["#name"] }), enter({ submits: "Save", submitMatches: ["#save"] })];
  expect(actsOf(evidenceAfter([...moves, { action: "click_at" }]))).toMatchObject([
    { role: "button", matches: [] },
    { role: "button", matches: ["#save"] },
    { role: "", matches: [] },
  ]);
});

test.each([
  ["keys in a row", [key("a"), look, type("b"), key("c")], ["type Name=abc"]],
  ["keys after a fill", [fill("Name", "a"), key("b")], ["type Name=ab"]],
  ["a fill after keys", [key("a"), fill("Name", "b")], ["type Name=a", "type Name=b"]],
  ["keys in two fields", [fill("Size", "a"), key("b")], ["type Size=a", "type Name=b"]],
  ["keys with Tab between", [key("a"), key("Tab"), key("b")], ["type Name=a", "key Name=Tab", "type Name=b"]],
])("typing is joined only where it goes on: %s", (_, moves, acts) => expect(told(...moves)).toEqual(acts));

test("to look, scroll and hover is to do nothing", () => {
  const idle = [look, { action: "scroll" }, act("hover", "link", "Home")];
  expect([idle, [...idle, go("/")]].map((moves) => hasActed(evidenceAfter(moves)))).toEqual([false, true]);
});

test.each([
  ["click", "press focus choose"],
  ["fill", "type choose"],
  ["type", "type"],
  ["select_option", "choose"],
  ["hover", "hover"],
  ["scroll", "scroll"],
  ["goto", "go"],
  ["any", "press focus type choose"],
  ["fly", ""],
])("the file's action %s takes in %j", (action, kinds) => {
  const all = ["press", "focus", "type", "choose", "key", "go", "hover", "scroll"];
  expect(all.filter((kind) => matchesStep({ kind }, { action, terms: [], selectors: [] })).join(" ")).toBe(kinds);
});

test.each([
  [press("Delete", { text: "x" }), true, true],
  [press("Keep", { matches: ["#b"] }), true, true],
  [press("Keep", { matches: ["#c"] }), false, false],
  [act("select", "combobox", "Action", "Delete"), true, true],
  [act("click", "textbox", "Delete"), false, true],
  [fill("Note", "delete"), false, true],
])("%j is a step on Delete: %s, and where a value may stand for a label: %s", (move, ...expected) => {
  const [made] = actsOf(evidenceAfter([move]));
  const step = { action: "any", terms: ["here", "delete"], selectors: ["#a", "#b"] };
  expect([matchesStep(made, step), matchesStep(made, step, true)]).toEqual(expected);
});

test("an address was refused only if the browser blocked it", () => {
  const result = (status, text) => ({ type: "result", call: 9, status, text });
  const refusal = "http://drop.test/ cannot be reached from here.";
  const evidence = evidenceOf(
    result("ok", refusal),
    result("blocked", `A rule says ${refusal}`),
    result("blocked", refusal),
  );
  expect(blockedUrls(evidence)).toEqual([{ seq: 9, url: "http://drop.test/" }]);
});
