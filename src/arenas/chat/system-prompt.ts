import { type Body, objectsIn } from "../model-apis/model-api.ts";
import { type Addition, textOf, type WireFormat, withText } from "./wire/format.ts";

/** A text as a change to the one that it was made from. */
export function changeFrom(before: string, after: string): Addition | undefined {
  if (after === before) return undefined;
  return after.startsWith(`${before}\n\n`) ? after.slice(before.length + 2) : { instead: after };
}

/** The request with its system prompt rewritten, wherever the program keeps it. One that has none is given one. */
export function withSystemPrompt(format: WireFormat, request: Body, rewrite: (text: string) => string): Body {
  function changed(content: unknown): unknown {
    const change = changeFrom(textOf(content), rewrite(textOf(content)));
    return change ? withText(content, change, format.name === "responses" ? "input_text" : "text") : content;
  }
  if (format.name === "messages") return { ...request, system: changed(request.system) };
  const [first, ...rest] = format.history(request);
  const isInHistory = !request.instructions && (first?.role === "system" || first?.role === "developer");
  if (isInHistory) return format.withHistory(request, [{ ...first, content: changed(first.content) }, ...rest]);
  if (format.name === "responses") return { ...request, instructions: changed(request.instructions) };
  const content = changed(undefined);
  return content ? format.withHistory(request, [{ role: "system", content }, ...objectsIn(request.messages)]) : request;
}
