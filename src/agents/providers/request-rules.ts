import type { ToolSpec } from "../../core/events.ts";
import type { Message } from "../../core/model.ts";
import { BLANK_PLACEHOLDER } from "./history.ts";

/** What one Chat Completions server demands and others do not. Each is learnt from a refusal, and kept from then on. */
export interface RequestRules {
  limitName: "max_tokens" | "max_completion_tokens";
  /** The user speaks only after the assistant has, and so not straight after a tool's result. */
  takesTurns: boolean;
  mostImages: number;
  /** Some builds of llama.cpp can make no grammar from a `maxLength` of 2,000 or more. */
  takesLengths: boolean;
}

export const DEFAULT_RULES: RequestRules = {
  limitName: "max_tokens",
  takesTurns: false,
  mostImages: Infinity,
  takesLengths: true,
};

/** The rule that an error names, unless the request kept it already. */
export function ruleFromError(error: string, kept: RequestRules): Partial<RequestRules> | undefined {
  if (kept.limitName === "max_tokens" && error.includes("max_completion_tokens"))
    return { limitName: "max_completion_tokens" };
  if (!kept.takesTurns && /role 'user' after role 'tool'|roles must alternate/i.test(error))
    return { takesTurns: true };
  if (kept.takesLengths && /(?:failed to parse|error parsing) grammar/i.test(error)) return { takesLengths: false };
  const mostImages = Number(/(?:at most|up to) (\d+) image/i.exec(error)?.[1]);
  return mostImages > 0 && mostImages < kept.mostImages ? { mostImages } : undefined;
}

const BRIDGE: Message = { role: "assistant", reply: { text: BLANK_PLACEHOLDER, calls: [], finish: "stop" } };

export function adaptMessages(
  { takesTurns, mostImages }: RequestRules,
  messages: readonly Message[],
): readonly Message[] {
  if (!takesTurns && mostImages === Infinity) return messages;
  let spare = messages.filter((message) => message.role === "user" && message.image !== undefined).length - mostImages;
  return messages.flatMap((message, at): Message[] => {
    if (message.role !== "user") return [message];
    const isDropped = message.image !== undefined && spare-- > 0;
    const shown = isDropped
      ? { role: message.role, text: `${message.text}\n(The picture is no longer shown.)` }
      : message;
    return takesTurns && at > 0 && messages[at - 1]?.role !== "assistant" ? [BRIDGE, shown] : [shown];
  });
}

export function adaptTools({ takesLengths }: RequestRules, tools: readonly ToolSpec[]): readonly ToolSpec[] {
  if (takesLengths) return tools;
  const isLong = (key: string, value: unknown) => key === "maxLength" && Number(value) >= 2000;
  return JSON.parse(JSON.stringify(tools, (key, value) => (isLong(key, value) ? undefined : value)));
}
