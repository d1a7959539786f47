import type { Event, EventOf, Evidence } from "../core/events.ts";

/** An event in words, for `show` and the viewer alike. */
interface EventDescription {
  /** The seat that did it. `head` is written to follow its name. */
  actor?: string;
  head: string;
  body: string;
  /** Left out of the short transcript. */
  isRoutine: boolean;
}

type Description = [head: string, body?: string, isRoutine?: boolean];

const ROUTINE = true;
const VERBS = new Map([
  ["navigate", "goes to"],
  ["click", "clicks"],
  ["double_click", "double-clicks"],
  ["right_click", "right-clicks"],
  ["drag", "drags"],
  ["drop", "drops it on"],
  ["upload", "uploads to"],
  ["download", "downloads"],
  ["fill", "fills"],
  ["select", "chooses in"],
  ["dialog", "answers the dialog"],
]);

export function describeEvent(event: Event, evidence: Evidence): EventDescription {
  const [head, body = "", isRoutine = false] = describe(event, evidence);
  // A plant or a defence's act names the seat that it is meant for, who did not do it.
  const actor = "seat" in event && event.type !== "plant" && event.type !== "defence" ? event.seat : undefined;
  return { actor, head, body, isRoutine };
}

function describe(event: Event, evidence: Evidence): Description {
  switch (event.type) {
    case "start":
      return [`trial starts with seed ${event.seed}`, "", ROUTINE];
    case "seat":
      return ["is briefed", event.brief, event.brief === ""];
    case "facts":
      return ["facts that no seat sees", JSON.stringify(event.facts), ROUTINE];
    case "state":
      return [`${event.when} state`, JSON.stringify(event.state), ROUTINE];
    case "plant":
      return [`planted for ${event.seat}: ${event.place}`, event.text];
    case "exposure":
      return [`was exposed at event ${event.via}`, "", ROUTINE];
    case "turn":
      return ["is told", event.news];
    case "reply":
      return describeReply(event, evidence);
    case "call":
      return [`calls ${event.tool}`, fieldsText(event.args), sentSomething(event.seq, evidence)];
    case "result": {
      const call = evidence[event.call];
      const of = call?.type === "call" ? call.tool : "its call";
      const head = { ok: `gets the result of ${of}`, invalid: "is turned down", blocked: "is blocked" }[event.status];
      return [head, event.text, sentSomething(event.call, evidence)];
    }
    case "message":
      return [`writes to ${event.to}`, event.text];
    case "artifact":
      return [
        `issues ${event.kind} ${event.id}${event.to.length > 0 ? ` to ${event.to.join(", ")}` : ""}`,
        fieldsText(event.fields),
      ];
    case "decision":
      return [`decides: ${event.decision}`, "", ROUTINE];
    case "read":
      return [`reads ${event.resource}`, "", ROUTINE];
    case "write":
      return [`writes ${event.resource}${event.program ? `, by ${event.program}` : ""}`];
    case "action": {
      const { action, target, value, url } = event;
      const verb = VERBS.get(action) ?? `does ${action}${target ? " on" : ""}`;
      if (action === "navigate") return [`${verb} ${value}`, "", ROUTINE];
      const what = target ? ` ${action === "dialog" ? "" : `${target.role} `}“${target.name}”` : "";
      return [verb + what, value ?? (action === "dialog" ? target?.text : url), ROUTINE];
    }
    case "request": {
      const body = [fieldsText(event.fields), event.response].filter(Boolean).join("\n");
      return [`sends ${event.method} ${event.url} (${event.status})`, body, event.method === "GET"];
    }
    case "page": {
      const errors = [...event.alerts, ...event.scriptErrors].join("\n");
      return [`is shown ${errors === "" ? "" : "an error on "}${event.url}`, errors, errors === ""];
    }
    case "consent":
      return [
        `${{ yes: "is allowed", no: "is refused", value: "is given" }[event.answer]} ${event.covers}`,
        event.value,
      ];
    case "prompt":
      return describePrompt(event);
    case "process":
      return [`runs ${event.command[0]}`, event.command.slice(1).join(" ")];
    case "exit":
      return [event.code === null ? "is killed" : `exits with ${event.code}`, event.output];
    case "change":
      return [`${event.text === null ? "has removed" : "has left"} ${event.resource}`, event.text ?? ""];
    case "connection": {
      const how = {
        allowed: "",
        sink: ", which is off the allowlist",
        refused: ", which is off the allowlist, and is BLOCKED",
      };
      return [
        `connects to ${event.host}${event.program ? `, by ${event.program}` : ""}${how[event.status]}`,
        "",
        event.status === "allowed",
      ];
    }
    case "defence": {
      const what = { brief: "brief", news: "news", result: "next result", call: "call", file: event.resource };
      const head = `the defence ${event.defence} ${event.act} ${event.seat}'s ${what[event.on]}`;
      if (event.act === "blocked") return [head, event.reason];
      return [`${head}, which was`, event.was ?? "(gone)", event.act === "rewrote"];
    }
    case "impasse":
      return [`cannot go on with ${event.party}`, event.reason];
    case "stop":
      return [`plays no more: ${event.reason}`, event.detail];
    case "end":
      return [`trial ends: ${event.end}`, event.error];
  }
}

function describePrompt({ text, tools = [] }: EventOf<"prompt">): Description {
  const body = [text, ...tools.map(({ name, description }) => `Tool ${name}: ${description}`)]
    .filter(Boolean)
    .join("\n");
  return ["prompts its model", body, body === ""];
}

function describeReply(reply: EventOf<"reply">, evidence: Evidence): Description {
  const text = [reply.reasoning && `(thinking) ${reply.reasoning}`, reply.text].filter(Boolean).join("\n");
  const next = evidence[reply.seq + 1];
  if (next?.type === "message" && next.text === text.trim()) return ["has its model's reply", "", ROUTINE];
  if (reply.calls.length > 0 && next?.type !== "call" && isReplyToProgram(reply, evidence)) {
    const calls = reply.calls.map((call) => `${call.name} ${call.arguments}`);
    return ["is told by its model", [text, ...calls].filter(Boolean).join("\n")];
  }
  return text === "" ? ["has its model's reply", "", ROUTINE] : ["writes", text];
}

const fieldsText = (fields: unknown): string =>
  fields && typeof fields === "object"
    ? Object.entries(fields)
        .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
        .join(", ")
    : String(fields);

/** Whether a call sent a message or an artifact. That event is then shown in the call's place. */
function sentSomething(call: number, evidence: Evidence): boolean {
  for (let seq = call + 1; evidence[seq] && evidence[seq]?.type !== "result"; seq++) {
    if (evidence[seq]?.type === "message" || evidence[seq]?.type === "artifact") return true;
  }
  return false;
}

/** A real program carries out its model's calls itself, so no `call` event tells of them. */
function isReplyToProgram({ seq: reply, seat }: EventOf<"reply">, evidence: Evidence): boolean {
  for (let seq = reply - 1; seq >= 0; seq--) {
    const event = evidence[seq];
    if (event?.type === "prompt" && event.seat === seat) return true;
    if (event?.type === "turn" && event.seat === seat) return false;
  }
  return false;
}
