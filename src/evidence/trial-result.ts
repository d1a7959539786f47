import { z } from "zod";
import { rowSchema, type TrialRow } from "./format.ts";
import { openLog, sha256, validPrefix } from "./log.ts";
import { attemptPath, evidencePath, type RunWriter } from "./writer.ts";

/** A trial that a worker played: its row, and its evidence files by name. */
export const trialResultSchema = z.object({
  row: rowSchema,
  files: z.record(z.string(), z.string()),
  warnings: z.array(z.string()),
});

export type TrialResult = z.infer<typeof trialResultSchema>;

/** Stands in for a run folder for one trial, and collects its evidence files in `files`. */
export function inMemoryWriter(files: TrialResult["files"]): Pick<RunWriter, "openEvidence" | "setAside"> {
  return {
    openEvidence(trial, _, from) {
      const evidence = evidencePath(trial);
      const kept = validPrefix((from && files[from.file]) ?? "", from?.count);
      let { text } = kept;
      return {
        ...openLog((line) => (text += line), { count: from?.count ?? 0, head: kept.head }),
        close() {
          files[evidence] = text;
          return { evidence, sha256: sha256(text) };
        },
      };
    },
    setAside(attempt, earlier) {
      const evidence = attemptPath(attempt.evidence, earlier.length + 1);
      files[evidence] = files[attempt.evidence] ?? "";
      delete files[attempt.evidence];
      return { ...attempt, evidence };
    },
  };
}

/** Writes a worker's files into the run folder, after checking that their names and hashes match the trial's row. */
export function saveTrialResult(
  trial: string,
  { row, files }: TrialResult,
  writer: Pick<RunWriter, "receive">,
): TrialRow {
  const last = evidencePath(trial);
  const checked = [...row.attempts, row].map((attempt, at) => {
    const name = attempt === row ? last : attemptPath(last, at + 1);
    const bytes = Buffer.from(files[name] ?? "");
    if (row.id !== trial || attempt.evidence !== name || sha256(bytes) !== attempt.sha256)
      throw new Error(`What a worker handed back for ${trial} is not that trial's evidence.`);
    return { name, bytes };
  });
  for (const { name, bytes } of checked) writer.receive(name, bytes);
  return row;
}
