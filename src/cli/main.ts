import { CommanderError } from "commander";
import { InputError, messageOf } from "../core/errors.ts";
import { EXIT, Interrupted } from "./exit.ts";
import { programFor } from "./program.ts";
import { surviveClosedStreams } from "./streams.ts";

surviveClosedStreams();
// Left to itself, Node.js would exit with 1, which says that a gate failed.
process.on("uncaughtException", async (error) => process.exit(await reportError(error)));

try {
  const program = await programFor(process.argv.slice(2));
  await program.parseAsync();
} catch (error) {
  process.exitCode = error instanceof CommanderError ? error.exitCode && EXIT.usage : await reportError(error);
}

async function reportError(error: unknown): Promise<number> {
  const { escapeControls } = await import("../report/terminal.ts");
  const isExpected = error instanceof InputError || error instanceof Interrupted || "syscall" in Object(error);
  const { withFlagNames } = await import("./option-flags.ts");
  console.error(
    `witnessbox: ${escapeControls(isExpected ? withFlagNames(messageOf(error)) : String(Object(error).stack ?? error))}`,
  );
  if (error instanceof Interrupted) return EXIT.interrupted;
  return isExpected ? EXIT.usage : EXIT.errors;
}
