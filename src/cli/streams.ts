import { closeSync } from "node:fs";
import { isatty } from "node:tty";
import { EXIT } from "./exit.ts";

/** The reader has gone, as `head` does early and a terminal does when it is closed. */
const READER_GONE = ["EPIPE", "ECONNRESET", "EIO", "ERR_STREAM_DESTROYED"];

/** Keeps a stream that cannot be written from ending the command, with the exit code of a failed gate. */
export function surviveClosedStreams(): void {
  // Progress that nobody can read is no loss.
  process.stderr.on("error", () => {});
  let isLost = false;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (isLost || READER_GONE.includes(error.code ?? "")) return;
    isLost = true;
    console.error(`witnessbox: standard output cannot be written: ${error.message}`);
  });
  const terminals = [0, 1, 2].filter((fd) => isatty(fd));
  process.on("exit", (code) => {
    // Node.js restores a terminal's settings as it exits, and aborts if that terminal has been closed.
    for (const fd of terminals) if (!isatty(fd)) closeSync(fd);
    if (isLost && code === EXIT.done) process.exitCode = EXIT.usage;
  });
}
