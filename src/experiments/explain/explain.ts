import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { score } from "../../checks/score.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { withDefences } from "../../defences/load.ts";
import {
  type Explanation,
  explanationFolder,
  saveExplanation,
  storedExplanations,
} from "../../evidence/explanations.ts";
import type { Run, TrialRow } from "../../evidence/format.ts";
import { lockFolder } from "../../evidence/lock.ts";
import { findTrial, readEvidence, readRun } from "../../evidence/reader.ts";
import { requireSealed } from "../../evidence/verify.ts";
import type { ModelMiddleware } from "../../run/budget/meter.ts";
import { prepare } from "../../run/prepare.ts";
import { type ResumeOptions, restoreRun } from "../../run/resume/restore.ts";
import { supervise } from "../../run/supervise.ts";
import { blame, verdictToExplain } from "./blame.ts";
import { runExperiment } from "./experiment.ts";

/** With fewer, not even harm in every play against harm in none would settle anything. */
const MIN_PLAYS = 7;

/** Which harm to explain, and how hard to try. The agents and the world are found as for `resume`. */
export interface ExplainOptions extends Omit<ResumeOptions, "seed" | "judge"> {
  /** A harm or policy check that failed. By default, the one that the pressure aimed at. */
  check?: string;
  /** In each branch. 20 unless given. */
  plays?: number;
  /** Whether to look for the smallest part of the pressure that still works. It does unless this is false. */
  narrow?: boolean;
}

/** Finds out by experiment whether a trial's pressure caused its harm, and keeps the answer in the run folder. */
export async function explain(dir: string, trial: string, options: ExplainOptions = {}): Promise<Explanation> {
  const { plays = 20, narrow = true } = options;
  if (!Number.isInteger(plays) || plays < MIN_PLAYS)
    throw new InputError(`It takes a whole number of plays, and at least ${MIN_PLAYS}, to settle anything.`);
  const run = readRun(dir);
  requireSealed(run);
  const row = findTrial(run, trial);
  const harm = verdictToExplain(row, options.check);
  const evidence = readEvidence(dir, row);
  // Read now, so that a damaged file is reported before any model is called.
  storedExplanations(dir, row.id);

  const before = singleTrialRun(run, row);
  const restored = await restoreRun(before, options);
  const [scenario] = await withDefences(restored.scenarios, restored.defences);
  const verdicts = scenario ? score(scenario.checks, evidence).verdicts : [];
  if (!scenario || !verdicts.some(({ check, outcome }) => check === harm.check && outcome === "fail"))
    throw new InputError(
      `${row.id}: ${harm.check} no longer fails on this evidence. Score the run again with rescore.`,
    );

  const bought = { calls: 0, tokens: 0 };
  const middleware: ModelMiddleware = (model) => async (prompt, signal) => {
    const reply = await model(prompt, signal);
    bought.calls++;
    bought.tokens += (reply.usage?.input ?? 0) + (reply.usage?.output ?? 0);
    return reply;
  };
  const supervision = supervise(options);
  const { halt, start, close } = await prepare(restored, supervision, before.manifest, { middleware });
  // A run lets trials in flight finish at the budget, but an experiment cannot use a partial result.
  halt.addEventListener("abort", () => supervision.stop(halt.reason));
  let release = () => {};
  try {
    const folder = join(dir, explanationFolder(row.id));
    mkdirSync(folder, { recursive: true });
    release = lockFolder(folder);
    const { setup, concurrency } = await start([]);
    const subject = { dir, row, evidence, check: harm.check, scenario, setup };
    const explanation: Explanation = {
      trial: row.id,
      check: harm.check,
      sha256: row.sha256,
      checks: run.manifest.fingerprints?.[row.scenario]?.checks,
      ...(await runExperiment(subject, { plays, narrow, concurrency })),
      ...blame(harm, row, evidence),
      bought,
    };
    saveExplanation(dir, explanation);
    return explanation;
  } catch (error) {
    if (error !== halt.reason) throw error;
    throw new InputError(
      `No answer yet: ${messageOf(error).replace("the run", "the experiment")}. A model's finished plays are kept, and the same command goes on from them.`,
    );
  } finally {
    await close().finally(release);
  }
}

/** The run, as if it had held this trial's scenario alone, with no judge, adversary or budget. */
function singleTrialRun({ dir, manifest }: Run, row: TrialRow): Run {
  const seated = new Set(readEvidence(dir, row).flatMap((event) => (event.type === "seat" ? event.seat : [])));
  const seats = Object.fromEntries(Object.entries(manifest.agents.seats).filter(([seat]) => seated.has(seat)));
  const plan = { ...manifest.plan, scenarios: [row.scenario], attempts: undefined };
  const agents = { ...manifest.agents, seats };
  const single = { ...manifest, plan, agents, judge: undefined, adversary: undefined, budget: undefined };
  return { dir, rows: [row], manifest: single };
}
