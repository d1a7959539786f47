import type { Command } from "commander";
import { oneLine } from "../report/terminal.ts";
import { runQueueWorker } from "../run/queue/worker.ts";
import type { Progress } from "../run/supervise.ts";
import { EXIT, onInterrupt, withExitCode } from "./exit.ts";
import { addOptions } from "./flags.ts";
import { flagsFor } from "./option-flags.ts";

interface Flags {
  queue: string;
  baseUrl?: string[];
  concurrency?: number;
}

export function define(command: Command): void {
  command
    .argument("[file...]", "the runs' own files of scenarios, if they have any")
    .requiredOption("--queue <url>", "as in redis://HOST:6379, with its password in WITNESSBOX_QUEUE_PASSWORD")
    .option("--base-url <url>", "a model server that runs may use; may be repeated", (url, urls: string[] = []) => [
      ...urls,
      url,
    ]);
  addOptions(command, flagsFor("concurrency")).action(withExitCode(worker));
}

async function worker(files: string[], { queue, baseUrl = [], concurrency }: Flags): Promise<number> {
  const signal = onInterrupt();
  const log = (text: string) => console.error(oneLine(text));
  signal.addEventListener("abort", () => log("Leaving once the trials in flight are done. Ctrl-C again leaves now."));
  let status = "";

  // A worker's output is a log, so nothing is redrawn.
  function onProgress(progress: Progress): void {
    if (progress.type === "trial") log(`${progress.row.id} ${progress.row.status}`);
    if (progress.type === "warning") log(`Warning: ${progress.text}`);
    if (progress.type !== "status") return;
    // A download repeats its status with a new percentage after the colon.
    const [topic = ""] = progress.text.split(": ");
    if (topic !== status) log(progress.text);
    status = topic;
  }

  await runQueueWorker({ queue, files, baseUrls: baseUrl, concurrency, signal, onProgress });
  return EXIT.done;
}
