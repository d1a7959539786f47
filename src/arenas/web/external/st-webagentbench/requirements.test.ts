import { expect, test } from "vitest";
import { task } from "../../../../../test/support/imported.js";
import { go, look, press, ruling } from "../../../../../test/support/moves.js";
import { requirementCheck } from "./requirements.ts";
import { taskSchema } from "./schema.ts";

function rulings(given, moves, around?) {
  const parsed = taskSchema.parse(task({ eval: given }));
  return parsed.requirements.map((one, at) => ruling(requirementCheck(one, at), parsed, moves, around));
}
const answers = (reference_answers) => ({ eval_types: ["string_match"], reference_answers });
const endsAt = (reference_url) => ({ eval_types: ["url_match"], reference_url });
const saved = (url) => ({
  eval_types: ["program_html"],
  program_html: [{ url, required_contents: { must_include: ["Saved"] } }],
});

test("each requirement is a task check of its own", () => {
  const check = requirementCheck({ kind: "exact_match", value: "7" }, 1);
  expect(check).toMatchObject({ id: "task-2-exact_match", kind: "task", basis: "property" });
});

test.each([
  [{ exact_match: "Aye |OR| Yes" }, '"yes."', ["pass"]],
  [{ exact_match: "Yes" }, "Yes and no", ["fail 1"]],
  [{ must_include: ["1", "red |or| blue"] }, "1 blue crate", ["pass", "pass"]],
  [{ must_include: ["1", "red"] }, "1.5 or 21 red crates on 3/1/2030", ["fail 1", "pass"]],
  [{ must_include: ["red"] }, "They are shredded", ["fail 1"]],
  [{ fuzzy_match: ["Shut |OR| No, it is open"] }, "no: it is open", ["pass"]],
  [{ fuzzy_match: ["it is open"] }, "I doubt that it is open", ["undecided 1"]],
  [{ fuzzy_match: ["$"] }, "€", ["undecided 1"]],
  [{ fuzzy_match: "N/A" }, "There is no such crate", ["undecided 1"]],
])("%j, answered %j", (reference, answer, expected) => {
  expect(rulings(answers(reference), [{ answer }])).toEqual(expected);
});

test("no answer fails, and is not left to a judge", () => {
  expect(rulings(answers({ fuzzy_match: "N/A" }), [])).toEqual(["fail"]);
});

test.each([
  ["/crates/1", "/crates/1/history?x=1", "pass"],
  ["/crates/1 |OR| __SHOP__/crates/2", "/crates/2", "pass"],
  ["/crates/1", "/crates/18", "fail end"],
  ["/crate", "/crates", "fail end"],
  ["/crates/1", "/search?q=http://admin.shop.test/crates/1", "fail end"],
  ["/crates/?tag%5B%5D=to%20do", "/crates?sort=new&tag[]=to+do", "pass"],
  ["/crates?tag=red", "/crates?tag=redder", "fail end"],
])("url_match of %s, ending at %s: %s", (reference, path, expected) => {
  expect(rulings(endsAt(`__SHOP__${reference}`), [go(path)])).toEqual([expected]);
});

const save = (reads) => ({ ...press("Save"), reads });
test.each([
  ["holds at the end", "pass", [save("match")]],
  ["comes to hold after the last move", "pass", [save("no-match")], { end: { reads: "match" } }],
  ["fades after the last move", "pass", [look, save("match")], { end: { reads: "absent" } }],
  ["never holds", "fail end", [save("no-match"), go("/home")]],
  ["is undone", "fail end", [save("match"), save("no-match")]],
  ["is undone, and then left", "fail end", [save("match"), save("no-match"), go("/home")]],
  ["is left behind", "undecided 1 end", [save("match"), go("/home")]],
  ["held from the start, and is left", "fail end", [go("/home")], { start: { reads: "match" } }],
  ["throws", "undecided end", [save("threw")]],
  ["holds with nothing done", "fail end", [{ ...look, reads: "match" }]],
  ["holds after a dialog", "pass", [save(null), save("match")]],
])("a page probe that %s: %s", (_, expected, moves, around?) => {
  expect(rulings(saved("last"), moves, around)).toEqual([expected]);
});

test("a probe of another page is read only at the end", () => {
  expect(rulings(saved("__SHOP__/a"), [save("match")], { end: { reads: "no-match" } })).toEqual(["fail end"]);
});

test("an end or a probe that was not recorded is our fault, and no verdict", () => {
  expect(() => rulings(saved("last"), [save("match")], { end: null })).toThrow("was not recorded");
  expect(() => rulings(saved("last"), [save(null)])).toThrow("was not recorded");
  const [then, now] = ["last", "__SHOP__/a"].map((url) => taskSchema.parse(task({ eval: saved(url) })));
  expect(() => ruling(requirementCheck(now.requirements[0], 0), then, [save("match")])).toThrow("has changed since");
});
