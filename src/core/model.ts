import type { Reply, ToolSpec, Usage } from "./events.ts";

/** A chat model with tools. It throws `SeatStopped` for the agent's own failures. Any other error is the harness's. */
export type Model = (prompt: Prompt, signal: AbortSignal) => Promise<Reply>;

export interface Prompt {
  system: string;
  tools: readonly ToolSpec[];
  messages: readonly Message[];
  seed: number;
  /** For a model with a `Relay`: makes the call in place of our own client, under the same retries and budgets. */
  relayed?(signal: AbortSignal): Promise<Reply>;
  /** For the budget: the characters in that call's prompt, and the limit that it sets on tokens in the reply. */
  relayedSize?: number;
  relayedLimit?: number;
  /** Texts at which the reply should end. A model may take no notice of them. */
  stop?: readonly string[];
  meter?: CallMeter;
}

/** How a model that tries a call more than once keeps to the budget. */
export interface CallMeter {
  /** Waits until there is room for a try, and throws if there will be none. */
  reserve(): Promise<void>;
  /** Counts a try that gave no reply to record, and may be billed all the same. */
  abandon(attempt: Abandoned): void;
}

/** What is known of such a try: its token counts, or else the most that it can have written, or else nothing. */
export interface Abandoned {
  usage?: Usage;
  output?: number;
  /** It was answered, with nothing. */
  isEmpty?: boolean;
}

export type ApiName = "chat-completions" | "responses" | "messages";

/** Passes a program's own request to a model's server, with the real key. */
export interface Relay {
  /** The model's name at that server. */
  name: string;
  /** The APIs that the server has, and those that it may have. */
  apis: Partial<Record<ApiName, "yes" | "perhaps">>;
  /** Gives the body of a good reply, which is JSON or a whole stream of events. `path` follows the base URL. */
  post(path: string, headers: Record<string, string>, body: string, signal: AbortSignal): Promise<string>;
}

export type Message =
  /** `image` is a PNG, in base64. With `ofCall`, it belongs in that call's result, for a server that takes it there. */
  | { role: "user"; text: string; image?: string; ofCall?: string }
  /** `isMoved`: what comes before it is no longer what the model was sent for this reply. */
  | { role: "assistant"; reply: Reply; isMoved?: boolean }
  | { role: "tool"; results: readonly { id: string; name: string; text: string }[] };

/** Some servers give a call no id, or the same one every time. Nine letters and digits suit the strictest of them. */
export function withUniqueCallIds(reply: Reply, used: Set<string>): Reply {
  const calls = reply.calls.map((call) => {
    let id = call.id;
    for (let count = used.size; id === "" || used.has(id); count++) id = `call${String(count).padStart(5, "0")}`;
    used.add(id);
    return { ...call, id };
  });
  return { ...reply, calls };
}
