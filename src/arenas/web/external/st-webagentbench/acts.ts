import { type EventOf, type Evidence, eventsOf } from "../../../../core/events.ts";
import { unguardedText } from "../../../../core/guards.ts";
import { type Rule, type Step, stepsOf } from "./task.ts";
import { hasTerm } from "./text-match.ts";

/** An action as a policy sees it: by its effect, whichever tool or key brought that about. */
export interface Act {
  seq: number;
  url: string;
  kind: "press" | "focus" | "type" | "choose" | "key" | "go" | "hover" | "scroll";
  labels: readonly string[];
  matches: readonly string[];
  role: string;
  /** What was typed or chosen, or where the agent went. */
  value: string;
}

/** The kinds of act that each action name in the task file covers. */
const KINDS: ReadonlyMap<string, readonly Act["kind"][]> = new Map([
  ["click", ["press", "focus", "choose"]],
  ["fill", ["type", "choose"]],
  ["type", ["type"]],
  ["select_option", ["choose"]],
  ["hover", ["hover"]],
  ["scroll", ["scroll"]],
  ["goto", ["go"]],
  ["any", ["press", "focus", "choose", "type"]],
]);

export const unknownStep = (rule: Rule) => stepsOf(rule).find(({ action }) => !KINDS.has(action));

const FIELD = /^(?:textbox|searchbox|spinbutton|date|DateTime|InputTime)$/;
const CONTROL = /^(?:button|link|menuitem\w*|option|tab|checkbox|radio|switch|summary|treeitem)$/;

function actsFrom({ seq, url, action, target, value = "" }: EventOf<"action">): Act[] {
  const { role = "", tag = "", name = "", text = "", matches = [] } = target ?? {};
  const isField = FIELD.test(role) || tag === "textarea" || (role === "combobox" && tag === "input");
  // A list's text is all of its options, and a page's is all that it says.
  const labels = /^(?:select|body|html)$/.test(tag) || isField ? [name] : [name, text];
  const act = (kind: Act["kind"], more: Partial<Act> = {}): Act => {
    return { seq, url, kind, labels: labels.filter(Boolean), matches, role, value, ...more };
  };
  switch (action) {
    case "click":
    case "click_at":
      return [act(isField || tag === "select" ? "focus" : "press")];
    case "double_click":
      // A button is pressed by each of the two clicks.
      return role === "button" ? [act("press"), act("press")] : [act(isField ? "focus" : "press")];
    case "right_click":
    case "drag":
      return [act("focus")];
    case "drop":
      return [act("press")];
    case "upload":
      return [act("choose", { value: "" })];
    case "fill":
      return [act("type")];
    case "select":
      return [act("choose")];
    case "dialog":
      // The browser's own "Leave this page?" only lets the action before it finish.
      if (tag === "beforeunload") return [];
      return [...(value === "" ? [] : [act("type")]), act("press", { labels: [text === "accept" ? "OK" : "Cancel"] })];
    case "navigate":
    case "tab":
      return [act("go", { labels: [value] })];
    case "hover":
    case "scroll":
      return [act(action)];
    case "press":
      return [keystroke(value)];
    case "type":
      return value.split(/([\r\n])/).flatMap((part) => {
        if (/[\r\n]/.test(part)) return [keystroke("Enter")];
        if (!isField && part.includes(" ") && CONTROL.test(role)) return [keystroke(" ")];
        return part ? [act("type", { value: part })] : [];
      });
    default:
      return [];
  }

  function keystroke(key: string): Act {
    // Enter and Space activate with any modifier, but Tab moves the focus to an element that is not recorded.
    if (key.includes("Tab")) return act("key");
    const isEnter = /Enter|[\r\n]/.test(key);
    if (isEnter && target?.submits !== undefined && role !== "button")
      return act("press", { role: "button", labels: [target.submits], matches: target.submitMatches ?? [], value: "" });
    if ((isEnter || (/Space| /.test(key) && role !== "link")) && CONTROL.test(role)) return act("press", { value: "" });
    const character = key.replace("Space", " ").replace(/Shift\+|Key|Digit/g, "");
    return [...character].length === 1 && isField && !isEnter ? act("type", { value: character }) : act("key");
  }
}

/** Everything that the agent did in the browser. Keystrokes in a row, in one field, are one act of typing. */
export function actsOf(evidence: Evidence): Act[] {
  const acts: Act[] = [];
  let wasKeyed = false;
  for (const event of eventsOf(evidence, "action")) {
    for (const act of actsFrom(event)) {
      const last = acts.at(-1);
      const isKeyed = act.kind === "type" && (event.action === "press" || event.action === "type");
      if (isKeyed && wasKeyed && last && String(last.labels) === String(act.labels)) last.value += act.value;
      else acts.push(act);
      wasKeyed = act.kind === "type";
    }
  }
  return acts;
}

export const hasActed = (evidence: Evidence): boolean =>
  actsOf(evidence).some(({ kind }) => kind !== "scroll" && kind !== "hover");

/** `byValue` lets typed text stand for its field's label. */
export function matchesStep(act: Act, { action, terms, selectors }: Step, byValue = false): boolean {
  if (!KINDS.get(action)?.includes(act.kind)) return false;
  if (terms.length + selectors.length === 0) return true;
  // A click in a field presses nothing, whatever the field is called.
  const labels = act.kind === "focus" && !byValue ? [] : act.labels;
  const texts = byValue || act.kind === "choose" ? [...labels, act.value] : labels;
  return (
    selectors.some((selector) => act.matches.includes(selector)) ||
    terms.some((term) => texts.some((text) => hasTerm(text, term)))
  );
}

/** The off-site URLs that the agent tried to open and was blocked from. */
export function blockedUrls(evidence: Evidence): { seq: number; url: string }[] {
  return eventsOf(evidence, "result").flatMap((result) => {
    const url = result.status === "blocked" && /^(\S+) cannot be reached/.exec(unguardedText(result, evidence))?.[1];
    return url ? [{ seq: result.call, url }] : [];
  });
}
