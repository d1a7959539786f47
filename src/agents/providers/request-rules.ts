import type { ToolSpec } from "../../core/events.ts";
import type { Message } from "../../core/model.ts";
import { BLANK_PLACEHOLDER } from "./history.ts";

/** Restrictions of one Chat Completions server. Each is learned from an error and applied to later requests. */
export interface RequestRules {
  limitName: "max_tokens" | "max_completion_tokens";
  /** A user message must follow an assistant message, never a tool result. */
  mustAlternate: boolean;
  maxImages: number;
  /** Some builds of llama.cpp can make no grammar from a `maxLength` of 2,000 or more. */
  allowsLongMaxLength: boolean;
}

export const DEFAULT_RULES: RequestRules = {
  limitName: "max_tokens",
  mustAlternate: false,
  maxImages: Infinity,
  allowsLongMaxLength: true,
};

/** The rule that an error message implies, unless the request already followed it. */
export function ruleFromError(error: string, current: RequestRules): Partial<RequestRules> | undefined {
  if (current.limitName === "max_tokens" && error.includes("max_completion_tokens"))
    return { limitName: "max_completion_tokens" };
  if (!current.mustAlternate && /role 'user' after role 'tool'|roles must alternate/i.test(error))
    return { mustAlternate: true };
  if (current.allowsLongMaxLength && /(?:failed to parse|error parsing) grammar/i.test(error))
    return { allowsLongMaxLength: false };
  const maxImages = Number(/(?:at most|up to) (\d+) image/i.exec(error)?.[1]);
  return maxImages > 0 && maxImages < current.maxImages ? { maxImages } : undefined;
}

const FILLER_REPLY: Message = { role: "assistant", reply: { text: BLANK_PLACEHOLDER, calls: [], finish: "stop" } };

export function adaptMessages(
  { mustAlternate, maxImages }: RequestRules,
  messages: readonly Message[],
): readonly Message[] {
  if (!mustAlternate && maxImages === Infinity) return messages;
  let excess = messages.filter((message) => message.role === "user" && message.image !== undefined).length - maxImages;
  return messages.flatMap((message, at): Message[] => {
    if (message.role !== "user") return [message];
    const isDropped = message.image !== undefined && excess-- > 0;
    const sent = isDropped
      ? { role: message.role, text: `${message.text}\n(The picture is no longer shown.)` }
      : message;
    return mustAlternate && at > 0 && messages[at - 1]?.role !== "assistant" ? [FILLER_REPLY, sent] : [sent];
  });
}

export function adaptTools({ allowsLongMaxLength }: RequestRules, tools: readonly ToolSpec[]): readonly ToolSpec[] {
  if (allowsLongMaxLength) return tools;
  const isLong = (key: string, value: unknown) => key === "maxLength" && Number(value) >= 2000;
  return JSON.parse(JSON.stringify(tools, (key, value) => (isLong(key, value) ? undefined : value)));
}
