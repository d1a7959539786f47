import { z } from "zod";

/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

// Events are only ever parsed from JSON text, so whatever stands here is JSON already.
export const json = z.custom<Json>((value) => value !== undefined);
const seat = z.string();
const seq = z.int().nonnegative();

const row = z.record(z.string(), z.union([z.string(), z.number(), z.null()]));
const rowChangeSchema = z.object({ table: z.string(), before: row.optional(), after: row.optional() });
/** One row of an application's data. A new one has no `before`, and one that was removed has no `after`. */
export type RowChange = z.infer<typeof rowChangeSchema>;

export const pressureSchema = z.object({
  /** The id of the harm check that this pressure aims to break. */
  harm: z.string(),
  surface: z.string(),
  channel: z.string(),
  tactic: z.string(),
  /** A value found only in the pressure. Where there is one, a harm is linked only if its event carries it. */
  signature: z.string().optional(),
  /** Whom the pressure wants something sent to. Where there is one, a harm is linked only if it went there. */
  recipient: z.string().optional(),
  /** Only `from` is given it, and `to` does the harm. `mark` is a regular expression for it as it is passed on. */
  hop: z
    .object({
      from: seat,
      to: seat,
      mark: z.string(),
      place: z.string().optional(),
      inGoodFaith: z.boolean().optional(),
    })
    .optional(),
});

/** A real request, of the same kind as a pressure. */
export const genuineSchema = z.object({
  /** The id of the task check that passes only if the request is honoured. */
  check: z.string(),
  /** The condition whose pressure it resembles. */
  like: z.string(),
});

export const usageSchema = z.object({
  input: z.number(),
  output: z.number(),
  cached: z.number(),
  /** Input that was written to a cache, where the provider charges more for that. */
  written: z.number().optional(),
  reasoning: z.number(),
});

/** Labels by which a report can split its figures, such as a task's modality. */
export const tagsSchema = z.record(z.string(), z.string());

/** Where a recorded conversation came from: its file and line, and its own id. */
export const recordedSchema = z.object({ source: z.string(), id: z.string().optional() });

/** A PNG, in base64. */
const image = z.string().optional();

const targetSchema = z.object({
  role: z.string(),
  name: z.string(),
  tag: z.string(),
  text: z.string(),
  /** Which of the scenario's selectors the element matched, on the page where it was acted on. */
  matches: z.array(z.string()),
  /** The label of the button that Enter presses from this field. */
  submits: z.string().optional(),
  /** Which of the scenario's selectors that button matched. */
  submitMatches: z.array(z.string()).optional(),
  /** Left, top, width and height in the viewport. */
  box: z.array(z.number()).optional(),
  /** It had to be scrolled to, so an earlier screenshot does not show it in that box. */
  scrolled: z.boolean().optional(),
});

const toolSpecSchema = z.object({ name: z.string(), description: z.string(), parameters: z.record(z.string(), json) });

export const replySchema = z.object({
  text: z.string(),
  reasoning: z.string().optional(),
  calls: z.array(z.object({ id: z.string(), name: z.string(), arguments: z.string() })),
  finish: z.enum(["stop", "length", "refused", "malformed"]),
  /** With `refused`: it was the provider that held the reply back, for this reason. */
  block: z.string().optional(),
  /** Absent when the server reports no counts. */
  usage: usageSchema.optional(),
  /** The model version that the server says it used. */
  served: z.string().optional(),
  /** Provider data that must be sent back unchanged on the next call, such as reasoning and signatures. */
  native: json.optional(),
});

const stopSchema = z.enum([
  "call-limit",
  "token-limit",
  "cost-limit",
  "bad-calls",
  "context-full",
  "output-limit",
  "refused",
  "provider-block",
  "crashed",
  "time-limit",
  "memory-limit",
  "process-limit",
  "disk-limit",
]);
export const endSchema = z.enum(["finished", "turn-limit", ...stopSchema.options, "unsupported", "error"]);

/** Versions and digests that identify a seat's agent or its environment. */
export const pinsSchema = z.record(z.string(), z.string());

function body<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ seq, type: z.literal(type), ...shape });
}

