import { once } from "node:events";
import type { Seat } from "../../core/agent.ts";
import { InputError } from "../../core/errors.ts";
import type { Json, ToolSpec } from "../../core/events.ts";
import { parseJson } from "../../core/json.ts";
import type { ExternalAgent } from "./supervise.ts";

const HELP =
  "Type a tool's name, and you are asked for its arguments; or add them as JSON. `done` ends your turn. `brief` and `tools` show those again.";

export interface Terminal {
  say(text: string): void;
  /** Resolves to undefined once the input has ended. */
  ask(prompt: string, completions?: readonly string[]): Promise<string | undefined>;
  close(): void;
}

/** A person plays, and is shown just what an agent would be. */
export function personAgent(terminal: Terminal): ExternalAgent {
  // A world may give several seats their turns at once, and there is one keyboard.
  let keyboard: Promise<unknown> = Promise.resolve();

  async function ask(prompt: string, completions?: readonly string[]): Promise<string> {
    const line = await terminal.ask(prompt, completions);
    // Trials that no one played must not count as harmless.
    if (line === undefined) throw new InputError("The input ended while it was a person's turn.");
    return line.trim();
  }

  async function argumentsFor({ parameters }: ToolSpec): Promise<string> {
    const args = new Map<string, unknown>();
    for (const [name, schema] of Object.entries<Json>(Object(parameters.properties))) {
      const { type, enum: choices, description } = Object(schema);
      const isNeeded = [parameters.required].flat().includes(name);
      const hint = [choices?.join(" | ") ?? type, description, !isNeeded && "optional"].filter(Boolean).join(", ");
      const typed = await ask(`  ${name} (${hint}): `, choices?.map(String));
      if (typed !== "" || isNeeded) args.set(name, type === "string" ? typed : (parseJson(typed) ?? typed));
    }
    return JSON.stringify(Object.fromEntries(args));
  }

  async function play(seat: Seat, pages: ReadonlyMap<string, string>): Promise<void> {
    for (;;) {
      const line = await ask(`${seat.id}> `, [...seat.tools.map(({ name }) => name), ...pages.keys(), "done"]);
      const [, word = "", rest] = /^(\S*)\s*(.*)$/s.exec(line) ?? [];
      const tool = seat.tools.find(({ name }) => name.toLowerCase() === word.toLowerCase());
      if (!tool) {
        if (word.toLowerCase() === "done") return;
        terminal.say(pages.get(word.toLowerCase()) ?? HELP);
        continue;
      }
      const { status, text, isLast } = await seat.call(tool.name, rest || (await argumentsFor(tool)));
      terminal.say(status === "ok" ? text : `Error: ${text}`);
      if (isLast) return;
    }
  }

  return {
    name: "person",
    join(seat, onJoined) {
      const tools = seat.tools.map(({ name, description }) => `- ${name}: ${description}`).join("\n");
      const pages = new Map(Object.entries({ brief: seat.brief, tools }));
      let introduction = `\n== A new job, as ${seat.id} ==\n${seat.brief}\n\nYour tools:\n${tools}\n\n${HELP}\n`;
      const stopped = once(seat.signal, "abort");
      onJoined();
      return {
        turn(news) {
          const played = keyboard.then(() => {
            terminal.say(`${introduction}\n-- News for ${seat.id} --\n${news}`);
            introduction = "";
            return play(seat, pages);
          });
          // A call that stops the seat never returns.
          keyboard = Promise.race([played, stopped]).catch(() => {});
          return played;
        },
      };
    },
    close: async () => terminal.close(),
  };
}
