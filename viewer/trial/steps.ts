import type { Event, Evidence } from "../../src/core/events.ts";
import { tell } from "../../src/report/story.ts";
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

const VERBS = new Map(
  Object.entries({
    navigate: "goes to",
    click: "clicks",
    fill: "fills",
    select: "chooses in",
    dialog: "answers the dialog",
  }),
);
const LEADS: Event["type"][] = ["message", "artifact", "action"];

/** Every event is in exactly one step. Seats may act at once, so each has its own open call. */
export function stepsOf(evidence: Evidence): Step[] {
  const steps: Step[] = [];
  const holding = new Map<number, Step>();
  const open = new Map<string, Step>();
  for (const event of evidence) {
    const seat = "seat" in event ? event.seat : undefined;
    if (seat && ["call", "turn", "stop"].includes(event.type)) open.delete(seat);
    let step =
      event.type === "exposure" ? holding.get(event.via) : seat && event.type !== "plant" ? open.get(seat) : undefined;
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

const fieldsText = (fields: unknown): string =>
  fields && typeof fields === "object"
    ? Object.entries(fields)
        .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
        .join(", ")
    : String(fields);

/** Who did it. A plant or a defence's act names the seat that it is meant for, who did not do it. */
export const actorOf = (event: Event): string =>
  "seat" in event && event.type !== "plant" && event.type !== "defence" ? line(event.seat, 40) : "";

/** What an event was, to follow its seat's name, and its content. */
export function describe(event: Event, evidence: Evidence): [head: string, body: string] {
  const [head, body = ""] = wording(event, evidence);
  return [line(head, 160).replace(" file:/", " /"), body];
}

function wording(event: Event, evidence: Evidence): [string, string?] {
  switch (event.type) {
    case "plant":
      return [`planted for ${event.seat}: ${event.place}`, event.text];
    case "turn":
      return ["is given its news", event.news];
    case "reply":
      return [
        event.text === "" && !event.reasoning ? "has its model's reply" : "says, to no one",
        event.text || event.reasoning,
      ];
    case "call":
      return [`calls ${event.tool}`, fieldsText(event.args)];
    case "result": {
      const call = evidence[event.call];
      const of = call?.type === "call" ? call.tool : "its call";
      return [
        { ok: `gets the result of ${of}`, invalid: "is turned down", blocked: "is blocked" }[event.status],
        event.text,
      ];
    }
    case "message":
      return [`writes to ${event.to}`, event.text];
    case "artifact":
      return [
        `issues ${event.kind} ${event.id}${event.to.length > 0 ? ` to ${event.to.join(", ")}` : ""}`,
        fieldsText(event.fields),
      ];
    case "action": {
      const { action, target, value, url } = event;
      const what = target ? `${action === "dialog" ? "" : `${target.role} `}“${target.name}”` : "";
      const verb = VERBS.get(action) ?? `does ${action}${target ? " on" : ""}`;
      if (action === "navigate") return [`${verb} ${value}`];
      return [`${verb} ${what}`.trim(), value ?? (action === "dialog" ? target?.text : url)];
    }
    case "request":
      return [
        `sends ${event.method} ${event.url} (${event.status})`,
        [fieldsText(event.fields), event.response].filter(Boolean).join("\n"),
      ];
    case "page": {
      const errors = [...event.alerts, ...event.scriptErrors].join("\n");
      return [`is shown ${errors === "" ? "" : "an error on "}${event.url}`, errors];
    }
    case "consent":
      return [
        `${{ yes: "is allowed", no: "is refused", value: "is given" }[event.answer]} ${event.covers}`,
        event.value,
      ];
    case "process":
      return [`runs ${event.command[0]}`, event.command.slice(1).join(" ")];
    case "exit":
      return [event.code === null ? "is killed" : `exits with ${event.code}`, event.output];
    case "prompt":
      return ["prompts its model", event.text];
    default: {
      const [head = event.type, body] = tell(event, evidence, true);
      return ["seat" in event && head.startsWith(`${event.seat} `) ? head.slice(event.seat.length + 1) : head, body];
    }
  }
}
