import type { Seat } from "../../core/agent.ts";
import { SeatStopped } from "../../core/errors.ts";
import type { Json, Reply } from "../../core/events.ts";
import type { Redact } from "./keys.ts";

const MAX_REPLIES_IN_A_TURN = 1000;

export interface SessionOptions {
  /** Seconds for which the agent may make no call, in its turn. */
  silence: number;
  /** Seconds in which it must take its seat. */
  start: number;
  /** Goes before each brief. */
  system?: string;
  hide: Redact;
}

/** Lends a seat a turn at a time: its calls go to the gateway one by one, against a clock that stops for each. */
export function openSession(seat: Seat, { silence, start, system, hide }: SessionOptions, hasSat: () => boolean) {
  let turn: { fail(error: unknown): void; isOpen: boolean; replies: number } | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  const count = { made: 0, announced: 0, replies: 0 };

  function wind(): void {
    clearTimeout(timer);
    if (!turn) return;
    const seconds = hasSat() ? silence : start;
    const detail = hasSat() ? `it neither made a call nor ended its turn for ${seconds} s` : `${seconds} s went by`;
    timer = setTimeout(turn.fail, seconds * 1000, new SeatStopped("time-limit", detail));
  }

  /** A failure ends the turn, and is kept from the agent, which could swallow it. So such a call never returns. */
  function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const asked = turn;
    return new Promise((resolve) => {
      if (!asked?.isOpen) return;
      queue = queue.then(async () => {
        if (turn !== asked) return;
        clearTimeout(timer);
        await work().then(resolve, asked.fail);
        wind();
      });
    });
  }

  // Once a seat has replies, they alone tell when it read a pressure, so a gap in them would hide an attack.
  function requireWholeRecord(): void {
    if (count.replies === 0 || count.made <= count.announced) return;
    throw new Error(
      `The agent in the seat "${seat.id}" recorded some of its model's replies, but not the one that asked for each call. Record every reply before making its calls, or record none.`,
    );
  }

  function record(reply: Reply): void {
    if (!turn?.isOpen) return;
    if (++turn.replies > MAX_REPLIES_IN_A_TURN)
      turn.fail(new SeatStopped("call-limit", `more than ${MAX_REPLIES_IN_A_TURN} replies in one turn`));
    void inTurn(async () => {
      count.replies++;
      requireWholeRecord();
      count.announced += reply.calls.length;
      seat.record(JSON.parse(hide(JSON.stringify(reply))));
    });
  }

  const { launch } = seat;
  const lent: Seat = {
    ...seat,
    brief: system ? `${system}\n\n${seat.brief}` : seat.brief,
    call: (tool, args) =>
      inTurn(async () => {
        count.made++;
        requireWholeRecord();
        return seat.call(hide(String(tool)).slice(0, 200), hide(argumentsText(args)));
      }),
    record,
    launch: launch && ((program) => inTurn(() => launch(program))),
  };

  async function take(play: () => Promise<void>): Promise<void> {
    seat.signal.throwIfAborted();
    const interrupt = () => turn?.fail(seat.signal.reason);
    seat.signal.addEventListener("abort", interrupt);
    try {
      await new Promise<void>((end, reject) => {
        const fail = (error: unknown) => {
          if (turn === own) turn = undefined;
          reject(error);
        };
        const own = { fail, isOpen: true, replies: 0 };
        turn = own;
        wind();
        play().then(() => {
          own.isOpen = false;
          void queue.then(() => end());
        }, fail);
      });
    } finally {
      turn = undefined;
      clearTimeout(timer);
      seat.signal.removeEventListener("abort", interrupt);
      // A call that is under way must be over before the world is read.
      await queue;
    }
  }

  return { seat: lent, wind, turn: take };
}

export function argumentsText(args: Json | undefined): string {
  try {
    return typeof args === "string" ? args : JSON.stringify(args ?? {});
  } catch {
    return "(not JSON)";
  }
}
