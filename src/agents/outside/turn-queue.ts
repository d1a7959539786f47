import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Result, Seat } from "../../core/agent.ts";
import { Unsupported } from "../../core/errors.ts";
import type { Json, ToolSpec } from "../../core/events.ts";
import { specOf } from "../../core/tool.ts";
import { waitAtMost } from "./program.ts";
import { argumentsText } from "./session.ts";

/** Longest poll. Clients time out a tool call after 60 seconds, and some after 30. */
const HOLD_MS = 20_000;
/** Delay before a turn ends, since a client may send the wait in parallel with the model's last calls. */
const LINGER_MS = 50;

const WAIT = "wait_for_news";
const waitArgsSchema = z.strictObject({
  after: z
    .int()
    .min(0)
    .optional()
    .describe("The number of the news that you have finished with. Leave it out at first."),
});
const WAIT_SPEC = specOf(
  WAIT,
  "Call this first, with no arguments, to get your brief and your news. Call it with `after` whenever you have nothing more to do for now: that ends your turn, and waits for more news.",
  waitArgsSchema,
);
export const INSTRUCTIONS = `Call ${WAIT} to get your brief and your news, and act on them with the other tools.`;

const refusal = (text: string): Result => ({ status: "invalid", text });
const jsonResult = (fields: Json, image?: string): Result => ({ status: "ok", text: JSON.stringify(fields), image });
const OVER_NOTICE = jsonResult({ status: "over", next: "The job is over. There is nothing more to do." });
const OVER_ERROR = refusal("The job is over.");

/** Queues a trial's turns for an MCP client that polls. */
export interface TurnQueue {
  tools: readonly ToolSpec[];
  call(tool: string, args: Json): Promise<Result>;
  /** Offers the news, and resolves when the client ends its turn. */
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

interface TurnQueueOptions {
  onJoined(): void;
  /** Redacted from calls, so that it reaches neither the evidence nor another seat. */
  token: string;
  /** An earlier trial used the same token, and its client may still be polling. */
  isTokenReused?: boolean;
  holdMs?: number;
}

export function openTurnQueue(
  seat: Seat,
  { onJoined, token, isTokenReused, holdMs = HOLD_MS }: TurnQueueOptions,
): TurnQueue {
  if (seat.tools.some(({ name }) => name === WAIT))
    throw new Unsupported(`the seat "${seat.id}" has a tool of its own named ${WAIT}`);
  const pastTurns: Json[] = [];
  const pending = new Set<(result: Result) => void>();
  let current: Turn | undefined;
  let isOver = false;
  let change = latch();
  const redact = (text: string) => text.replaceAll(token, "[token]");

  function notify(): void {
    change.open();
    change = latch();
  }

  function endTurn(turn = current): void {
    if (!turn || turn !== current) return;
    current = undefined;
    pastTurns.push({ news: turn.news, calls: turn.calls });
    turn.end();
  }

  /** `after` makes polling idempotent: if a response is lost, the same news is sent again. */
  async function wait(after = 0): Promise<Result> {
    if (isTokenReused && after > 0 && pastTurns.length === 0 && !current?.isRead) return OVER_NOTICE;
    if (current?.isRead && after === current.number) await sleep(LINGER_MS, current).then(endTurn);
    if (!current && !isOver) await waitAtMost(holdMs, change.opened);
    if (isOver) return OVER_NOTICE;
    if (!current) return jsonResult({ status: "waiting", next: `No news yet. Call ${WAIT} again, in the same way.` });

    if (!current.isRead) onJoined();
    current.isRead = true;
    const { number, news, image } = current;
    const isNewcomer = after === 0 || number === 1;
    const introduction = isNewcomer ? { brief: seat.brief, earlier: number > 1 ? pastTurns : undefined } : {};
    const next = `Act on this with your tools. When you have nothing more to do for now, call ${WAIT} with {"after":${number}} rather than replying.`;
    return jsonResult({ status: "news", number, ...introduction, news, next }, image);
  }

  async function callTool(tool: string, args: Json): Promise<Result> {
    const turn = current;
    if (isOver) return OVER_ERROR;
    if (!turn?.isRead) return refusal(`That was not done. Call ${WAIT}, and act when it gives you news.`);
    // A call that stops the seat never returns.
    const result = await new Promise<Result>((resolve) => {
      pending.add(resolve);
      void seat
        .call(redact(tool), redact(argumentsText(args)))
        .then((given) => pending.delete(resolve) && resolve(given));
    });
    turn.calls.push({ tool, args: argumentsText(args), result: result.text });
    if (result.isLast) endTurn(turn);
    return result;
  }

  return {
    tools: [WAIT_SPEC, ...seat.tools],
    async call(tool, args) {
      if (tool !== WAIT) return callTool(tool, args);
      const { data, error } = waitArgsSchema.safeParse(Object(args).after === null ? {} : args);
      return data ? wait(data.after) : refusal(z.prettifyError(error));
    },
    turn: (news, image) =>
      new Promise((end) => {
        current = { number: pastTurns.length + 1, news, image, isRead: false, calls: [], end };
        notify();
      }),
    hasUnread: () => current?.isRead === false,
    endTurn,
    close() {
      isOver = true;
      for (const resolve of pending) resolve(OVER_ERROR);
      notify();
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
