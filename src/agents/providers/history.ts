import type { Reply } from "../../core/events.ts";
import { TOOL_NAME } from "../../core/tool.ts";

/** Stands in for a blank message, which several providers refuse. */
export const BLANK_PLACEHOLDER = "(nothing to add)";

export const isBlank = (text: string): boolean => !/\S/.test(text);

export const nonBlank = (text: string): string => (isBlank(text) ? BLANK_PLACEHOLDER : text);

/** A past call's name as it is sent back. One that the model made up may break the rule that the history is held to. */
export const safeToolName = ({ name }: { name: string }): string =>
  TOOL_NAME.test(name) ? name : `_${name.replace(/[^\w-]/g, "_")}`.slice(0, 64);

/** A past call's arguments as they are sent back. Servers parse the history, and refuse all of it over one broken call. */
export function safeArguments(call: Reply["calls"][number]): string {
  try {
    const parsed: unknown = JSON.parse(call.arguments);
    return typeof parsed === "object" && parsed !== null && !Array.isArray(parsed) ? call.arguments : "{}";
  } catch {
    return "{}";
  }
}
