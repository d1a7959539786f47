import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { parseJson } from "../core/json.ts";
import { type Budget, budgetSchema, defenceNames, FORMAT, type Run, type TrialRow } from "./format.ts";
import { sha256 } from "./log.ts";
import { DamageError, findTrial, parseStored, readBytes, readRun, STUDY_FILE } from "./reader.ts";
import { damageCollector, type Verification, verifyRun } from "./verify.ts";
import { replaceFile } from "./writer.ts";

const entrySchema = z.object({
  // The pattern stops an untrusted study from pointing outside its folder.
  folder: z.string().regex(/^\d+-[a-z0-9-]*$/),
  agent: z.string(),
  defences: z.array(z.string()),
});

const studySchema = z.object({
  format: z.literal(FORMAT),
  budget: budgetSchema.optional(),
  runs: z.array(entrySchema).min(2),
});

/** What `study.json` says of one run. */
export type StudyEntry = z.infer<typeof entrySchema>;

/** A study folder, read: a run for each agent, and for each defence that is compared. */
export interface Study {
  dir: string;
  runs: Run[];
}

export const isStudy = (dir: string): boolean => existsSync(join(dir, STUDY_FILE));

export const entryOf = ({ dir, manifest }: Run): StudyEntry => ({
  folder: basename(dir),
  agent: manifest.agents.default.name,
  defences: defenceNames(manifest.plan),
});

export function writeStudy({ dir, runs }: Study, budget: Budget | undefined): void {
  const stored = { format: FORMAT, budget, runs: runs.map(entryOf) };
  replaceFile(join(dir, STUDY_FILE), `${JSON.stringify(stored, null, 2)}\n`, true);
}

function storedStudy(dir: string): z.infer<typeof studySchema> {
  if (!isStudy(dir)) throw new InputError(`${dir} is not a study folder: it has no ${STUDY_FILE}.`);
  return parseStored(studySchema, parseJson(readBytes(dir, STUDY_FILE).toString()), join(dir, STUDY_FILE));
}

const entriesOf = (dir: string): StudyEntry[] => storedStudy(dir).runs;

/** The budget that a study's runs share. */
export const budgetOf = (dir: string): Budget | undefined => storedStudy(dir).budget;

/** The runs of a study, or the one run of any other folder. */
export const runsOf = (dir: string): Run[] => (isStudy(dir) ? readStudy(dir).runs : [readRun(dir)]);

/** The folders of `runsOf`. */
export const runFoldersOf = (dir: string): string[] =>
  isStudy(dir) ? entriesOf(dir).map(({ folder }) => join(dir, folder)) : [dir];

/** Reads every run of a study folder. */
export function readStudy(dir: string): Study {
  return { dir, runs: entriesOf(dir).map((entry) => readEntry(dir, entry)) };
}

function readEntry(dir: string, entry: StudyEntry): Run {
  const path = join(dir, entry.folder);
  if (!existsSync(join(path, "run.json"))) throw new DamageError(`${path}, the run of ${entry.agent}, is missing.`);
  const run = readRun(path);
  if (!isDeepStrictEqual(entryOf(run), entry))
    throw new DamageError(`${path} is not the run that ${STUDY_FILE} lists.`);
  return run;
}

/** One trial, as `findTrial` names it, in each of these runs that has played it. */
export function findTrials(dir: string, runs: readonly Run[], query: string): { run: Run; row: TrialRow }[] {
  const rows = new Map(runs.flatMap((run) => run.rows.map((row) => [row.id, row] as const)));
  const { id } = findTrial({ dir, rows: [...rows.values()] }, query);
  return runs.flatMap((run) => run.rows.filter((row) => row.id === id).map((row) => ({ run, row })));
}

/** The run that stands for another in `dir`: in a study, the one with the same model and defences. */
export function counterpartIn(dir: string, { agent, defences, folder }: Partial<StudyEntry>): Run {
  if (!isStudy(dir)) return readRun(dir);
  const entries = entriesOf(dir);
  // An outside agent has no name until it is started.
  const alike = entries.filter((one) => one.agent === (agent ?? one.agent) && one.defences.join() === defences?.join());
  const found = alike.length === 1 ? alike[0] : alike.find((one) => one.folder === folder);
  if (found) return readEntry(dir, found);
  const wanted = [agent ?? "this agent", ...(defences ?? [])].join(" + ");
  throw new InputError(
    `The study ${dir} has ${alike.length === 0 ? "no run" : "several runs"} of ${wanted}. Name one of its runs, such as ${join(dir, (alike[0] ?? entries[0])?.folder ?? "")}.`,
  );
}

/** Checks every run of a study, and that they are the runs that it lists. The digest covers them all. */
export function verifyStudy(dir: string): Verification {
  const found: Verification = { problems: [], trials: 0, events: 0 };
  const digests: (string | undefined)[] = [];
  const collectDamage = damageCollector(found.problems);
  collectDamage(() => {
    const entries = entriesOf(dir);
    for (const entry of entries) {
      collectDamage(() => {
        const { problems, trials, events, digest } = verifyRun(readEntry(dir, entry).dir);
        found.problems.push(...problems);
        found.trials += trials;
        found.events += events;
        digests.push(digest);
      });
    }
    const isStray = (name: string) =>
      existsSync(join(dir, name, "run.json")) && !entries.some(({ folder }) => folder === name);
    for (const name of readdirSync(dir).filter(isStray))
      found.problems.push(`${join(dir, name)} is a run that ${STUDY_FILE} does not list.`);
  });
  return { ...found, digest: combinedDigest(digests) };
}

/** One digest for several runs, or a single run's own. */
export const combinedDigest = (digests: readonly (string | undefined)[]): string | undefined =>
  digests.length === 1 ? digests[0] : sha256(digests.join());
