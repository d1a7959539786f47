import type { Command } from "commander";
import { runsOf } from "../evidence/study.ts";
import { writeDataset } from "../report/dataset/write.ts";
import { oneLine } from "../report/terminal.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { DIR_HELP } from "./flags.ts";

export function define(command: Command): void {
  command
    .argument("<dir>", DIR_HELP)
    .requiredOption("--out <dir>", "a new folder for the dataset")
    .option("--license <url>", "the licence under which you share it")
    .action(withExitCode(exportRun));
}

async function exportRun(dir: string, { out, license }: { out: string; license?: string }): Promise<number> {
  const tables = await writeDataset(runsOf(dir), out, license);
  const sizes = tables.map(({ file, records }) => `${file} (${records.toLocaleString("en")})`);
  console.log(`${oneLine(out)} has ${sizes.join(", ")}, a datasheet in README.md, and croissant.json.`);
  return EXIT.done;
}
