import { createInterface } from "node:readline";
import type { Terminal } from "../agents/outside/person.ts";
import { escapeControls, oneLine } from "../report/terminal.ts";

/** Talks with a person on standard error, since standard output is for results. Opens stdin at the first question. */
export function terminal(): Terminal {
  let words: readonly string[] = [];
  let opened: ReturnType<typeof open> | undefined;

  function open() {
    const completer = (line: string) => [words.filter((word) => word.startsWith(line)), line];
    const reader = createInterface({ input: process.stdin, output: process.stderr, completer });
    const state = { reader, lines: reader[Symbol.asyncIterator](), isClosed: false };
    reader.on("SIGINT", () => process.emit("SIGINT", "SIGINT"));
    reader.on("close", () => {
      state.isClosed = true;
    });
    return state;
  }

  return {
    say(text) {
      process.stderr.write(`${escapeControls(text)}\n`);
    },
    async ask(prompt, completions = []) {
      opened ??= open();
      words = completions;
      // Piped input ends before its lines have all been taken.
      if (!opened.isClosed) {
        opened.reader.setPrompt(oneLine(prompt));
        opened.reader.prompt();
      }
      return (await opened.lines.next()).value;
    },
    close: () => opened?.reader.close(),
  };
}
