import { SeatStopped } from "../../core/errors.ts";
import { type AgentMessage, type HostMessage, joinMessage, parseAgentMessage, readLines } from "./json-lines.ts";
import { type Command, type RunningProgram, startProgram } from "./program.ts";
import type { AdapterContext, ExternalAgent } from "./supervise.ts";

/** A program that speaks JSON Lines. One is started for each seat of each trial, at that seat's first turn. */
export function commandAgent(name: string, command: Command, terms: AdapterContext): ExternalAgent {
  return {
    name,
    join(seat, heard) {
      let talk: Conversation | undefined;
      let hasSpoken = false;
      return {
        async turn(news, image) {
          if (!talk) {
            talk = converse(startProgram(command, {}, seat, terms), terms);
            talk.tell(joinMessage(seat));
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

interface Conversation extends Pick<RunningProgram, "stop"> {
  tell(message: HostMessage): void;
  hear(): Promise<AgentMessage>;
}

function converse({ stdin, stdout, ended, stop }: RunningProgram, { hide }: AdapterContext): Conversation {
  const lines = readLines(stdout);
  return {
    tell: (message) => void stdin.write(`${JSON.stringify(message)}\n`),
    async hear() {
      const { value } = await lines.next();
      if (value === undefined) throw (await ended).error;
      return parseAgentMessage(hide(value));
    },
    stop,
  };
}
