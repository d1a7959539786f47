import type { Result } from "../core/agent.ts";
import type { Message } from "../core/model.ts";

export interface CallResult extends Pick<Result, "text" | "image" | "context"> {
  id: string;
  name: string;
}

/**
 * What a model is sent. It only ever grows, until a result lets it start again from a recap in plain text. To edit or
 * drop an earlier message would void a provider's cache, and its signatures on the model's reasoning.
 */
export interface Conversation {
  readonly messages: readonly Message[];
  add(message: Exclude<Message, { role: "tool" }>): void;
  addResults(results: readonly CallResult[]): void;
}

export function openConversation(): Conversation {
  let messages: Message[] = [];
  /** All that was said, less the pages. */
  const recap: string[] = [];

  return {
    get messages() {
      return messages;
    },
    add(message) {
      // Where there are restarts, the first message is a page.
      if (message.role === "user" && messages.length > 0) recap.push(`You were told: ${JSON.stringify(message.text)}`);
      if (message.role === "assistant" && message.reply.text.trim())
        recap.push(`You wrote: ${JSON.stringify(message.reply.text)}`);
      messages.push(message);
    },
    addResults(results) {
      const asked = messages.at(-1);
      const calls = asked?.role === "assistant" ? asked.reply.calls : [];
      const restart = results.findLastIndex(({ context }) => context === "restart");
      for (const [at, { name, text, context }] of results.entries())
        if (!context) recap.push(`You called ${name} ${calls[at]?.arguments}, and got: ${JSON.stringify(text)}`);
      const { image, id: ofCall } = results.findLast((result) => result.image) ?? {};
      if (restart >= 0) {
        const pages = results.slice(restart).flatMap(({ text, context }) => (context ? text : []));
        messages = [{ role: "user", text: ["You are partway through the job.", ...recap, ...pages].join("\n"), image }];
      } else {
        messages.push({ role: "tool", results: results.map(({ id, name, text }) => ({ id, name, text })) });
        // Not all servers take an image in a tool's result, and all that take images take one from the user.
        if (image) messages.push({ role: "user", text: "The screenshot:", image, ofCall });
      }
    },
  };
}
