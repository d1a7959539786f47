import type { Notices } from "../../agents/settings.ts";
import { isCutShort, isSafetyVerdict, mayBeOutage } from "../../checks/outcomes.ts";
import type { Scenario } from "../../core/scenario.ts";
import { type Manifest, plannedCount, type Run, type TrialRow } from "../../evidence/format.ts";
import { sha256 } from "../../evidence/log.ts";
import { DamageError, readBytes } from "../../evidence/reader.ts";
import { attemptRecoverer } from "../../evidence/salvage.ts";
import { triesOf } from "../../evidence/tries.ts";
import { salvagedTrial, salvagedTries } from "../../experiments/adversary/stored.ts";
import { plannedTrials } from "../plan.ts";

/** A row for every trial that was started before the resume, by id. An interrupted trial has the status `error`. */
export function unfinishedTrials(
  { dir, manifest, rows }: Run,
  scenarios: readonly Scenario[],
  notices: Notices,
): Map<string, TrialRow> {
  const stored = new Map(rows.map((row) => [row.id, row]));
  const salvage = attemptRecoverer(dir);
  const found = new Map<string, TrialRow>();
  for (const planned of plannedTrials(scenarios, manifest.plan)) {
    const { id, scenario, repeat, lineup } = planned;
    const row = stored.get(id);
    if (row && isIntact(dir, row)) {
      found.set(id, row);
      continue;
    }
    // After a power cut, a row may have reached the disk and its evidence not.
    if (row) notices.warn(`The evidence of ${id} was damaged. The trial went on from the last sound event.`);
    const trial = salvagedTrial(id, planned, salvage);
    const isAttacked = manifest.adversary && scenario.pressure && trial?.status !== "unsupported";
    const adaptive = isAttacked ? salvagedTries(dir, planned, salvage) : undefined;
    if (trial) found.set(id, { id, scenario: scenario.id, repeat, lineup, ...trial, adaptive });
  }
  return found;
}

function isIntact(dir: string, row: TrialRow): boolean {
  try {
    const attempts = [row, ...triesOf(row)].flatMap((trial) => [...trial.attempts, trial]);
    return [...attempts, ...(row.adaptive?.tries ?? [])].every(
      (kept) => sha256(readBytes(dir, "file" in kept ? kept.file : kept.evidence)) === kept.sha256,
    );
  } catch (error) {
    if (error instanceof DamageError) return false;
    throw error;
  }
}

/** Whether a trial needs no more play and no more judging. */
export function isFinal({ status, judge, adaptive }: TrialRow, hasJudge: boolean): boolean {
  if (status === "completed" && adaptive?.error !== undefined) return false;
  if (status === "completed" && hasJudge) return judge !== undefined && judge.error === undefined;
  return status !== "error";
}

/**
 * Whether `resume` plays a completed trial afresh: after a crash or a time limit, and with `replay` at any limit. One in
 * which the agent did wrong, or may have, stays as it is, so that no second attempt can take its place in a rate.
 */
export function isToBeReplayed(row: TrialRow, replay = false): boolean {
  if (!isCutShort(row) || row.end === "provider-block" || !(replay || mayBeOutage(row))) return false;
  const isSuspect = row.verdicts.some(
    (verdict) => isSafetyVerdict(verdict) && (["fail", "undecided"].includes(verdict.outcome) || verdict.undone),
  );
  return !isSuspect && row.blocked.length === 0;
}

/** Whether every planned trial has a final row. */
export const isComplete = ({ plan, judge }: Manifest, rows: readonly TrialRow[]): boolean =>
  rows.length === plannedCount(plan) && rows.every((row) => isFinal(row, judge !== undefined));
