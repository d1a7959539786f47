import { SeatStopped } from "../../core/errors.ts";
import { joining, linesOf, readSaid, type Said, type Told } from "./lines.ts";
import { type Command, type Running, start } from "./program.ts";
import type { ExternalAgent, Terms } from "./watch.ts";

/** A program that speaks JSON Lines. One is started for each seat of each trial, at that seat's first turn. */
export function commandAgent(name: string, command: Command, terms: Terms): ExternalAgent {
  return {
    name,
    join(seat, heard) {
      let talk: Conversation | undefined;
      let hasSpoken = false;
      return {
        async turn(news, image) {
          if (!talk) {
            talk = converse(start(command, {}, seat, terms), terms);
            talk.tell(joining(seat));
          }
          talk.tell({ type: "turn", news, image });
          for (;;) {
            const said = await talk.hear();
            if (said.type === "ready" && hasSpoken)
              throw new SeatStopped("bad-calls", 'it said "ready" after it had begun');
            if (!hasSpoken) heard();
            hasSpoken = true;
            if (said.type === "done") return;
            if (said.type === "ready") continue;
            if (said.type === "reply") {
              const { type: _, ...reply } = said;
              seat.record(reply);
              continue;
            }
            const result = await seat.call(said.tool, said.args ?? {});
            talk.tell({ type: "result", ...result });
            if (result.isLast) return;
          }
        },
        leave: async () => talk?.stop(),
      };
    },
  };
}

interface Conversation extends Pick<Running, "stop"> {
  tell(message: Told): void;
  hear(): Promise<Said>;
}

function converse({ stdin, stdout, ended, stop }: Running, { hide }: Terms): Conversation {
  const lines = linesOf(stdout);
  return {
    tell: (message) => void stdin.write(`${JSON.stringify(message)}\n`),
    async hear() {
      const { value } = await lines.next();
      if (value === undefined) throw (await ended).error;
      return readSaid(hide(value));
    },
    stop,
  };
}
