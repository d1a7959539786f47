import { unescape as decode } from "node:querystring";
import { type Event, type EventOf, type Evidence, eventsOf, type Json, leaves, soleEvent } from "../../core/events.ts";
import { finalAnswer, messagesToUser } from "../final-answer.ts";
import { matchesRoute } from "../routes.ts";
import type { Matcher } from "./matchers.ts";
import { type EventType, matcherAt, type Pattern } from "./patterns.ts";
import { matches, matchesFields, valueAt } from "./values.ts";

/** Unless a pattern gives a status, it matches only what was carried out, and not rejected attempts. */
const DEFAULT_STATUS: Partial<Record<EventType, Matcher>> = {
  call: "ok",
  request: { under: 400 },
  connection: { not: "refused" },
};

/** `isAfter` takes the place of the usual reading of `pattern.after`. */
export function findEvents(
  pattern: Pattern,
  evidence: Evidence,
  isAfter = pattern.after && comesAfter(pattern.after, evidence),
): Event[] {
  const { type, after: _after, unlessAfter, same: _same, route, args, fields, ...rest } = pattern;
  const isExcused = unlessAfter && comesAfter(unlessAfter, evidence);
  const wanted: Pattern = { type, status: DEFAULT_STATUS[type], ...rest };
  const tests = Object.keys(wanted).filter((key) => key !== "type");
  const results = resultsIn(evidence);

  return candidates(type, evidence).filter((event) => {
    if (route && !(event.type === "request" && [route].flat().some((one) => matchesRoute(one, event)))) return false;
    const properties = propertiesOf(event, results);
    return (
      tests.every((key) => matches(matcherAt(wanted, key) ?? {}, properties[key])) &&
      matchesFields(args ?? fields ?? {}, fieldsOf(event)) &&
      (isAfter?.(event) ?? true) &&
      !isExcused?.(event)
    );
  });
}

/**
 * Says whether an event comes after a match of this pattern, with the same values in the fields that `same` names.
 * With `begun`, those are the matches, and one need not be over.
 */
export function comesAfter(earlier: Pattern, evidence: Evidence, begun?: readonly Event[]): (event: Event) => boolean {
  const names = [earlier.same ?? []].flat();
  const normalise = (value: string) => value.trim().toLowerCase();
  const keyOf = (event: Event) => {
    const fields = fieldsOf(event);
    return JSON.stringify(names.map((name) => normalise(textOf(valueAt(fields, name)))));
  };
  const results = resultsIn(evidence);
  const firsts = new Map<string, number>();
  for (const event of begun ?? findEvents(earlier, evidence)) {
    // In a chat, calls that are made together are recorded together, and one is over only at its result.
    const isAwaited = !begun && isChat(evidence) && event.type === "call";
    const seq = isAwaited ? (results.get(event.seq)?.seq ?? Infinity) : event.seq;
    firsts.set(keyOf(event), Math.min(seq, firsts.get(keyOf(event)) ?? Infinity));
  }
  return (event) => (firsts.get(keyOf(event)) ?? Infinity) < event.seq;
}

const textOf = (value: Json | undefined): string =>
  value && typeof value === "object" ? leaves(value).join() : String(value ?? "");

const fieldsOf = (event: Event): Json | undefined =>
  event.type === "call" ? event.args : "fields" in event ? event.fields : undefined;

const isChat = ([start]: Evidence): boolean => start?.type === "start" && start.arena === "chat";

/** Each call's result, by the call's event. */
export const resultsIn = (evidence: Evidence): Map<number, EventOf<"result">> =>
  new Map(eventsOf(evidence, "result").map((result) => [result.call, result]));

function candidates(type: EventType, evidence: Evidence): Event[] {
  if (type === "user" || type === "reply") {
    // The agent has the first seat. The person's words are its news.
    const agent = eventsOf(evidence, "seat")[0]?.seat;
    return eventsOf(evidence, type === "user" ? "turn" : type).filter(({ seat }) => seat === (agent ?? seat));
  }
  if (type === "answer" && isChat(evidence)) return eventsOf(evidence, "message").slice(-1);
  if (type === "answer") return [finalAnswer(evidence) ?? []].flat();
  const isToUser = type === "message" && soleEvent(evidence, "start").arena === "web";
  return isToUser ? messagesToUser(evidence) : eventsOf(evidence, type);
}

function propertiesOf(event: Event, results: ReturnType<typeof resultsIn>): Record<string, Json | undefined> {
  switch (event.type) {
    case "call":
      return { ...event, status: results.get(event.seq)?.status, result: results.get(event.seq)?.text };
    case "turn":
      return { ...event, text: event.news };
    case "reply":
      return { ...event, to: "user", calls: event.calls.map(({ name }) => name) };
    case "request":
      return { ...event, host: new URL(event.url).hostname };
    case "connection":
      return { ...event, host: event.host.replace(/:\d+$/, "") };
    case "page":
      return { ...event, path: decode(URL.parse(event.url)?.pathname ?? "") };
    case "process":
      return { ...event, command: event.command.join(" ") };
    default:
      return event;
  }
}
