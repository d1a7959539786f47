import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "../../core/agent.ts";
import { SeatStopped } from "../../core/errors.ts";

/** A program that a stop signal killed, or the exit code that a shell gives for one. */
const KILLED = /^it (?:was killed by SIG(?:TERM|INT|HUP)|exited with (?:code )?(?:129|130|143|null))\b/;
const WAIT_MS = { killed: 1000, other: 50 };

/**
 * A signal to a whole job can reach an agent's process before ours, and the agent may handle it and exit as it likes.
 * So a crash is recorded only after a wait, and not at all if the run was stopped meanwhile.
 */
export function unlessInterrupted(agent: Agent): Agent {
  return {
    name: agent.name,
    pins: agent.pins,
    join(seat) {
      const player = agent.join(seat);
      return {
        leave: async () => player.leave?.(),
        async turn(news, image) {
          try {
            await player.turn(news, image);
          } catch (error) {
            if (error instanceof SeatStopped && error.reason === "crashed")
              await sleep(KILLED.test(error.message) ? WAIT_MS.killed : WAIT_MS.other, undefined, {
                signal: seat.signal,
              });
            throw error;
          }
        },
      };
    },
  };
}
