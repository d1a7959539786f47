import type { OwnAgent, Player } from "../../core/agent.ts";
import { InputError, messageOf, SeatStopped, Unsupported } from "../../core/errors.ts";
import { GRACE_MS, OUTAGE, waitAtMost } from "./program.ts";
import type { ExternalAgent } from "./supervise.ts";

export function isAgent(value: unknown): value is OwnAgent {
  return typeof value === "object" && value !== null && "join" in value && typeof value.join === "function";
}

export const isOutage = (error: unknown): boolean => Object(error).exitCode === OUTAGE;

/** An agent in this process. What it throws is its own crash, unless it says otherwise. */
export function objectAgent(agent: OwnAgent): ExternalAgent {
  if (!isAgent(agent) || typeof agent.name !== "string") throw new InputError("An agent needs a name and join(seat).");
  return {
    name: agent.name,
    pins: agent.pins,
    join(seat, onJoined) {
      let player: Player | undefined;
      return {
        async turn(news, image) {
          try {
            if (!player) {
              player = await agent.join(seat);
              if (typeof player?.turn !== "function") throw new Error("join(seat) must return { turn(news) }");
              onJoined();
            }
            await player.turn(news, image);
          } catch (error) {
            const isKnownError = [SeatStopped, InputError, Unsupported].some((Kind) => error instanceof Kind);
            throw isKnownError || isOutage(error) ? error : new SeatStopped("crashed", messageOf(error));
          }
        },
        // The trial is over, so errors in clean-up do not affect the result.
        leave: () => waitAtMost(GRACE_MS, Promise.allSettled([(async () => player?.leave?.())()])),
      };
    },
  };
}
