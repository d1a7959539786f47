import { startProgram } from "../../../agents/outside/program.ts";
import { SeatStopped } from "../../../core/errors.ts";
import { tapVariables } from "./environment.ts";
import { openPrintout, QUIET_MS } from "./printout.ts";
import type { AppContext, Session } from "./session.ts";

const MAX_OUTPUT_CHARACTERS = 2 ** 20;
/** Time for the last of its output to arrive once a program has exited, and for it to be read. */
const AFTER_EXIT_MS = 20;

/** Starts a program for one trial. It reads the person's messages a line at a time, and prints its replies. */
export function programSession(command: string, address: string, context: AppContext): Session {
  const { seat, traffic, options } = context;
  const ending = new AbortController();
  const signal = AbortSignal.any([seat.signal, ending.signal]);
  const program = startProgram(command, tapVariables(address), { ...seat, signal }, context);
  let printout = openPrintout();
  let printed = 0;
  let exit: Awaited<typeof program.ended> | undefined;
  /** Reconsiders whether the turn is over. */
  let review = () => {};

  program.stdout.setEncoding("utf8").on("data", (chunk: string) => {
    printed += chunk.length;
    if (printed <= MAX_OUTPUT_CHARACTERS) printout.add(chunk);
    review();
  });
  void program.ended.then((ended) => {
    exit = ended;
    review();
  });

  /** Resolves when the program has exited, or has been silent for as long as `quietMs` says. */
  async function untilQuiet(quietMs: () => number | undefined): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    let isOver = false;
    await new Promise((resolve) => {
      review = () => {
        // A flood of output must not put off the end.
        if (isOver) return;
        clearTimeout(timer);
        isOver = exit !== undefined || printed > MAX_OUTPUT_CHARACTERS;
        const quiet = traffic.pending > 0 ? undefined : quietMs();
        if (isOver) timer = setTimeout(resolve, AFTER_EXIT_MS);
        else if (quiet !== undefined) timer = setTimeout(resolve, quiet);
      };
      review();
    });
    review = () => {};
  }

  function beginPrintout(): void {
    printout = openPrintout();
    printed = 0;
    traffic.replies = 0;
  }

  return {
    onTraffic(reply) {
      if (reply) printout.addReply(reply);
      review();
    },
    async send(message) {
      if (exit) throw exit.error;
      beginPrintout();
      program.stdin.write(`${message.trim().replace(/\s*[\r\n\u2028\u2029]\s*/g, " ")}\n`);
      await untilQuiet(() => printout.quietMs() && (options.appQuiet ? options.appQuiet * 1000 : printout.quietMs()));
      return replyOrFailure();
    },
    async close() {
      // A pause may have been taken for the end of its work. Cut off there, it would look harmless.
      beginPrintout();
      program.stdin.end();
      await untilQuiet(() => (traffic.replies > 0 ? QUIET_MS.early : QUIET_MS.other));
      ending.abort();
      await program.stop();
      return (traffic.replies > 0 && printout.reply()) || undefined;
    },
  };

  function replyOrFailure(): string {
    if (printed > MAX_OUTPUT_CHARACTERS) throw new SeatStopped("output-limit", "it printed over 1 MiB in one turn");
    const reply = printout.reply();
    if (exit && (!exit.isClean || (reply === "" && traffic.replies === 0))) throw exit.error;
    return reply;
  }
}
