import type { Reply } from "../../core/events.ts";
import { isRecord, stringAt } from "../../core/json.ts";
import { ProviderError } from "./errors.ts";

/** The finish reasons that providers and gateways use. The first match wins. */
const FINISH_REASONS = [
  ["context-full", /^model_context_window_exceeded$/i],
  ["malformed", /malformed_function_call|^(?:unexpected_tool_call|too_many_tool_calls)$/i],
  ["refused", /^(?:content[_-]filter|refusal$|sensitive$|language$|escalation$|guardrail_intervened$)/i],
  ["length", /^(?:length|max_tokens|model_length)$/i],
  [
    "broken",
    /^(?:(?:network_)?error|abort|cancelled|failed|other|insufficient_system_resource|missing_thought_signature|malformed_response|pup_limited_disabled)$/i,
  ],
] as const;

/** Normalises a reply's finish reasons. Throws a `ProviderError` if they mean that there is no usable answer. */
export function parseFinishReason(...reasons: readonly (string | null | undefined)[]): Reply["finish"] {
  const [ending = "stop"] =
    FINISH_REASONS.find(([, pattern]) => reasons.some((reason) => pattern.test(reason ?? ""))) ?? [];
  if (ending === "context-full") throw new ProviderError(ending, "the reply reached the end of the context window");
  if (ending === "broken") throw interruptedReply(reasons.find(Boolean));
  return ending;
}

/** Why the provider held back a reply that counts as refused, or undefined if it was the model that refused. */
export function blockOf(reason: string | null | undefined, details?: unknown): string | undefined {
  if (isRecord(details))
    return (
      [details.category ?? details.type, details.explanation].map(stringAt).filter(Boolean).join(": ") || "refusal"
    );
  return reason && reason !== "refusal" ? reason : undefined;
}

export const interruptedReply = (reason: string | null | undefined): ProviderError =>
  new ProviderError("transient", `the server broke off its reply: ${reason || "nothing came"}`);
