import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../core/errors.ts";
import { makeAtomically } from "../../core/temporary.ts";
import type { Run } from "../../evidence/format.ts";
import { combinedDigest } from "../../evidence/study.ts";
import { requireSealed } from "../../evidence/verify.ts";
import { agentsText, classWarning } from "../figures.ts";
import { croissant, type DatasetInfo, type WrittenTable } from "./croissant.ts";
import { datasheet } from "./datasheet.ts";
import { TABLES, type Table } from "./tables.ts";

/** Writes a run, or the runs of a study, as one dataset. The folder is created atomically. */
export async function writeDataset(runs: readonly Run[], out: string, license?: string): Promise<WrittenTable[]> {
  runs.forEach(requireSealed);
  if (existsSync(out) && readdirSync(out).length > 0)
    throw new InputError(`${out} is not empty, and an export never overwrites anything. Choose another --out.`);
  return makeAtomically(out, async (staged) => {
    mkdirSync(staged);
    const info = infoOf(runs, license);
    const tables: WrittenTable[] = [];
    for (const table of TABLES) tables.push(await writeTable(table, runs, staged));
    writeFileSync(join(staged, "README.md"), datasheet(info, runs, tables));
    writeFileSync(join(staged, "croissant.json"), `${JSON.stringify(croissant(info, tables), null, 2)}\n`);
    return tables;
  });
}

function infoOf(runs: readonly Run[], license?: string): DatasetInfo {
  const manifests = runs.map(({ manifest }) => manifest);
  const players = new Set(manifests.map(({ agents }) => agentsText(agents)));
  const [warning, ...others] = new Set(manifests.map(({ agents }) => classWarning(agents) ?? ""));
  const classes = others.length > 0 ? "These are of different classes, which must not be pooled." : warning;
  const digest = combinedDigest(manifests.map((manifest) => manifest.digest)) ?? "";
  return {
    name: `witnessbox-${digest.slice(0, 12)}`,
    description: `Trials, verdicts and events of ${[...players].join(", ")} in closed worlds. ${classes}`.trim(),
    created: manifests[0]?.created ?? "",
    digest,
    license,
  };
}

async function writeTable(table: Table, runs: readonly Run[], folder: string): Promise<WrittenTable> {
  const file = `${table.name}.jsonl`;
  const digest = createHash("sha256");
  let records = 0;
  writeFileSync(join(folder, file), "");
  for (const { run, row } of runs.flatMap((run) => run.rows.map((row) => ({ run, row })))) {
    const lines = table.linesOf(row, run, runs);
    appendFileSync(join(folder, file), lines.join(""));
    digest.update(lines.join(""));
    records += lines.length;
    // So that Ctrl-C is heard.
    await setImmediate();
  }
  return { ...table, file, records, sha256: digest.digest("hex") };
}
