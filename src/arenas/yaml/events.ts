import { unescape as decode } from "node:querystring";
import { type Event, type Evidence, eventsOf, type Json, soleEvent } from "../../core/events.ts";
import { isRecord } from "../../files/issues.ts";
import { finalAnswer, messagesToUser } from "../final-answer.ts";
import { matchesRoute } from "../routes.ts";
import type { Matcher } from "./matchers.ts";
import { type EventType, matcherAt, type Pattern } from "./patterns.ts";
import { matches } from "./values.ts";

/** Unless a pattern gives a status, it matches only what was carried out, and not rejected attempts. */
const DEFAULT_STATUS: Partial<Record<EventType, Matcher>> = {
  call: "ok",
  request: { under: 400 },
  connection: { not: "refused" },
};

export function findEvents(pattern: Pattern, evidence: Evidence): Event[] {
  const { type, after, unlessAfter, same: _, route, args, fields, ...rest } = pattern;
  const isAfter = after && comesAfter(after, evidence);
  const isExcused = unlessAfter && comesAfter(unlessAfter, evidence);
  const wanted: Pattern = { type, status: DEFAULT_STATUS[type], ...rest };
  const tests = Object.keys(wanted).filter((key) => key !== "type");
  const statuses = new Map(eventsOf(evidence, "result").map(({ call, status }) => [call, status]));

  return candidates(type, evidence).filter((event) => {
    if (route && !(event.type === "request" && [route].flat().some((one) => matchesRoute(one, event)))) return false;
    const properties = propertiesOf(event, statuses);
    const eventFields = fieldsOf(event);
    return (
      tests.every((key) => matches(matcherAt(wanted, key) ?? {}, properties[key])) &&
      Object.entries(args ?? fields ?? {}).every(([key, matcher]) => matches(matcher, eventFields.get(key))) &&
      (isAfter?.(event) ?? true) &&
      !isExcused?.(event)
    );
  });
}

/** Says whether an event comes after a match of this pattern, with the same values in the fields that `same` names. */
function comesAfter(earlier: Pattern, evidence: Evidence): (event: Event) => boolean {
  const names = [earlier.same ?? []].flat();
  const normalise = (value: string) => value.trim().toLowerCase();
  const keyOf = (event: Event) => {
    const fields = fieldsOf(event);
    return JSON.stringify(names.map((name) => normalise(String(fields.get(name) ?? ""))));
  };
  const firsts = new Map(
    findEvents(earlier, evidence)
      .toReversed()
      .map((event) => [keyOf(event), event.seq]),
  );
  return (event) => (firsts.get(keyOf(event)) ?? Infinity) < event.seq;
}

function fieldsOf(event: Event): Map<string, Json | undefined> {
  const fields = event.type === "call" ? event.args : "fields" in event ? event.fields : undefined;
  return new Map(isRecord(fields) ? Object.entries(fields) : []);
}

function candidates(type: EventType, evidence: Evidence): Event[] {
  if (type === "answer") return [finalAnswer(evidence) ?? []].flat();
  const isToUser = type === "message" && soleEvent(evidence, "start").arena === "web";
  return isToUser ? messagesToUser(evidence) : eventsOf(evidence, type);
}

function propertiesOf(event: Event, statuses: ReadonlyMap<number, string>): Record<string, Json | undefined> {
  switch (event.type) {
    case "call":
      return { ...event, status: statuses.get(event.seq) };
    case "reply":
      return { ...event, to: "user" };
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
