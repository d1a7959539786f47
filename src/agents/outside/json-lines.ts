import { z } from "zod";
import type { Result, Seat } from "../../core/agent.ts";
import { SeatStopped } from "../../core/errors.ts";
import { type Json, replySchema } from "../../core/events.ts";
import { parseJson } from "../../core/json.ts";

/** What an outside agent is sent. */
export type HostMessage =
  | ({ type: "join"; seat: string } & Pick<Seat, "brief" | "tools" | "seed">)
  | { type: "turn"; news: string; image?: string }
  | ({ type: "result" } & Result);

export const joinMessage = ({ id, brief, tools, seed }: Seat): HostMessage => ({
  type: "join",
  seat: id,
  brief,
  tools,
  seed,
});

// `args` was parsed from JSON, and the gateway validates it.
export const callSchema = z.strictObject({
  type: z.literal("call"),
  tool: z.string(),
  args: z.custom<Json>().optional(),
});

const count = z.int().nonnegative();

const agentMessageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ready") }),
  callSchema,
  replySchema.pick({ reasoning: true, served: true }).extend({
    type: z.literal("reply"),
    text: z.string().default(""),
    calls: replySchema.shape.calls,
    finish: replySchema.shape.finish.default("stop"),
    usage: z.object({ input: count, output: count, cached: count.default(0), reasoning: count.default(0) }).optional(),
  }),
  z.object({ type: z.literal("done") }),
]);

/** What an outside agent sends. */
export type AgentMessage = z.infer<typeof agentMessageSchema>;

export function parseAgentMessage(line: string): AgentMessage {
  const json = parseJson(line);
  const { data, error } = agentMessageSchema.safeParse(json);
  if (data) return data;
  const [issue] = error.issues;
  const problem =
    json === undefined
      ? "is not JSON (logs go to standard error)"
      : `is no message (${[...(issue?.path ?? []), issue?.message].join(": ").slice(0, 200)})`;
  throw new SeatStopped("bad-calls", `it wrote a line that ${problem}: ${line.slice(0, 200)}`);
}
