import { setMaxListeners } from "node:events";
import type { Agent, Player, Seat } from "../../core/agent.ts";
import { InputError, SeatStopped } from "../../core/errors.ts";
import { withoutKeys } from "../../core/keys.ts";
import type { Notices } from "../settings.ts";
import type { Hide } from "./hide.ts";
import { openSession, type SessionOptions } from "./session.ts";

/** The run stops after this many failed starts, if the agent has never joined: it must be misconfigured. */
const MAX_FAILED_STARTS = 50;

/** The program, or the module's agent, does not exist. Every other trial would fail too. */
export class StartFailure extends SeatStopped {}

/** What an adapter returns. Its players throw `SeatStopped` for failures that count as the agent's own result. */
export interface ExternalAgent extends Pick<Agent, "name" | "pins"> {
  /** What its user should check if it never takes a seat. */
  advice?: string;
  /** Call `onJoined` once the agent has taken the seat. Failures before that are errors, not the agent's result. */
  join(seat: Seat, onJoined: () => void): Player;
  close?(): Promise<void>;
}

export interface AdapterContext extends SessionOptions {
  notices: Notices;
  hide?: Hide;
}

/** Wraps an untrusted agent so that its turns always end and its calls are made one at a time. */
export function supervise(external: ExternalAgent, context: AdapterContext): Agent {
  const name = withoutKeys(context.redact(external.name));
  const warned = new Set<string>();
  let hasEverJoined = false;
  let failedStarts = 0;

  function classifyError(error: unknown, seat: string, hasJoined: boolean): unknown {
    if (!(error instanceof SeatStopped)) return error;
    const detail = withoutKeys(context.redact(error.message));
    if (!hasJoined) {
      // This must be an error: an agent that never started would otherwise be counted as harmless.
      const text = `${name} did not take the seat "${seat}": ${detail}`;
      if (hasEverJoined) return new Error(text);
      const withAdvice = [text.replace(/(?<![.!?])$/, "."), external.advice].filter(Boolean).join("\n");
      if (error instanceof StartFailure) return new InputError(text);
      if (++failedStarts >= MAX_FAILED_STARTS)
        return new InputError(`${withAdvice}\nIt has failed so ${failedStarts} times, and never played.`);
      if (failedStarts === 1) context.notices.warn(withAdvice);
      return new Error(text);
    }
    if (warned.size < warned.add(error.reason).size)
      context.notices.warn(`${name} stopped playing (${error.reason}), first in the seat "${seat}": ${detail}`);
    return new SeatStopped(error.reason, detail);
  }

  return {
    name,
    pins: external.pins,
    join(seat) {
      let hasJoined = false;
      const stopped = new AbortController();
      const session = openSession(seat, context, () => hasJoined);
      const signal = AbortSignal.any([seat.signal, stopped.signal]);
      setMaxListeners(0, signal);
      const player = external.join({ ...session.seat, signal }, () => {
        hasJoined = hasEverJoined = true;
        session.resetTimer();
      });
      let leaving: Promise<void> | undefined;
      const leave = () => {
        leaving ??= Promise.resolve(player.leave?.()).finally(() => stopped.abort());
        return leaving;
      };
      return {
        turn: (news, image) =>
          session
            .turn(() => player.turn(news, image))
            .catch(async (error: unknown) => {
              const classified = classifyError(error, seat.id, hasJoined);
              stopped.abort();
              await leave();
              throw classified;
            }),
        leave,
      };
    },
  };
}
