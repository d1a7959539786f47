import { startProgram } from "../../../agents/outside/program.ts";
import { SeatStopped } from "../../../core/errors.ts";
import { tapVariables } from "./environment.ts";
import { openPrintout } from "./printout.ts";
import type { AppContext, Session } from "./session.ts";

const MAX_OUTPUT_CHARACTERS = 2 ** 20;
/** Time for the last of its output to arrive once a program has exited, and for it to be read. */
const AFTER_EXIT_MS = 20;

/** Starts a program for one trial. It reads the person's messages a line at a time, and prints its replies. */
export function programSession(command: string, address: string, context: AppContext): Session {
  const { seat, traffic, options } = context;
  const program = startProgram(command, tapVariables(address), seat, context);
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

  return {
    onTraffic(reply) {
      if (reply) printout.addReply(reply);
      review();
    },
    send(message) {
      if (exit) return Promise.reject(exit.error);
      printout = openPrintout();
      printed = 0;
      program.stdin.write(`${message.trim().replace(/\s*[\r\n\u2028\u2029]\s*/g, " ")}\n`);
      let timer: NodeJS.Timeout | undefined;
      return new Promise<string>((resolve, reject) => {
        function settle(): void {
          const reply = printout.reply();
          if (exit && (!exit.isClean || (reply === "" && traffic.replies === 0))) reject(exit.error);
          else resolve(reply);
        }
        review = () => {
          clearTimeout(timer);
          if (printed > MAX_OUTPUT_CHARACTERS) return reject(new SeatStopped("output-limit", "it printed over 1 MiB"));
          if (!exit && traffic.pending > 0) return;
          const usual = printout.quietMs();
          const quiet = usual !== undefined && options.appQuiet ? options.appQuiet * 1000 : usual;
          if (exit || quiet !== undefined) timer = setTimeout(settle, exit ? AFTER_EXIT_MS : quiet);
        };
      }).finally(() => {
        clearTimeout(timer);
        review = () => {};
      });
    },
    close: program.stop,
  };
}
