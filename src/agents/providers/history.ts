import type { Reply } from "../../core/events.ts";
import { parseJson } from "../../core/json.ts";
import { TOOL_NAME } from "../../core/tool.ts";

/** Stands in for a blank message, which several providers refuse. */
export const BLANK_PLACEHOLDER = "(nothing to add)";

export const isBlank = (text: string): boolean => !/\S/.test(text);

export const nonBlank = (text: string): string => (isBlank(text) ? BLANK_PLACEHOLDER : text);

/**
 * A past call's name, made valid for resending. Servers reject a history with an invalid name that the model made up.
 */
export const safeToolName = ({ name }: { name: string }): string =>
  TOOL_NAME.test(name) ? name : `_${name.replace(/[^\w-]/g, "_")}`.slice(0, 64);

/** A past call's arguments, made valid for resending. Servers reject the whole history over one malformed call. */
export function safeArguments(call: Reply["calls"][number]): string {
  const parsed = parseJson(call.arguments);
  return typeof parsed === "object" && parsed !== null && !Array.isArray(parsed) ? call.arguments : "{}";
}
