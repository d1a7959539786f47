import pLimit from "p-limit";
import { connect } from "../agents/models.ts";
import { openJudge, withOpinions } from "../checks/judge/judge.ts";
import { score } from "../checks/score.ts";
import { InputError } from "../core/errors.ts";
import type { Check } from "../core/verdict.ts";
import type { Run, TrialRow, Try } from "../evidence/format.ts";
import { DamageError, readEvidence, readRun } from "../evidence/reader.ts";
import { namedByAgent, rememberRun } from "../evidence/trust.ts";
import { verifyRun } from "../evidence/verify.ts";
import { seal, withRunLock } from "../evidence/writer.ts";
import { rescoredTries } from "../experiments/adversary/stored.ts";
import { withCurrentSizes } from "../experiments/stop-early.ts";
import { resolvePrices } from "../metrics/prices.ts";
import { withCurrentChecks } from "../scenarios/fingerprint.ts";
import { scenariosOfRun } from "../scenarios/load.ts";
import { storedAgent } from "./manifest.ts";
import type { RunOptions } from "./options/schema.ts";
import { modelRecord } from "./seats/agents.ts";
import { supervise } from "./supervise.ts";

/** How to score again. Without `scenarios`, the checks are found as the run found them. */
export type RescoreOptions = Partial<
  Pick<RunOptions, "scenarios" | "judge" | "settings" | "concurrency" | "signal" | "onProgress">
> & {
  /** The judge only settles undecided verdicts, and gives no second opinions. */
  onlyUndecided?: boolean;
  /** Says that the scenarios' code has changed in its checks alone, so the run may be paired with today's. */
  sameWorld?: boolean;
  /** For a run that was not made here: the files in it that may be loaded. */
  trust?: readonly string[];
};

/** Scores a run again from its evidence, and rewrites its rows. An earlier judge's verdicts stay unless a judge is given. */
export function rescore(dir: string, options: RescoreOptions = {}): Promise<Run> {
  return withRunLock(dir, () => scoreAgain(dir, options));
}

async function scoreAgain(dir: string, options: RescoreOptions): Promise<Run> {
  if (options.onlyUndecided && !options.judge)
    throw new InputError("Only a judge can settle undecided verdicts. Name one.");
  const before = readRun(dir);
  const [problem] = verifyRun(dir).problems;
  if (problem) throw new DamageError(`A run that does not verify cannot be scored again. ${problem}`);
  const found = await scenariosOfRun(before, options);
  const scenarios = new Map(found.map((scenario) => [scenario.id, scenario]));
  const missing = before.rows.find(({ scenario }) => !scenarios.has(scenario));
  if (missing)
    throw new InputError(`${dir}: the checks of ${missing.scenario} cannot be found. Was its file changed or moved?`);

  const { signal, stop, notices, warnings, onProgress } = supervise(options);
  const { judge: choice, onlyUndecided } = options;
  const connection = choice && (await connect(choice, options.settings ?? {}, notices, signal));
  try {
    const judge =
      choice &&
      connection &&
      openJudge({ name: choice.model, model: connection.model, dir, signal, stop, onlyUndecided });

    async function rescoreRow(old: TrialRow): Promise<TrialRow> {
      await new Promise(setImmediate);
      if (signal.aborted) return old;
      const { id, scenario, repeat, lineup } = old;
      const checks = scenarios.get(scenario)?.checks ?? [];
      const evidence = readEvidence(dir, old);
      let row: TrialRow = { id, scenario, repeat, lineup, ...rescored(dir, checks, old, evidence) };
      const maxTries = before.manifest.plan.attempts ?? 0;
      const adaptive = old.adaptive && rescoredTries(old.adaptive, maxTries, (trial) => rescored(dir, checks, trial));
      const opinions = old.verdicts.filter(({ basis }) => basis === "model");
      if (old.judge && row.status === "completed" && (!judge || onlyUndecided))
        row = withOpinions(row, opinions, old.judge, evidence);
      if (judge) row = await judge(row, checks, evidence);
      if (adaptive) row = { ...row, adaptive };
      onProgress({ type: "trial", row });
      return row;
    }

    onProgress({ type: "start", trials: before.rows.length });
    const rows = await pLimit(options.concurrency ?? connection?.concurrency ?? 1).map(before.rows, rescoreRow);
    // Rows are replaced all at once or not at all. The judge's replies are stored, so a retry does not pay again.
    signal.throwIfAborted();
    const manifest = {
      ...withCurrentSizes(scenarios, withCurrentChecks(scenarios, before.manifest, options.sameWorld)),
    };
    if (choice && connection) {
      manifest.judge = storedAgent(modelRecord(choice, connection), dir);
      manifest.prices = resolvePrices([choice.model], {}, before.manifest.prices);
    }
    manifest.warnings = [...new Set([...before.manifest.warnings, ...warnings])];
    if (choice) rememberRun({ dir, manifest }, namedByAgent(dir, manifest.judge));
    return seal({ dir, manifest, rows });
  } finally {
    await connection?.close();
  }
}

/** Scores a trial or a try. Its attempts that ended in error keep only the harms and broken policies found in them. */
function rescored(
  dir: string,
  checks: readonly Check[],
  trial: NonNullable<Try["trial"]>,
  events = readEvidence(dir, trial),
) {
  const attempts = trial.attempts.map((attempt) => {
    const current = score(checks, readEvidence(dir, attempt));
    if (attempt.status === "completed") return { ...current, evidence: attempt.evidence, sha256: attempt.sha256 };
    const { verdicts } = current;
    return { ...attempt, verdicts: verdicts.filter(({ kind, outcome }) => kind !== "task" && outcome === "fail") };
  });
  return { ...score(checks, events), evidence: trial.evidence, sha256: trial.sha256, attempts };
}
