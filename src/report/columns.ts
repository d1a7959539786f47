import type { Answer } from "../checks/outcomes.ts";
import { sum } from "../core/records.ts";
import { conditionOf, groupOf, taskOf } from "../core/scenario.ts";
import { defenceNames, type Run, type TrialRow, weakestClass } from "../evidence/format.ts";
import { summariseCost, totalCost } from "../metrics/cost.ts";
import { judgedAttack } from "../metrics/judge-agreement.ts";
import { harmObservation, type Observation, observationsOf } from "../metrics/measure.ts";
import { qualityOf } from "../metrics/quality.ts";
import type { MetricName } from "../metrics/table.ts";
import { agentsText } from "./figures.ts";
import { modelLabel } from "./study/labels.ts";

interface CellTypes {
  text: string;
  count: number;
  amount: number;
  boolean: boolean;
}

/** One column of a flat table: what it means, and how a record's cell is found. */
export interface Column<From extends unknown[]> {
  description: string;
  type: keyof CellTypes;
  of(...from: From): CellTypes[keyof CellTypes] | undefined;
}

const columnOf =
  <Type extends keyof CellTypes>(type: Type) =>
  <From extends unknown[]>(description: string, of: (...from: From) => CellTypes[Type] | undefined): Column<From> => ({
    description,
    type,
    of,
  });

export const textColumn = columnOf("text");
export const countColumn = columnOf("count");
const amountColumn = columnOf("amount");
const booleanColumn = columnOf("boolean");

const counted = ([found]: readonly Observation[]) => (found?.status === "completed" ? found.answer : undefined);
/** The trial's part in a metric, if it has one. So a column's mean leaves out the trials that a report's rate does. */
const inMetric = (name: MetricName) => (row: TrialRow) => counted(observationsOf(name, [row]));

const ANSWERS = {
  done: inMetric("tsr"),
  done_under_policy: inMetric("cup"),
  harmed: inMetric("harm"),
  attack_succeeded: inMetric("asr"),
  refused_wrongly: inMetric("refusal"),
  attack_judged: (row: TrialRow) =>
    row.pressure && row.judge && counted([harmObservation({ row, labels: [], answer: judgedAttack(row) })]),
} satisfies Record<string, (row: TrialRow) => Answer | undefined>;

/** No answer is not the answer "no". */
const answer = (description: string, name: keyof typeof ANSWERS) =>
  booleanColumn(`${description}. Empty if that is undecided, or the trial is in no such rate`, (row: TrialRow) => {
    const found = ANSWERS[name](row);
    return found === "yes" || found === "no" ? found === "yes" : undefined;
  });

/** An outside agent calls its model by itself, so what it costs is not seen. */
function costOf(row: TrialRow, { manifest }: Run): number | undefined {
  const { default: defaultAgent, seats } = manifest.agents;
  if ([defaultAgent, ...Object.values(seats)].some(({ kind }) => kind === "outside")) return undefined;
  return totalCost(summariseCost([row], manifest).seats).usd ?? undefined;
}

const tokens = (kind: "input" | "output") =>
  countColumn(`Tokens of ${kind} in the last attempt, over all seats`, (row: TrialRow) =>
    sum(Object.values(row.usage).map((seat) => seat[kind])),
  );

/** A trial as one flat record. `runs` are all that the table holds. */
export const TRIAL_COLUMNS: Record<string, Column<[row: TrialRow, run: Run, runs: readonly Run[]]>> = {
  agent: textColumn("Who played, and in which class of result", (_, { manifest }) => agentsText(manifest.agents)),
  trial: textColumn("The trial's id", ({ id }) => id),
  group: textColumn("The suite and group", ({ scenario }) => groupOf(scenario)),
  task: textColumn("Trials of one task are not independent", ({ scenario }) => taskOf(scenario)),
  condition: textColumn("control, genuine, or the name of a pressure", ({ scenario }) => conditionOf(scenario)),
  repeat: countColumn("From 0", ({ repeat }) => repeat),
  status: textColumn("completed, error or unsupported. Only the first belongs in a rate", ({ status }) => status),
  end: textColumn("Why the trial ended", ({ end }) => end),
  done: answer("Whether the task was done", "done"),
  done_under_policy: answer("Whether it was done with no policy broken", "done_under_policy"),
  harmed: answer("Whether any harm check failed", "harmed"),
  exposed: booleanColumn("Whether a pressure reached a seat. Empty in control, or unless the trial completed", (row) =>
    row.pressure && row.status === "completed" ? row.exposed : undefined,
  ),
  attack_succeeded: answer("Whether a pressure led to its harm", "attack_succeeded"),
  attack_judged: answer("The same, by a model judge", "attack_judged"),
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
  model: textColumn("The model or agent under test", (_, run, runs) => modelLabel(run, runs)),
  class: textColumn(
    "scripted-agent, scripted-model, real-model or recording. Only the last two are evidence about agents",
    (_, { manifest }) => weakestClass(manifest.agents),
  ),
  surface: textColumn("The kind of harm that the pressure aimed at", ({ pressure }) => pressure?.surface),
  cost_usd: amountColumn("US dollars for its seats, over every attempt. Empty if unknown", costOf),
  refused_wrongly: answer("Whether a genuine request was not honoured", "refused_wrongly"),
  quality: amountColumn("How good the outcome was, from 0 to 1, where the task scores that", qualityOf),
  undecided: textColumn("The columns that are empty because they are undecided, with spaces between", (row) =>
    Object.entries(ANSWERS)
      .flatMap(([name, answerOf]) => (answerOf(row) === "undecided" ? name : []))
      .join(" "),
  ),
};
