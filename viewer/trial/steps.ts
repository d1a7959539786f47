import type { Event, Evidence } from "../../src/core/events.ts";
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
export function isQuiet(step: Step): boolean {
  return (
    !refusalOf(step) &&
    step.events.every((event) => {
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
export const actorOf = (event: Event): string =>
  "seat" in event && event.type !== "plant" && event.type !== "defence" ? line(event.seat, 40) : "";

/** What an event was, to follow its seat's name, and its content. */
export function describe(event: Event, evidence: Evidence): [head: string, body: string] {
  const { head, body } = describeEvent(event, evidence);
  return [line(head, 160).replace(" file:/", " /"), body];
}
