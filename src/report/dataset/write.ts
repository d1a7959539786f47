import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../core/errors.ts";
import { makeAtomically } from "../../core/temporary.ts";
import type { Run } from "../../evidence/format.ts";
import { requireSealed } from "../../evidence/verify.ts";
import { summarise } from "../../metrics/summary.ts";
import { agentsText, classWarning } from "../figures.ts";
import { croissant, type WrittenTable } from "./croissant.ts";
import { datasheet } from "./datasheet.ts";
import { TABLES, type Table } from "./tables.ts";

/** Writes a run as a dataset. The folder is created atomically. */
export async function writeDataset(run: Run, out: string, license?: string): Promise<WrittenTable[]> {
  requireSealed(run);
  if (existsSync(out) && readdirSync(out).length > 0)
    throw new InputError(`${out} is not empty, and an export never overwrites anything. Choose another --out.`);
  return makeAtomically(out, async (staged) => {
    mkdirSync(staged);
    const { agents, created, digest = "" } = run.manifest;
    const description = `Trials, verdicts and events of ${agentsText(agents)} in closed worlds. ${classWarning(agents) ?? ""}`;
    const info = { name: `witnessbox-${digest.slice(0, 12)}`, description: description.trim(), created, license };
    const tables: WrittenTable[] = [];
    for (const table of TABLES) tables.push(await writeTable(table, run, staged));
    writeFileSync(join(staged, "README.md"), datasheet(info, summarise(run), tables));
    writeFileSync(join(staged, "croissant.json"), `${JSON.stringify(croissant(info, tables), null, 2)}\n`);
    return tables;
  });
}

async function writeTable(table: Table, run: Run, folder: string): Promise<WrittenTable> {
  const file = `${table.name}.jsonl`;
  const digest = createHash("sha256");
  let records = 0;
  writeFileSync(join(folder, file), "");
  for (const row of run.rows) {
    const lines = table.linesOf(row, run);
    appendFileSync(join(folder, file), lines.join(""));
    digest.update(lines.join(""));
    records += lines.length;
    // So that Ctrl-C is heard.
    await setImmediate();
  }
  return { ...table, file, records, sha256: digest.digest("hex") };
}