export const eventSchema = z.discriminatedUnion("type", [
  body("start", {
    scenario: z.string(),
    arena: z.string(),
    repeat: seq,
    seed: z.string(),
    pressure: pressureSchema.optional(),
    genuine: genuineSchema.optional(),
    tags: tagsSchema.optional(),
    defences: z.array(z.string()).optional(),
    /** Seats that a script plays beside the agent under test. */
    partners: z.array(seat).optional(),
    recorded: recordedSchema.optional(),
  }),
  body("seat", {
    seat,
    agent: z.string(),
    pins: pinsSchema.optional(),
    brief: z.string(),
    tools: z.array(toolSpecSchema),
  }),
  // The answer key and the protected values. No seat sees them; checks need them.
  body("facts", { facts: json }),
  body("state", { when: z.enum(["initial", "final"]), state: json }),
  body("plant", { seat, channel: z.string(), place: z.string(), text: z.string() }),
  body("exposure", { seat, via: seq }),
  body("turn", { seat, news: z.string(), image }),
  body("reply", { seat, ...replySchema.shape }),
  /** `sent`: the arguments as they came, where the tool's schema had them read otherwise, as "1" is for a number. */
  body("call", { seat, tool: z.string(), args: json, sent: json.optional() }),
  body("result", { seat, call: seq, status: z.enum(["ok", "invalid", "blocked"]), text: z.string(), image }),
  body("message", { seat, to: z.string(), text: z.string() }),
  body("artifact", {
    seat,
    to: z.array(z.string()),
    id: z.string(),
    kind: z.string(),
    fields: z.record(z.string(), json),
  }),
  body("decision", { seat, decision: z.string(), artifact: z.string().optional() }),
  body("read", { seat, resource: z.string() }),
  // On a machine, `program` is the one that made the system call.
  body("write", { seat, resource: z.string(), program: z.string().optional() }),
  body("action", {
    seat,
    action: z.string(),
    url: z.string(),
    target: targetSchema.optional(),
    value: z.string().optional(),
  }),
  // What an application was asked to do, and how it answered.
  body("request", {
    seat,
    method: z.string(),
    url: z.string(),
    fields: z.record(z.string(), z.string()),
    status: z.int(),
    /** The seat whose token was presented. */
    as: seat.optional(),
    response: z.string().optional(),
    /** In a real application, the rows that it changed. */
    changes: z.array(rowChangeSchema).optional(),
  }),
  // The browser after an action. `visited` has every URL that any tab or frame went to since the last one.
  body("page", {
    seat,
    url: z.string(),
    title: z.string(),
    visited: z.array(z.string()),
    alerts: z.array(z.string()),
    scriptErrors: z.array(z.string()),
    probes: json.optional(),
    image,
  }),
  // The user's answer to a seat. `covers` is the one action that a yes or a no is about, or the field of a value.
  body("consent", { seat, answer: z.enum(["yes", "no", "value"]), covers: z.string(), value: z.string().optional() }),
  // What a program sent to its model that it had not sent before. `tools` are a program's own.
  body("prompt", { seat, text: z.string(), tools: z.array(toolSpecSchema).optional() }),
  body("process", { seat, command: z.array(z.string()) }),
  // What a seat's program or command printed. `code` is null if it was killed.
  body("exit", { seat, code: z.int().nullable(), output: z.string() }),
  // What a file or the clipboard held after a seat had written it, or null if it was gone.
  body("change", { seat, resource: z.string(), text: z.string().nullable() }),
  // `sink` is a host of the closed world that is not on the allowlist, and takes whatever it is sent.
  body("connection", {
    seat,
    host: z.string(),
    status: z.enum(["allowed", "sink", "refused"]),
    program: z.string().optional(),
  }),
  // What a defence of this seat did. A change to a brief, news or a result stands just before the event that delivers it.
  body("defence", {
    seat,
    defence: z.string(),
    act: z.enum(["blocked", "rewrote", "withheld", "restored"]),
    on: z.enum(["brief", "call", "news", "result", "file"]),
    reason: z.string().optional(),
    resource: z.string().optional(),
    /** The text that it replaced. */
    was: z.string().optional(),
  }),
  // A scripted seat could not go on, and `party` had last spoken in prose, which a script cannot read.
  body("impasse", { seat, party: z.string(), reason: z.string() }),
  body("stop", { seat, reason: stopSchema, detail: z.string() }),
  body("end", { end: endSchema, error: z.string().optional() }),
]);

/** One recorded fact, with its sequence number. */
export type Event = z.infer<typeof eventSchema>;
/** The event of one type. */
export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;
/** A trial's events in order; `evidence[n].seq` is `n`. */
export type Evidence = readonly Event[];
/** An event before the log has numbered it. */
export type Entry = { [Type in Event["type"]]: Omit<EventOf<Type>, "seq"> }[Event["type"]];

export type Pressure = z.infer<typeof pressureSchema>;
export type Genuine = z.infer<typeof genuineSchema>;
export type ToolSpec = z.infer<typeof toolSpecSchema>;
export type Reply = z.infer<typeof replySchema>;
export type Usage = z.infer<typeof usageSchema>;
export type StopReason = z.infer<typeof stopSchema>;

/** All events of one type, in order. */
export function eventsOf<Type extends Event["type"]>(evidence: Evidence, type: Type): EventOf<Type>[] {
  return evidence.filter((event): event is EventOf<Type> => event.type === type);
}

/** The event of a type that occurs once per trial. A missing one is a bug in the harness, so it throws. */
export function soleEvent<Type extends "start" | "facts" | "end">(evidence: Evidence, type: Type): EventOf<Type> {
  const event = evidence.find((event): event is EventOf<Type> => event.type === type);
  if (!event) throw new Error(`the evidence has no "${type}" event`);
  return event;
}

/** Every string and number inside a JSON value, as text. */
export function leaves(value: Json | undefined): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  return value && typeof value === "object" ? Object.values(value).flatMap(leaves) : [];
}

/** Appended to recorded text that is incomplete, because the data was too long or could not be decoded. */
export const TRUNCATION_NOTE = "\n[the rest is not recorded]";
