import { SeatStopped } from "../../core/errors.ts";
import { type AgentMessage, type HostMessage, joinMessage, parseAgentMessage } from "./json-lines.ts";
import { readLines } from "./lines.ts";
import { type Command, type RunningProgram, startProgram } from "./program.ts";
import type { AdapterContext, ExternalAgent } from "./supervise.ts";

/** A program that speaks JSON Lines. One is started for each seat of each trial, at that seat's first turn. */
export function commandAgent(name: string, command: Command, context: AdapterContext): ExternalAgent {
  return {
    name,
    join(seat, onJoined) {
      let channel: Channel | undefined;
      let hasSpoken = false;
      return {
        async turn(news, image) {
          if (!channel) {
            channel = openChannel(startProgram(command, {}, seat, context), context);
            channel.send(joinMessage(seat));
          }
          channel.send({ type: "turn", news, image });
          for (;;) {
            const message = await channel.receive();
            if (message.type === "ready" && hasSpoken)
              throw new SeatStopped("bad-calls", 'it said "ready" after it had begun');
            if (!hasSpoken) onJoined();
            hasSpoken = true;
            if (message.type === "done") return;
            if (message.type === "ready") continue;
            if (message.type === "reply") {
              const { type: _, ...reply } = message;
              seat.record(reply);
              continue;
            }
            const result = await seat.call(message.tool, message.args ?? {});
            channel.send({ type: "result", ...result });
            if (result.isLast) return;
          }
        },
        leave: async () => channel?.stop(),
      };
    },
  };
}

interface Channel extends Pick<RunningProgram, "stop"> {
  send(message: HostMessage): void;
  receive(): Promise<AgentMessage>;
}

function openChannel({ stdin, stdout, ended, stop }: RunningProgram, { redact }: AdapterContext): Channel {
  const lines = readLines(stdout);
  return {
    send: (message) => stdin.write(`${JSON.stringify(message)}\n`),
    async receive() {
      const { value } = await lines.next();
      if (value === undefined) throw (await ended).error;
      return parseAgentMessage(redact(value));
    },
    stop,
  };
}
