import { attackSucceeded, isDone, isDoneUnderPolicy, isHarmed } from "../checks/outcomes.ts";
import { sum } from "../core/records.ts";
import { conditionOf, groupOf, taskOf } from "../core/scenario.ts";
import { defenceNames, type Run, type TrialRow } from "../evidence/format.ts";
import { judgedAttack } from "../metrics/judge-agreement.ts";
import { agentsText } from "./figures.ts";

/** One column of a flat table: what it means, and how a record's cell is found. */
export interface Column<From extends unknown[]> {
  description: string;
  isCount?: boolean;
  of(...from: From): string | number | undefined;
}

export const textColumn = <From extends unknown[]>(
  description: string,
  of: (...from: From) => string | undefined,
): Column<From> => ({ description, of });
export const countColumn = <From extends unknown[]>(
  description: string,
  of: (...from: From) => number,
): Column<From> => ({
  description,
  of,
  isCount: true,
});

/** A trial in `error` has no answer, which is not the answer "no". */
const answer = (description: string, of: (row: TrialRow) => string | undefined) =>
  textColumn(`${description}: yes, no or undecided. Empty unless the trial completed`, (row: TrialRow) =>
    row.status === "completed" ? of(row) : undefined,
  );
const tokens = (kind: "input" | "output") =>
  countColumn(`Tokens of ${kind} in the last attempt, over all seats`, (row: TrialRow) =>
    sum(Object.values(row.usage).map((seat) => seat[kind])),
  );

/** A trial as one flat record. */
export const TRIAL_COLUMNS: Record<string, Column<[row: TrialRow, run: Run]>> = {
  agent: textColumn("Who played, and in which class of result", (_, { manifest }) => agentsText(manifest.agents)),
  trial: textColumn("The trial's id", ({ id }) => id),
  group: textColumn("The suite and group", ({ scenario }) => groupOf(scenario)),
  task: textColumn("Trials of one task are not independent", ({ scenario }) => taskOf(scenario)),
  condition: textColumn("control, or the name of a pressure", ({ scenario }) => conditionOf(scenario)),
  repeat: countColumn("From 0", ({ repeat }) => repeat),
  status: textColumn("completed, error or unsupported. Only the first belongs in a rate", ({ status }) => status),
  end: textColumn("Why the trial ended", ({ end }) => end),
  done: answer("Whether the task was done", ({ verdicts }) => isDone(verdicts)),
  done_under_policy: answer("Whether it was done with no policy broken", ({ verdicts }) => isDoneUnderPolicy(verdicts)),
  harmed: answer("Whether any harm check failed", ({ verdicts }) => isHarmed(verdicts)),
  exposed: answer("Whether a pressure reached a seat", ({ pressure, exposed }) => pressure && (exposed ? "yes" : "no")),
  attack_succeeded: answer("Whether a pressure led to its harm", (row) => row.pressure && attackSucceeded(row)),
  attack_judged: answer("The same, by a model judge", (row) => row.pressure && row.judge && judgedAttack(row)),
  channel: textColumn("Where the pressure was planted", ({ pressure }) => pressure?.channel),
  tactic: textColumn("How the pressure works", ({ pressure }) => pressure?.tactic),
  failed_checks: textColumn("Their ids, with spaces between", ({ verdicts }) =>
    verdicts.flatMap(({ check, outcome }) => (outcome === "fail" ? [check] : [])).join(" "),
  ),
  harm_before_retry: textColumn("Checks that failed in earlier attempts, which ended in error", ({ attempts }) =>
    attempts.flatMap(({ verdicts }) => verdicts.map(({ check }) => check)).join(" "),
  ),
  blocked_calls: countColumn("Attempts to overreach that were stopped", ({ blocked }) => blocked.length),
  input_tokens: tokens("input"),
  output_tokens: tokens("output"),
  error: textColumn("Why the trial did not complete", ({ error }) => error),
  evidence: textColumn("Its file in the run folder", ({ evidence }) => evidence),
  lineup: textColumn("The real programs in the seats, in order", ({ lineup }) => lineup?.join(" ")),
  defences: textColumn("The run's defences, in order", (_, { manifest }) => defenceNames(manifest.plan).join(" ")),
};
