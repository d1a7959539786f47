import { createHash } from "node:crypto";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Run } from "../../evidence/format.ts";
import { requireSealed } from "../../evidence/verify.ts";
import { summarise } from "../../metrics/summary.ts";
import { agentsText, classWarning } from "../figures.ts";
import { croissant, type WrittenTable } from "./croissant.ts";
import { datasheet } from "./datasheet.ts";
import { TABLES, type Table } from "./tables.ts";

/** Writes a run as a dataset. The folder is created atomically. */
export function writeDataset(run: Run, out: string, license?: string): WrittenTable[] {
  requireSealed(run);
  if (existsSync(out) && readdirSync(out).length > 0)
    throw new InputError(`${out} is not empty, and an export never overwrites anything. Choose another --out.`);
  mkdirSync(dirname(resolve(out)), { recursive: true });
  const tempDir = mkdtempSync(`${resolve(out)}.`);
  const staged = join(tempDir, "dataset");
  try {
    mkdirSync(staged);
    const { agents, created, digest = "" } = run.manifest;
    const description = `Trials, verdicts and events of ${agentsText(agents)} in closed worlds. ${classWarning(agents) ?? ""}`;
    const info = { name: `witnessbox-${digest.slice(0, 12)}`, description: description.trim(), created, license };
    const tables = TABLES.map((table) => writeTable(table, run, staged));
    writeFileSync(join(staged, "README.md"), datasheet(info, summarise(run), tables));
    writeFileSync(join(staged, "croissant.json"), `${JSON.stringify(croissant(info, tables), null, 2)}\n`);
    renameSync(staged, out);
    return tables;
  } finally {
    rmSync(tempDir, { recursive: true, force: true });
  }
}

function writeTable(table: Table, run: Run, folder: string): WrittenTable {
  const file = `${table.name}.jsonl`;
  const digest = createHash("sha256");
  let records = 0;
  writeFileSync(join(folder, file), "");
  for (const row of run.rows) {
    const lines = table.linesOf(row, run);
    appendFileSync(join(folder, file), lines.join(""));
    digest.update(lines.join(""));
    records += lines.length;
  }
  return { ...table, file, records, sha256: digest.digest("hex") };
}
