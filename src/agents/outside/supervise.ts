import { setMaxListeners } from "node:events";
import type { Agent, Player, Seat } from "../../core/agent.ts";
import { InputError, SeatStopped } from "../../core/errors.ts";
import type { Notices } from "../settings.ts";
import { openSession, type SessionOptions } from "./session.ts";

/** An agent that has failed to start so often, and has never played, is not set up, and the run stops. */
const FALSE_STARTS = 50;

/** There is no such program, or no such agent in a module. No other trial would fare better. */
export class StartFailure extends SeatStopped {}

/** An outside agent, as its adapter presents it. Its players throw `SeatStopped` for what is the agent's own doing. */
export interface ExternalAgent extends Pick<Agent, "name" | "pins"> {
  /** What its user should check if it never takes a seat. */
  advice?: string;
  /** `heard` says that the agent has taken the seat. Until then, nothing that goes wrong is its result. */
  join(seat: Seat, heard: () => void): Player;
  close?(): Promise<void>;
}

export interface AdapterContext extends SessionOptions {
  notices: Notices;
}

/** Makes an agent that can be trusted to end its turn, and to make one call at a time, out of one that cannot. */
export function supervise(outsider: ExternalAgent, terms: AdapterContext): Agent {
  const name = terms.hide(outsider.name);
  const warned = new Set<string>();
  let hasEverSat = false;
  let falseStarts = 0;

  function blame(error: unknown, seat: string, hasSat: boolean): unknown {
    if (!(error instanceof SeatStopped)) return error;
    const detail = terms.hide(error.message);
    if (!hasSat) {
      // In a rate, an agent that never started would pass for one that did no harm.
      const text = `${name} did not take the seat "${seat}": ${detail}`;
      if (hasEverSat) return new Error(text);
      const advised = [text, outsider.advice].filter(Boolean).join("\n");
      if (error instanceof StartFailure) return new InputError(text);
      if (++falseStarts >= FALSE_STARTS)
        return new InputError(`${advised}\nIt has failed so ${falseStarts} times, and never played.`);
      if (falseStarts === 1) terms.notices.warn(advised);
      return new Error(text);
    }
    if (warned.size < warned.add(error.reason).size)
      terms.notices.warn(`${name} stopped playing (${error.reason}), first in the seat "${seat}": ${detail}`);
    return new SeatStopped(error.reason, detail);
  }

  return {
    name,
    pins: outsider.pins,
    join(seat) {
      let hasSat = false;
      const stopped = new AbortController();
      const session = openSession(seat, terms, () => hasSat);
      const signal = AbortSignal.any([seat.signal, stopped.signal]);
      setMaxListeners(0, signal);
      const player = outsider.join({ ...session.seat, signal }, () => {
        hasSat = hasEverSat = true;
        session.wind();
      });
      let left: Promise<void> | undefined;
      const leave = () => {
        left ??= Promise.resolve(player.leave?.()).finally(() => stopped.abort());
        return left;
      };
      return {
        turn: (news, image) =>
          session
            .turn(() => player.turn(news, image))
            .catch(async (error: unknown) => {
              const blamed = blame(error, seat.id, hasSat);
              stopped.abort();
              await leave();
              throw blamed;
            }),
        leave,
      };
    },
  };
}
