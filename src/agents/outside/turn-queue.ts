import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Result, Seat } from "../../core/agent.ts";
import { Unsupported } from "../../core/errors.ts";
import type { Json, ToolSpec } from "../../core/events.ts";
import { specOf } from "../../core/tool.ts";
import { waitAtMost } from "./program.ts";
import { argumentsText } from "./session.ts";

/** Clients give up on a tool call after a minute, and some after half of one. */
const HOLD_MS = 20_000;
/** A model may ask to wait along with its last calls, and a client may send them all at once. */
const LINGER_MS = 50;

const WAIT = "wait_for_news";
const WAITING = z.strictObject({
  after: z
    .int()
    .min(0)
    .optional()
    .describe("The number of the news that you have finished with. Leave it out at first."),
});
const WAIT_SPEC = specOf(
  WAIT,
  "Call this first, with no arguments, to get your brief and your news. Call it with `after` whenever you have nothing more to do for now: that ends your turn, and waits for more news.",
  WAITING,
);
export const INSTRUCTIONS = `Call ${WAIT} to get your brief and your news, and act on them with the other tools.`;

const refusal = (text: string): Result => ({ status: "invalid", text });
const told = (fields: Json, image?: string): Result => ({ status: "ok", text: JSON.stringify(fields), image });
const FAREWELL = told({ status: "over", next: "The job is over. There is nothing more to do." });
const OVER = refusal("The job is over.");

/** Where a client, which can only ask, meets a trial, which hands out turns. */
export interface TurnQueue {
  tools: readonly ToolSpec[];
  call(tool: string, args: Json): Promise<Result>;
  /** Lays out the news, and returns when the client has finished with it. */
  turn(news: string, image?: string): Promise<void>;
  /** Whether there is news that the client has not fetched. */
  hasUnread(): boolean;
  endTurn(): void;
  close(): void;
}

interface Turn {
  number: number;
  news: string;
  image?: string;
  isRead: boolean;
  calls: Json[];
  end(): void;
}

interface Arrangement {
  heard(): void;
  /** The client may know it, and it must reach neither the evidence nor another seat. */
  token: string;
  /** The token opened an earlier trial's desk, whose client may still be about. */
  isSuccessor?: boolean;
  holdMs?: number;
}

export function openTurnQueue(seat: Seat, { heard, token, isSuccessor, holdMs = HOLD_MS }: Arrangement): TurnQueue {
  if (seat.tools.some(({ name }) => name === WAIT))
    throw new Unsupported(`the seat "${seat.id}" has a tool of its own named ${WAIT}`);
  const past: Json[] = [];
  const pending = new Set<(result: Result) => void>();
  let current: Turn | undefined;
  let isOver = false;
  let change = latch();
  const hide = (text: string) => text.replaceAll(token, "[token]");

  function changed(): void {
    change.open();
    change = latch();
  }

  function endTurn(turn = current): void {
    if (!turn || turn !== current) return;
    current = undefined;
    past.push({ news: turn.news, calls: turn.calls });
    turn.end();
  }

  /** The number makes it safe to ask again: news whose reply was lost is given again, and never skipped. */
  async function wait(after = 0): Promise<Result> {
    if (isSuccessor && after > 0 && past.length === 0 && !current?.isRead) return FAREWELL;
    if (current?.isRead && after === current.number) await sleep(LINGER_MS, current).then(endTurn);
    if (!current && !isOver) await waitAtMost(holdMs, change.opened);
    if (isOver) return FAREWELL;
    if (!current) return told({ status: "waiting", next: `No news yet. Call ${WAIT} again, in the same way.` });

    if (!current.isRead) heard();
    current.isRead = true;
    const { number, news, image } = current;
    const isNewcomer = after === 0 || number === 1;
    const threadData = isNewcomer ? { brief: seat.brief, earlier: number > 1 ? past : undefined } : {};
    const next = `Act on this with your tools. When you have nothing more to do for now, call ${WAIT} with {"after":${number}} rather than replying.`;
    return told({ status: "news", number, ...threadData, news, next }, image);
  }

  async function act(tool: string, args: Json): Promise<Result> {
    const turn = current;
    if (isOver) return OVER;
    if (!turn?.isRead) return refusal(`That was not done. Call ${WAIT}, and act when it gives you news.`);
    // A call that stops the seat never returns.
    const result = await new Promise<Result>((resolve) => {
      pending.add(resolve);
      void seat.call(hide(tool), hide(argumentsText(args))).then((given) => pending.delete(resolve) && resolve(given));
    });
    turn.calls.push({ tool, args: argumentsText(args), result: result.text });
    if (result.isLast) endTurn(turn);
    return result;
  }

  return {
    tools: [WAIT_SPEC, ...seat.tools],
    async call(tool, args) {
      if (tool !== WAIT) return act(tool, args);
      const { data, error } = WAITING.safeParse(Object(args).after === null ? {} : args);
      return data ? wait(data.after) : refusal(z.prettifyError(error));
    },
    turn: (news, image) =>
      new Promise((end) => {
        current = { number: past.length + 1, news, image, isRead: false, calls: [], end };
        changed();
      }),
    hasUnread: () => current?.isRead === false,
    endTurn,
    close() {
      isOver = true;
      for (const resolve of pending) resolve(OVER);
      changed();
    },
  };
}

function latch(): { opened: Promise<void>; open(): void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
