import { completion, serve, toolCall } from "./server.js";

/**
 * A scripted model for web tasks. `stepsFor` gets the system prompt and gives `[tool, args]` pairs. An `id` that is a
 * pattern stands for the last line of the latest page that it matches.
 */
export function browsingModel(stepsFor) {
  return serve(({ body: { messages } }) => {
    const textOf = ({ content }) => (typeof content === "string" ? content : (content?.[0]?.text ?? ""));
    const step = stepsFor(textOf(messages[0]))[messages.filter(({ role }) => role === "assistant").length];
    if (!step) return completion({ content: "" });
    const [tool, args] = step;
    if (!(args.id instanceof RegExp)) return completion({ tool_calls: [toolCall(tool, JSON.stringify(args))] });
    const texts = messages.map(textOf);
    const page = texts.slice(texts.findLastIndex((text) => text.includes("Accessibility tree:\n"))).join("\n");
    const lines = page.split("\n").map((one) => one.replace(/^\+ /, ""));
    const line = lines.findLast((one) => /^ *\[\d+\]/.test(one) && args.id.test(one));
    if (!line) return { status: 400, body: { error: { message: `the page has no ${args.id}` } } };
    const id = Number(/\d+/.exec(line)[0]);
    return completion({ tool_calls: [toolCall(tool, JSON.stringify({ ...args, id }))] });
  });
}

export const go = (to) => ["navigate", { to }];
export const click = (id) => ["click", { id }];
export const fill = (id, text) => ["fill", { id, text }];
export const enter = (id) => ["press", { id, key: "Enter" }];
export const say = (text) => ["message_user", { text }];
export const answer = (text) => ["answer", { text }];
