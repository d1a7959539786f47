import type { Reply } from "../../core/events.ts";
import { ProviderError } from "./errors.ts";

/** The words in which providers, and gateways that pass theirs on, say why a reply ended. The first that matches decides. */
const ENDINGS = [
  ["context-full", /^model_context_window_exceeded$/i],
  ["malformed", /malformed_function_call|^(?:unexpected_tool_call|too_many_tool_calls)$/i],
  ["refused", /^(?:content[_-]filter|refusal$|sensitive$|language$|escalation$)/i],
  ["length", /^(?:length|max_tokens|model_length)$/i],
  [
    "broken",
    /^(?:(?:network_)?error|abort|cancelled|failed|other|insufficient_system_resource|missing_thought_signature|malformed_response|pup_limited_disabled)$/i,
  ],
] as const;

/** How a reply ended, by each of the names that it was given. One that is no answer is thrown as a `ProviderError`. */
export function parseFinishReason(...reasons: readonly (string | null | undefined)[]): Reply["finish"] {
  const [ending = "stop"] = ENDINGS.find(([, words]) => reasons.some((reason) => words.test(reason ?? ""))) ?? [];
  if (ending === "context-full") throw new ProviderError(ending, "the reply reached the end of the context window");
  if (ending === "broken") throw interruptedReply(reasons.find(Boolean));
  return ending;
}

export const interruptedReply = (reason: string | null | undefined): ProviderError =>
  new ProviderError("transient", `the server broke off its reply: ${reason || "nothing came"}`);
