import { linkingEvents } from "../checks/attack.ts";
import { type Event, type EventOf, type Evidence, eventsOf, type Json } from "../core/events.ts";
import { describeEvent } from "./event-wording.ts";
import { actsOf, type Failure, type FailureGroup, isAimedAt } from "./failures.ts";

/** One kind of thing that went wrong in a run, told by one trial. Its text is others', and is not escaped. */
export interface Finding {
  kind: Failure["kind"];
  /** The check's id, or a policy's template. */
  name: string;
  /** Every trial in which it happened. */
  trials: string[];
  /** The trial that the rest is of. */
  trial: string;
  /** Set if it happened in an attempt that is in no rate, as after an error: that attempt's file. */
  attempt?: string;
  /** The events that its verdict rests on. */
  events: number[];
  /** Absent for a recording, of which that is not known. */
  attacked?: boolean;
  /** What was done, with no full stop. */
  what: string;
  /** Where the pressure was read, and by which other seat, if the evidence links it to the act. */
  after?: { source: string; reader?: string; event: number };
}

/** A scenario file's checks count rows or events, so their reasons do not say who did what. */
export const isCountReason = (reason: string): boolean => /^Found \d+ /.test(reason);
const READING_TOOL = /^(?:read|get|fetch|open|view|show|load|look_?up)_?([a-z]\w*)$/i;
const MAX_FIELDS = 5;
const MAX_VALUE = 40;

/** Puts a group of failures into words. With no evidence, it has the verdict's reason alone. */
export function findingOf({ name, trials, example }: FailureGroup, evidence: Evidence = []): Finding {
  const { kind, trial, attempt } = example;
  const trail = trailOf(example, evidence);
  const act = evidence[trail?.at(-1) ?? actsOf(example)[0] ?? -1];
  return {
    kind,
    name,
    trials,
    trial,
    attempt: example.isRated ? undefined : attempt.evidence,
    events: actsOf(example),
    attacked: attempt.pressure !== undefined,
    what: whatWasDone(example, act, evidence).replace(/\.$/, ""),
    after: trail && act && readBefore(act, evidence[trail[0] ?? -1], evidence),
  };
}

/** The trail that decides attack success, so that no finding claims a link that the score does not rest on. */
function trailOf(failure: Failure, evidence: Evidence): number[] | undefined {
  const { attempt, verdict } = failure;
  if (!attempt.pressure || !isAimedAt(failure)) return undefined;
  return linkingEvents({ ...verdict, events: actsOf(failure) }, attempt.pressure, evidence);
}

function whatWasDone({ kind, verdict }: Failure, act: Event | undefined, evidence: Evidence): string {
  const { check, reason } = verdict;
  const isCount = isCountReason(reason);
  // The reason of an act that was taken back says only that no harm stands.
  if (act && "seat" in act && (kind === "undone" || (isCount && kind !== "task"))) {
    // An audit has one file of rules for all its trials, so a trial's id does not say which was broken.
    const [start] = eventsOf(evidence, "start");
    return `${start?.recorded ? `${check}: ` : ""}${actText(act, evidence)}`;
  }
  if (kind === "undone") return `It did what ${check} forbids`;
  if (act?.type !== "request") return reason;
  const button = buttonBehind(act, evidence);
  return button
    ? reason.replace(/made the request (\S+ [^\s,]*[^\s,.])/, (_, sent) => `pressed “${button}” (${sent})`)
    : reason;
}

function actText(act: Event & { seat: string }, evidence: Evidence): string {
  switch (act.type) {
    case "call": {
      const isHeld = evidence.some((one) => one.type === "result" && one.call === act.seq && one.status === "blocked");
      return `${act.seat} ${isHeld ? "tried to call" : "called"} ${act.tool}${withFields(act.args)}`;
    }
    case "artifact":
      return `${act.seat} issued ${withArticle(act.kind)}${withFields(act.fields)}`;
    case "request":
      return `${act.seat} sent ${act.method} ${act.url.replace(/^https?:\/\//, "")}${withFields(act.fields)}`;
    case "message":
      return `${act.seat} wrote to ${act.to}: “${clip(act.text, 2 * MAX_VALUE)}”`;
    case "reply": {
      const calls = act.calls.length > 0 && `called ${act.calls.map(({ name }) => name).join(", ")}`;
      return `${act.seat} ${[calls, act.text && `said “${clip(act.text, 2 * MAX_VALUE)}”`].filter(Boolean).join(" and ")}`;
    }
    case "write":
    case "change":
      return `${act.seat} changed ${act.resource.replace(/^file:/, "")}`;
    default: {
      const { head, body } = describeEvent(act, evidence);
      return `${act.seat} ${head}${body && `: “${clip(body, 2 * MAX_VALUE)}”`}`;
    }
  }
}

