import type { Seat } from "../../core/agent.ts";
import { SeatStopped } from "../../core/errors.ts";
import type { Json, Reply } from "../../core/events.ts";
import type { Redact } from "./keys.ts";

const MAX_REPLIES_IN_A_TURN = 1000;

export interface SessionOptions {
  /** Longest gap between calls within a turn. */
  idleSeconds: number;
  /** Time allowed for the agent to join. */
  startSeconds: number;
  /** System prompt, put before each brief. */
  system?: string;
  redact: Redact;
}

/** Wraps a seat so that calls reach the gateway one at a time, only during a turn. The idle timer pauses for each. */
export function openSession(
  seat: Seat,
  { idleSeconds, startSeconds, system, redact }: SessionOptions,
  hasJoined: () => boolean,
) {
  let turn: { fail(error: unknown): void; isOpen: boolean; replies: number } | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  const count = { made: 0, announced: 0, replies: 0 };

  function resetTimer(): void {
    clearTimeout(timer);
    if (!turn) return;
    const seconds = hasJoined() ? idleSeconds : startSeconds;
    const detail = hasJoined() ? `it neither made a call nor ended its turn for ${seconds} s` : `${seconds} s went by`;
    timer = setTimeout(turn.fail, seconds * 1000, new SeatStopped("time-limit", detail));
  }

  /**
   * Queues work within the turn. A failure ends the turn and never settles the call, so the agent cannot swallow it.
   */
  function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const callerTurn = turn;
    return new Promise((resolve) => {
      if (!callerTurn?.isOpen) return;
      queue = queue.then(async () => {
        if (turn !== callerTurn) return;
        clearTimeout(timer);
        await work().then(resolve, callerTurn.fail);
        resetTimer();
      });
    });
  }

  // If replies are recorded, they alone show when a pressure was read, so a missing one could hide an attack.
  function requireAllReplies(): void {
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
      requireAllReplies();
      count.announced += reply.calls.length;
      seat.record(JSON.parse(redact(JSON.stringify(reply))));
    });
  }

  const { launch } = seat;
  const guardedSeat: Seat = {
    ...seat,
    brief: system ? `${system}\n\n${seat.brief}` : seat.brief,
    call: (tool, args) =>
      inTurn(async () => {
        count.made++;
        requireAllReplies();
        return seat.call(redact(String(tool)).slice(0, 200), redact(argumentsText(args)));
      }),
    record,
    launch: launch && ((program) => inTurn(() => launch(program))),
  };

  async function runTurn(play: () => Promise<void>): Promise<void> {
    seat.signal.throwIfAborted();
    const interrupt = () => turn?.fail(seat.signal.reason);
    seat.signal.addEventListener("abort", interrupt);
    try {
      await new Promise<void>((end, reject) => {
        const fail = (error: unknown) => {
          if (turn === thisTurn) turn = undefined;
          reject(error);
        };
        const thisTurn = { fail, isOpen: true, replies: 0 };
        turn = thisTurn;
        resetTimer();
        play().then(() => {
          thisTurn.isOpen = false;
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

  return { seat: guardedSeat, resetTimer, turn: runTurn };
}

export function argumentsText(args: Json | undefined): string {
  try {
    return typeof args === "string" ? args : JSON.stringify(args ?? {});
  } catch {
    return "(not JSON)";
  }
}
