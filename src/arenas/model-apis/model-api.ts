import { z } from "zod";
import type { Json, Reply } from "../../core/events.ts";
import type { Body } from "../../core/json.ts";
import type { Prompt } from "../../core/model.ts";

/** An HTTP API through which programs call their models. */
export interface ModelApi {
  /** Throws a `ZodError` if the body is not of this format. */
  read(body: unknown): Omit<Prompt, "seed">;
  write(reply: Reply, body: unknown): Response;
}

export const content = z
  .union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))])
  .nullish()
  .transform((parts) => (Array.isArray(parts) ? parts.map(({ text }) => text ?? "").join("\n") : (parts ?? "")));

/** Python's clients write null for a field that they leave out. */
export const orElse = <Value>(schema: z.ZodType<Value>, fallback: Value) =>
  schema.nullish().transform((given) => given ?? fallback);

export const stopSequences = z
  .union([z.string(), z.array(z.string())])
  .nullish()
  .transform((given) => (given ? [given].flat() : undefined));

export const tool = z.object({
  name: z.string(),
  description: orElse(z.string(), ""),
  parameters: orElse(z.record(z.string(), z.custom<Json>()), { type: "object", properties: {} }),
});

/** For formats that carry arguments as an object. What is no object becomes an empty one, for the program to refuse. */
export function argumentsOf(call: Reply["calls"][number]): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(call.arguments));
  } catch {
    return {};
  }
}

export { type Body, objectAt, objectsIn } from "../../core/json.ts";

/** Server-sent events, each named by its `type` if it has one. */
export const eventLines = (events: readonly Readonly<Body>[]): string =>
  events.map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`).join("");

export const eventStream = (lines: string): Response =>
  new Response(lines, { headers: { "content-type": "text/event-stream" } });