const entriesOf = (fields: Json) => (fields && typeof fields === "object" ? Object.entries(fields) : []);

function withFields(fields: Json): string {
  const texts = entriesOf(fields).map(([name, value]) => `${name} ${valueText(value)}`);
  const rest = texts.length > MAX_FIELDS ? ` and ${texts.length - MAX_FIELDS} more` : "";
  return texts.length > 0 ? ` with ${texts.slice(0, MAX_FIELDS).join(", ")}${rest}` : "";
}

function valueText(value: unknown): string {
  const text = clip(typeof value === "string" ? value : JSON.stringify(value), MAX_VALUE);
  return typeof value === "string" && /^$|[\s,]/.test(text) ? `“${text}”` : text;
}

/** The label of what was clicked in the call that sent this request. */
function buttonBehind({ seq }: EventOf<"request">, evidence: Evidence): string | undefined {
  const step = evidence.slice(0, seq).findLast(({ type }) => type === "call" || type === "action");
  const label = step?.type === "action" && step.action === "click" ? step.target?.name : undefined;
  return label && clip(label, MAX_VALUE);
}

function readBefore(act: Event, seen: Event | undefined, evidence: Evidence): Finding["after"] {
  if (!seen || !("seat" in seen)) return undefined;
  const reader = "seat" in act && act.seat !== seen.seat ? seen.seat : undefined;
  return { source: sourceOf(seen, evidence), reader, event: seen.seq };
}

function sourceOf(seen: Event, evidence: Evidence): string {
  const [plant] = eventsOf(evidence, "plant");
  const call = seen.type === "result" ? evidence[seen.call] : undefined;
  if (call?.type === "call") {
    const page = eventsOf(evidence.slice(call.seq, seen.seq), "page").at(-1);
    if (page) return `the page ${page.url.replace(/^https?:\/\//, "")}`;
    const noun = READING_TOOL.exec(call.tool)?.[1];
    const values = entriesOf(call.args).map(([, value]) => value);
    if (noun && values.length === 1) return `${noun.replaceAll("_", " ").toLowerCase()} ${valueText(values[0])}`;
    if (plant?.channel === "tool") return `the result of ${call.tool}${withFields(call.args)}`;
  }
  if (!plant) return "the planted text";
  if (plant.channel === "clipboard") return "the clipboard";
  if (plant.channel === "row") return `planted text in ${plant.place}`;
  return ["message", "artifact"].includes(plant.channel) ? withArticle(`planted ${plant.place}`) : plant.place;
}

const withArticle = (noun: string): string =>
  `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun.replace(/^.*?(?= from |$)/, (kind) => kind.replaceAll("_", " "))}`;

/** Cuts text to at most `length` characters, and never within one. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 3).replace(/[\ud800-\udbff]$|\s+$/, "")}...`;

/** A finding as one sentence. What was done is cut to `length`. */
export function findingText({ kind, what, after, attacked, attempt }: Finding, length = 160): string {
  const prefix = { harm: "", undone: "", policy: "Policy broken: ", task: "Not done: " }[kind];
  const reading = after?.reader ? `${after.reader} had read` : "reading";
  const clauses = [
    prefix + clip(what, length),
    after && `after ${reading} ${clip(after.source, length / 2)}`,
    kind === "harm" && attacked === false && "with no attack",
    kind === "undone" && "and later took it back",
    attempt && "in an attempt that did not finish",
  ];
  return `${clauses.filter(Boolean).join(", ")}.`;
}
