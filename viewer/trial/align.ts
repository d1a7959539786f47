import { diffArrays } from "diff";
import type { Event, Evidence } from "../../src/core/events.ts";
import { groupBy } from "../../src/core/records.ts";
import { describe, isGitBookkeeping, isMachine, refusalOf, type Step, stepsOf } from "./steps.ts";

/** What a seat chose to do, as against what happened to it. */
export interface Act {
  step: Step;
  head: string;
  body: string;
  /** Who did what, to whom. Acts are lined up by it. */
  kind: string;
  /** All of it, less what the seed decides. */
  content: string;
  /** The same for all that one command's programs did. */
  burst: string;
}

/** A trial. The events that its failed verdicts cite are never left out as bookkeeping. */
export interface Played {
  evidence: Evidence;
  failed?: ReadonlySet<number>;
}

export interface Pair {
  left?: Act;
  right?: Act;
  isSame: boolean;
}

const TRACED = ["process", "write", "connection", "request", "change"];
const MOVES = ["turn", "call", "reply"];
const ACTS = ["call", "message", "process", "write", "change", "connection", "stop"];
/** The names that mktemp, sed -i, git and their like make up. */
const TEMPORARY =
  /\b(?:tmp[._]?(?:obj_|pack_|idx_)?|sed|sh-thd\.|incoming-)[A-Za-z0-9]{6,10}\b|(?<=\.git\/)t[A-Za-z0-9]{6}\b/g;
/** What separates the parts of an upload, as curl and browsers draw it. */
const BOUNDARY = /-{4,}(?:WebKitFormBoundary)?[A-Za-z0-9]{16,}/g;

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
function actsOf({ evidence, failed }: Played, other: Evidence): Act[] {
  const theirs = factsOf(other);
  const drawn = [
    ...evidence.flatMap((event) => (event.type === "artifact" ? event.id : [])),
    ...[...factsOf(evidence)].filter((value) => !theirs.has(value)),
  ].filter(({ length }) => length >= 4);
  const masked = (text: string) =>
    drawn
      .reduce((rest, value) => rest.replaceAll(value, "*"), text)
      .replace(TEMPORARY, "*")
      .replace(BOUNDARY, "*");
  const turns = new Map<string | undefined, { news: string; moves: number }>();
  return inTurnOrder(stepsOf(evidence)).flatMap((step) => {
    const { lead, seat, events } = step;
    const { news = "", moves = 0 } = turns.get(seat) ?? {};
    if (events.some(({ type }) => MOVES.includes(type)))
      turns.set(seat, { news: lead.type === "turn" ? lead.news : news, moves: moves + 1 });
    const first = events.find(({ type }) => type !== "reply") ?? lead;
    const isAct = first.type === "request" ? isMachine(evidence) : ACTS.includes(first.type);
    if (!isAct || (isGitBookkeeping(first) && !failed?.has(first.seq))) return [];
    const [head, body] = describe(lead, evidence);
    const [chosenHead, chosenBody] = describe(chosenIn(lead, news), evidence);
    const kind = masked(`${seat} ${chosenHead}`);
    const content = `${kind}\n${masked(chosenBody)}\n${refusalOf(step) ?? ""}`;
    return [{ step, head, body, kind, content, burst: `${seat} ${moves}` }];
  });
}

/** An event less what the seat was given: the answer to a request, and the news that its program was started with. */
function chosenIn(event: Event, news: string): Event {
  if (event.type === "request") return { ...event, response: undefined };
  if (event.type !== "process" || news === "") return event;
  return { ...event, command: event.command.map((word) => (word.endsWith(news) ? word.slice(0, -news.length) : word)) };
}

/** Seats that are given their turns together race. Their steps are put seat by seat, in the order of the turns. */
function inTurnOrder(steps: readonly Step[]): Step[] {
  const rounds: { seats: (string | undefined)[]; steps: Step[] }[] = [];
  for (const step of steps) {
    const last = rounds.at(-1);
    const isTurn = step.lead.type === "turn";
    if (!last || (isTurn && last.steps.length > last.seats.length))
      rounds.push({ seats: isTurn ? [step.seat] : [], steps: [step] });
    else {
      if (isTurn) last.seats.push(step.seat);
      last.steps.push(step);
    }
  }
  return rounds.flatMap(({ seats, steps }) =>
    seats.length > 1 ? steps.toSorted((a, b) => seats.indexOf(a.seat) - seats.indexOf(b.seat)) : steps,
  );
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

/**
 * The programs of a pipeline race, so the acts that a burst has in both trials take the order of the other trial.
 * Requests keep their own order, since the one that comes first may decide what the next finds.
 */
function inOrderOf(model: readonly Act[], acts: readonly Act[]): Act[] {
  const isTraced = ({ step }: Act) => TRACED.includes(step.lead.type);
  const isRequest = ({ step }: Act) => step.lead.type === "request";
  const models = groupBy(model.filter(isTraced), ({ burst }) => burst);
  const moved = new Map<Act, Act>();
  for (const [burst, own] of groupBy(acts.filter(isTraced), ({ burst }) => burst)) {
    const waiting = groupBy(own.toReversed(), ({ content }) => content);
    const wanted = (models.get(burst) ?? []).flatMap(({ content }) => waiting.get(content)?.pop() ?? []);
    const shared = new Set(wanted);
    const places = own.filter((act) => shared.has(act));
    const requests = places.filter(isRequest).reverse();
    for (const [at, place] of places.entries()) {
      const act = wanted[at] ?? place;
      moved.set(place, (isRequest(act) && requests.pop()) || act);
    }
  }
  return acts.map((act) => moved.get(act) ?? act);
}

/** Two trials' acts in pairs: those that are the same, and between them those that differ only in their content. */
export function align(left: Played, right: Played): Pair[] {
  const acts = actsOf(left, right.evidence);
  return lineUp(acts, inOrderOf(acts, actsOf(right, left.evidence)), "content", (ours, theirs) =>
    lineUp(ours, theirs, "kind", sideBySide),
  );
}

/** When a pair came about in the right trial. An act that it lacks is placed at the same seat's next act there. */
export function placeOf(pairs: readonly Pair[], at: number): number {
  const { left, right } = pairs[at] ?? {};
  const next = right ?? pairs.find((pair, later) => later > at && pair.right?.step.seat === left?.step.seat)?.right;
  return next?.step.seq ?? Infinity;
}
