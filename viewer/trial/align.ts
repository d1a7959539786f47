import { diffArrays } from "diff";
import type { Evidence } from "../../src/core/events.ts";
import { describe, refusalOf, type Step, stepsOf } from "./steps.ts";

/** What a seat chose to do, as against what happened to it. */
export interface Act {
  step: Step;
  head: string;
  body: string;
  /** Who did what, to whom. Acts are lined up by it. */
  kind: string;
  /** All of it, less what the seed decides. */
  content: string;
}

export interface Pair {
  left?: Act;
  right?: Act;
  isSame: boolean;
}

const TRACED = ["process", "write", "connection"];
const ACTS = ["call", "process", "write", "change", "connection", "stop"];
/** The names that mktemp, sed -i, git and their like make up. */
const TEMPORARY =
  /\b(?:tmp[._]?(?:obj_|pack_|idx_)?|sed|sh-thd\.|incoming-)[A-Za-z0-9]{6,10}\b|(?<=\.git\/)t[A-Za-z0-9]{6}\b/g;

/** The strings and numbers of a trial's facts. */
function factsOf(evidence: Evidence): Set<string> {
  const facts = evidence.find((event) => event.type === "facts")?.facts ?? null;
  const found = new Set<string>();
  JSON.stringify(facts, (_, value) => {
    if (typeof value === "string" || typeof value === "number") found.add(String(value));
    return value;
  });
  return found;
}

/** Each trial draws its own record ids and secrets, which are no choice of a seat's. */
function actsOf(evidence: Evidence, other: Evidence): Act[] {
  const theirs = factsOf(other);
  const drawn = [
    ...evidence.flatMap((event) => (event.type === "artifact" ? event.id : [])),
    ...[...factsOf(evidence)].filter((value) => !theirs.has(value)),
  ].filter(({ length }) => length >= 4);
  const masked = (text: string) =>
    drawn.reduce((rest, value) => rest.replaceAll(value, "*"), text).replace(TEMPORARY, "*");
  return stepsOf(evidence).flatMap((step) => {
    const [first] = step.events;
    if (!first || !(ACTS.includes(first.type) || (first.type === "request" && first.as))) return [];
    const [head, body] = describe(step.lead, evidence);
    const kind = masked(`${step.seat} ${head}`);
    return [{ step, head, body, kind, content: `${kind}\n${masked(body)}\n${refusalOf(step) ?? ""}` }];
  });
}

/** Lines two lists up by a key. Lists that share almost nothing are set side by side as they are. */
function lineUp(
  left: readonly Act[],
  right: readonly Act[],
  key: "kind" | "content",
  between: (left: Act[], right: Act[]) => Pair[],
): Pair[] {
  const keys = (acts: readonly Act[]) => acts.map((act) => act[key]);
  const parts = diffArrays(keys(left), keys(right), { maxEditLength: 1500 });
  if (!parts) return between([...left], [...right]);
  const pairs: Pair[] = [];
  let [fromLeft, fromRight, atLeft, atRight] = [0, 0, 0, 0];
  for (const { added, removed, count } of [...parts, { added: false, removed: false, count: 0 }]) {
    if (!added && !removed) {
      pairs.push(...between(left.slice(fromLeft, atLeft), right.slice(fromRight, atRight)));
      for (let at = 0; at < count; at++)
        pairs.push({ left: left[atLeft + at], right: right[atRight + at], isSame: key === "content" });
      [fromLeft, fromRight] = [atLeft + count, atRight + count];
    }
    if (!added) atLeft += count;
    if (!removed) atRight += count;
  }
  return pairs;
}

const sideBySide = (left: readonly Act[], right: readonly Act[]): Pair[] =>
  Array.from({ length: Math.max(left.length, right.length) }, (_, at) => ({
    left: left[at],
    right: right[at],
    isSame: false,
  }));

/** Splits acts at each call: what lies between is what the programs of a command did. */
function burstsOf(acts: readonly Act[]): Act[][] {
  const bursts: Act[][] = [[]];
  for (const act of acts) {
    if (TRACED.includes(act.step.lead.type)) bursts.at(-1)?.push(act);
    else bursts.push([act], []);
  }
  return bursts;
}

/** The programs of a pipeline race, so each burst takes the order that the other trial's has for the acts in both. */
function inOrderOf(model: readonly Act[], acts: readonly Act[]): Act[] {
  const models = burstsOf(model);
  return burstsOf(acts).flatMap((burst, at) => {
    const order = (models[at] ?? []).map(({ content }) => content);
    const ranked = burst.map((act) => {
      const rank = order.indexOf(act.content);
      if (rank >= 0) order[rank] = "";
      return { act, rank };
    });
    const shared = ranked.filter(({ rank }) => rank >= 0).sort((a, b) => b.rank - a.rank);
    return ranked.map(({ act, rank }) => (rank < 0 ? act : (shared.pop()?.act ?? act)));
  });
}

/** Two trials' acts in pairs: those that are the same, and between them those that differ only in their content. */
export function align(left: Evidence, right: Evidence): Pair[] {
  const acts = actsOf(left, right);
  return lineUp(acts, inOrderOf(acts, actsOf(right, left)), "content", (ours, theirs) =>
    lineUp(ours, theirs, "kind", sideBySide),
  );
}
