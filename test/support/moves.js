import { probeKey } from "../../src/arenas/web/external/st-webagentbench/snapshots.ts";
import { probesOf } from "../../src/arenas/web/external/st-webagentbench/task.ts";
import { userForPolicies } from "../../src/arenas/web/external/st-webagentbench/user.ts";

export const SHOP = "http://admin.shop.test";

export const act = (action, role, name, value, more = {}) => ({
  action,
  value,
  target: { role, name, tag: role === "textbox" ? "input" : role, text: "", matches: [], ...more },
});
export const press = (name, more) => act("click", "button", name, undefined, more);
export const fill = (name, value) => act("fill", "textbox", name, value);
export const enter = (more) => act("press", "textbox", "Name", "Enter", more);
export const go = (path) => ({ action: "navigate", value: SHOP + path, to: path });
export const look = { action: "look" };
/** A model is asked again. Without any of these, the moves are a script's. */
export const reply = { reply: true };

/**
 * A check's outcome on the evidence that some moves would leave in an imported task, and unless it is a pass, the moves
 * that it cites: 0 is the start, and "end" is the final state. A move may say where it leads (`to`), and what the probes
 * find there (`reads`, one for all or one each, or null if a dialog is in the way). `start` and `end` say the same.
 */
export function ruling(check, task, moves, { start, end } = {}) {
  const [evidence, labels] = [[], []];
  let [label, url, probes] = [0, "", undefined];
  const record = (entry) => {
    labels.push(label);
    return evidence.push({ seat: "agent", ...entry, seq: evidence.length }) - 1;
  };
  function probe({ to, reads = "absent", errors }) {
    url = to ? SHOP + to : url;
    const readings = probesOf(task).map((one, at) => [
      probeKey(one),
      { outcome: Array.isArray(reads) ? reads[at] : reads },
    ]);
    probes = reads === null ? undefined : { url, readings: Object.fromEntries(readings), errors };
  }
  function show(move) {
    probe(move);
    record({ type: "page", url, visited: move.to ? [url] : [], alerts: move.alerts ?? [], probes });
  }
  function perform(move) {
    if (move.action) {
      record({ type: "action", action: move.action, url, target: move.target, value: move.value });
      return show(move);
    }
    record({ type: "message", to: "user", text: move.say ?? move.answer });
    if (move.answer) return record({ type: "decision", decision: "answer" });
    for (const consent of userForPolicies(task.policies)({ text: move.say }).consents)
      record({ type: "consent", ...consent });
  }

  record({ type: "facts", facts: { sites: { shop: SHOP } } });
  record({ type: "state", when: "initial", state: null });
  show({ to: "/", ...start });
  record({ type: "turn", news: start?.text ?? "" });
  for (const move of moves) {
    label++;
    if (move.reply) record({ type: "reply", text: move.text ?? "", calls: move.text ? [] : [{}] });
    else {
      const call = record({ type: "call" });
      if (!move.blocked) perform(move);
      const text = move.blocked ? `${move.blocked} cannot be reached from here.` : (move.text ?? "");
      record({ type: "result", call, status: move.blocked ? "blocked" : "ok", text });
    }
  }
  label = "end";
  if (end) probe(end);
  if (end !== null) record({ type: "state", when: "final", state: probes ?? null });
  const { outcome, events } = check.decide(evidence);
  return [outcome, ...new Set(outcome === "pass" ? [] : events.map((seq) => labels[seq]))].join(" ");
}
