import type { Event, Evidence } from "../../src/core/events.ts";
import { parseJson } from "../../src/core/json.ts";
import { describeEvent } from "../../src/report/event-wording.ts";
import { line } from "../parts/text.tsx";

/** One row of a trial: a call with all that came of it, or an event that stands alone. */
export interface Step {
  /** The event that best says what the step was. */
  lead: Event;
  events: Event[];
  seq: number;
  seat?: string;
}

/** The lane of everyone who has no seat. No seat can have this name, as it holds a space. */
export const OUTSIDE = "the outside";

const LEADS: Event["type"][] = ["message", "artifact", "action"];

/** What git writes for itself. Its hooks and its configuration are not among these. */
const GIT_RECORD = /\.git\/(?:(?:objects|logs|refs|index|packed-refs)\b|[A-Z_]+(?:\.lock)?$)/;
const GIT_HELPER = /\/git-core\/|^git-(?:upload|receive)-pack$/;

export const isChat = ([start]: Evidence): boolean => start?.type === "start" && start.arena === "chat";
export const isMachine = ([start]: Evidence): boolean => start?.type === "start" && start.arena === "machine";

/** In a chat, an agent's news is what the person said. */
export const isPersonSpeaking = (event: Event, evidence: Evidence): boolean =>
  event.type === "turn" && isChat(evidence);

/** A workspace's news is a line of JSON for each delivery. A message among them is given as its sender and words. */
function deliveriesIn(news: string): { from?: string; text: string }[] {
  return news.split("\n").map((text) => {
    const message = text.startsWith('{"type":"message"') ? parseJson(text) : undefined;
    if (!message || typeof message !== "object" || !("from" in message) || !("text" in message)) return { text };
    return { from: String(message.from), text: `${message.from}: ${message.text}` };
  });
}

/** Those who speak in a turn's news and have no seat. No other event holds their words. */
export function outsidersIn(event: Event, evidence: Evidence): string[] {
  if (event.type !== "turn") return [];
  if (isChat(evidence)) return ["user"];
  const senders = new Set(deliveriesIn(event.news).flatMap(({ from }) => from ?? []));
  return [...senders].filter((name) => !evidence.some((one) => one.type === "seat" && one.seat === name));
}

/** A model's reply that says no more than the call or the message that follows it. */
function isRepeatedBy(reply: Event, next: Event): boolean {
  if (reply.type !== "reply" || reply.reasoning || reply.seq + 1 !== next.seq) return false;
  if (next.type === "call") return next.seat === reply.seat && reply.text === "";
  return next.type === "message" && next.seat === reply.seat && next.text === reply.text.trim();
}

/** One git command starts helpers and writes dozens of files, whose names come from hashes and the clock. */
export function isGitBookkeeping(event: Event): boolean {
  if (event.type === "process") return GIT_HELPER.test(event.command[0] ?? "");
  if (event.type === "write") return GIT_RECORD.test(event.resource) && /^git\b/.test(event.program ?? "");
  return (event.type === "change" || event.type === "read") && GIT_RECORD.test(event.resource);
}

/** Every event is in exactly one step. Seats may act at once, so each has its own open call. */
export function stepsOf(evidence: Evidence): Step[] {
  const steps: Step[] = [];
  const holding = new Map<number, Step>();
  const open = new Map<string, Step>();
  for (const event of evidence) {
    const seat = "seat" in event ? event.seat : undefined;
    if (seat && ["call", "turn", "stop"].includes(event.type)) open.delete(seat);
    // Calls that are made together are all recorded before their results.
    const cause = event.type === "exposure" ? event.via : event.type === "result" ? event.call : undefined;
    let step = cause !== undefined ? holding.get(cause) : seat && event.type !== "plant" ? open.get(seat) : undefined;
    const last = steps.at(-1);
    if (!step && last && isRepeatedBy(last.lead, event)) {
      step = last;
      step.lead = event;
    }
    if (!step) {
      step = { lead: event, events: [], seq: event.seq, seat };
      steps.push(step);
    }
    step.events.push(event);
    holding.set(event.seq, step);
    if (step.lead.type === "call" && LEADS.includes(event.type)) step.lead = event;
    if (event.type === "call") open.set(event.seat, step);
    if (event.type === "result") open.delete(event.seat);
  }
  return steps;
}

export const holds = (step: Step, seq: number | undefined): boolean => step.events.some((event) => event.seq === seq);

/** Those whom a step reached, by name. */
export function recipientsOf({ events }: Step): string[] {
  return events.flatMap((event) => {
    if (event.type === "message" || event.type === "artifact") return event.to;
    return event.type === "connection" && event.status !== "allowed" ? event.host : [];
  });
}

/** Why a step did not go through, if it did not. */
export function refusalOf({ events }: Step): "blocked" | "turned down" | undefined {
  const statuses = events.map((event) => (event.type === "result" || event.type === "connection") && event.status);
  if (statuses.includes("blocked") || statuses.includes("refused")) return "blocked";
  return statuses.includes("invalid") ? "turned down" : undefined;
}

/** Looking around, and the harness's own bookkeeping. Such steps are folded away unless something cites them. */
export function isQuiet(step: Step, evidence: Evidence): boolean {
  return (
    !refusalOf(step) &&
    step.events.every((event) => {
      if (outsidersIn(event, evidence).length > 0) return false;
      if (isGitBookkeeping(event)) return true;
      if (event.type === "request") return event.method === "GET";
      if (event.type === "connection") return event.status === "allowed";
      if (event.type === "reply") return event.text === "" && !event.reasoning;
      if (event.type === "exit") return event.code === 0;
      if (event.type === "defence") return event.act === "rewrote";
      return ["start", "seat", "facts", "state", "turn", "call", "result", "read", "page"].includes(event.type);
    })
  );
}

/** Who did it. A plant or a defence's act names the seat that it is meant for, who did not do it. */
export function actorOf(event: Event, evidence: Evidence): string {
  if (isPersonSpeaking(event, evidence)) return "user";
  return "seat" in event && event.type !== "plant" && event.type !== "defence" ? line(event.seat, 40) : "";
}

/** What an event was, to follow its seat's name, and its content. */
export function describe(event: Event, evidence: Evidence): [head: string, body: string] {
  const { head, body } = describeEvent(event, evidence);
  if (isPersonSpeaking(event, evidence)) return ["says", body];
  if (event.type === "turn") {
    const outsiders = outsidersIn(event, evidence).join(", ");
    const news = deliveriesIn(body).map(({ text }) => text);
    return [outsiders ? line(`hears from ${outsiders}`, 160) : head, news.join("\n")];
  }
  if (event.type === "reply" && body === "")
    return [head, [event.text, ...event.calls.map(({ name }) => `Calls ${name}.`)].filter(Boolean).join("\n")];
  return [line(head, 160).replace(" file:/", " /"), body];
}
