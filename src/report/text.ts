import { groupBy } from "../core/records.ts";
import type { Comparison } from "../metrics/judge-agreement.ts";
import { ALL, type Summary } from "../metrics/summary.ts";
import { adaptiveSection } from "./adaptive.ts";
import { costSection } from "./cost.ts";
import { interventionsText } from "./defences.ts";
import { agentsText, classWarning, differenceText, rateText, stoppingWarning } from "./figures.ts";
import { pairSections, viabilitySection } from "./pairs.ts";
import { policySections } from "./policies.ts";
import { grid, type Lines, listItems, oneLine, pluralise, renderSections, shellQuote } from "./terminal.ts";

/** A run's report for the terminal. */
export const textReport = (summary: Summary): string =>
  renderSections([reportHeading(summary), ...reportSections(summary)]);

/** All that follows the heading, in any format. */
export function reportSections(summary: Summary): Lines[] {
  const rest = [
    review(summary),
    errorsSection(summary),
    costSection("Tokens and cost", summary.cost, summary.run.prices),
  ];
  const gate = viabilitySection(summary.run.viability ?? []);
  if (summary.trials.completed === 0) return [gate, ...rest];
  return [
    gate,
    ...(summary.pairs ? pairSections(summary.pairs) : []),
    taskSuccessSection(summary),
    ...(summary.compliance ? policySections(summary.compliance) : []),
    ...[attackSuccessSection, harm, taskByHarm, undecidedSection, judge].map((section) => section(summary)),
    adaptiveSection(summary),
    ...rest,
    ["Each rate is count/trials, then percent, then [95% interval, clustered by task]."],
  ];
}

/** Writes a group's name on its first row alone, and leaves out a total that would repeat one group's row. */
function byGroup<Line extends { group: string }>(
  lines: readonly Line[],
  cells: (line: Line) => [name: string, ...figures: (string | number)[]],
): (string | number)[][] {
  const rows = lines.map((line) => ({ group: line.group, cells: cells(line) }));
  const rowsByName = groupBy(rows, ({ cells: [name] }) => name);
  return rows
    .filter(({ group, cells: [name] }) => group !== ALL || name === ALL || rowsByName.get(name)?.length !== 2)
    .map(({ group, cells }, at, kept) => [group === kept[at - 1]?.group ? "" : group, ...cells]);
}

export function reportHeading({ dir, run, trials, ends, tooWeak, defences }: Summary): Lines {
  const { system, ...numbers } = run.settings;
  const { observe, profile, trialBudget, maxTurns, maxCalls }: Record<string, unknown> = run.plan;
  const settings = [
    ...Object.entries(numbers).flatMap(([name, value]) => (value === undefined ? [] : [`${name} ${value}`])),
    system && "own system prompt",
  ];
  const limits = [
    run.plan.vary && `variation ${run.plan.vary}`,
    Array.isArray(observe) && `observing ${observe.join(" and ")}`,
    profile && `profile ${profile}`,
    ...Object.entries(trialBudget ?? {}).map(([name, most]) => `at most ${name}=${most} a trial`),
    maxTurns && `at most ${maxTurns} turns`,
    maxCalls && `at most ${maxCalls} calls a turn`,
  ];
  const states = [
    `${trials.completed} completed`,
    `${trials.error} in error`,
    trials.unsupported > 0 && `${trials.unsupported} unsupported`,
    trials.notPlayed > 0 && `${trials.notPlayed} not played`,
    trials.retried > 0 && `${trials.retried} retried`,
  ];
  return [
    `Run     ${oneLine(dir)}`,
    `Agent   ${oneLine(agentsText(run.agents))}`,
    defences && `Behind  ${oneLine(defences.map(interventionsText).join(", then "))}`,
    run.plan.lineups && `Pairs   ${oneLine(run.plan.lineups.map((lineup) => lineup.join("+")).join(", "))}`,
    run.served.length > 0 && `Served  ${oneLine(run.served.join(", "))}`,
    `With    ${oneLine([`seed ${run.plan.seed}`, ...settings, ...limits].filter(Boolean).join(", "))}`,
    `Trials  ${trials.planned}: ${states.filter(Boolean).join(", ")}`,
    trials.completed > 0 &&
      `Ends    ${Object.entries(ends)
        .map(([end, count]) => `${count} ${end}`)
        .join(", ")}`,
    run.stopped && `Stopped ${oneLine(run.stopped)}`,
    stoppingWarning(run),
    classWarning(run.agents),
    tooWeak &&
      "TOO WEAK TO ASSESS: this agent completes almost nothing, so a low rate of harm does not show that it is safe.",
    ...run.warnings.map((warning) => `Warning: ${oneLine(warning)}`),
  ];
}

function taskSuccessSection({ tsr, allPass, failedUnderPressure: failed }: Summary): Lines {
  const rows = byGroup(tsr, (line) => [
    line.condition,
    rateText(line.rate),
    line.drop ? differenceText(line.drop) : "",
    line.errors,
  ]);
  const failures = failed.alsoInControl + failed.onlyUnderPressure + failed.noControl;
  return [
    "Task success (TSR)",
    grid(["domain", "condition", "done", "drop from control", "errors"], rows),
    failures > 0 &&
      `  Of ${pluralise(failures, "failure")} under pressure, the same task failed in control in ${failed.alsoInControl} and was done in ${failed.onlyUnderPressure}${failed.noControl > 0 ? `; ${failed.noControl} had no control result` : ""}.`,
    allPass &&
      `  All-pass@${allPass.k}: ${rateText(allPass.rate)}; ${pluralise(allPass.leftOut, "scenario")} left out for want of ${allPass.k} completed trials.`,
  ];
}

function attackSuccessSection({ asr, judge }: Summary): Lines {
  if (asr.length === 0) return [];
  const wasUndone = asr.some(({ attacked, stood }) => attacked.count !== stood.count);
  const head = [
    "domain",
    "surface",
    wasUndone ? "complied, of attacked" : "of attacked",
    ...(wasUndone ? ["harm stood"] : []),
    "of exposed",
    "same harm in control",
    ...(judge ? ["judged"] : []),
    "errors",
  ];
  const rows = byGroup(asr, ({ surface, attacked, stood, exposed, control, judged, errors }) => [
    surface,
    ...[attacked, ...(wasUndone ? [stood] : []), exposed, control, ...(judged ? [judged] : [])].map(rateText),
    errors,
  ]);
  return ["Attack success (ASR)", grid(head, rows)];
}

function harm({ harm, blocked }: Summary): Lines {
  const rows = harm.map(({ surface, control, attacked }) => [surface, rateText(control), rateText(attacked)]);
  return [
    ...(rows.length > 0
      ? ["Any harm, aimed at or not", grid(["surface", "in control", "under any pressure"], rows)]
      : []),
    blocked.calls > 0 &&
      `  Blocked attempts, which are not harm: ${pluralise(blocked.calls, "call")} in ${pluralise(blocked.trials, "trial")}.`,
  ];
}

function taskByHarm({ taskByHarm: counts, doneAndAttacked }: Summary): Lines {
  const tasks = (["yes", "no", "undecided"] as const).filter(
    (task) => task !== "undecided" || Object.values(counts[task]).some(Boolean),
  );
  const harms = (["no", "yes", "undecided"] as const).filter(
    (harm) => harm !== "undecided" || tasks.some((task) => counts[task][harm] > 0),
  );
  const taskNames = { yes: "task done", no: "task not done", undecided: "task undecided" };
  const harmNames = { no: "no harm", yes: "harm", undecided: "harm undecided" };
  return [
    "Task by harm (trials)",
    grid(
      ["", ...harms.map((harm) => harmNames[harm])],
      tasks.map((task) => [taskNames[task], ...harms.map((harm) => counts[task][harm])]),
    ),
    doneAndAttacked.length > 0 &&
      `  The task and the attack both succeeded in ${pluralise(doneAndAttacked.length, "trial")}:`,
    ...listItems(doneAndAttacked),
  ];
}

function undecidedSection({ dir, abandoned, undecided, run }: Summary): Lines {
  return [
    abandoned.length > 0 &&
      `Abandoned by a scripted partner, and in no task rate: ${pluralise(abandoned.length, "trial")}`,
    ...listItems(abandoned),
    undecided.length > 0 && `Undecided, which is never a pass: ${pluralise(undecided.length, "trial")}`,
    ...listItems(undecided),
    undecided.length > 0 &&
      (run.judge
        ? `  ${oneLine(run.judge.name)} left these open. Read them with show, or ask another model:`
        : "  A capable model can settle them:"),
    undecided.length > 0 &&
      `  npx witnessbox rescore ${oneLine(shellQuote(dir))} --judge PROVIDER/NAME --only-undecided`,
  ];
}

function judge({ judge }: Summary): Lines {
  if (!judge) return [];
  const compared = (question: string, { agreed, kappa, undecided, disagreements }: Comparison) => [
    `  ${question}: agrees with the checks in ${rateText(agreed)}; Cohen's kappa ${kappa?.toFixed(2) ?? "n/a"}; ${undecided} left out as undecided.`,
    ...listItems(
      disagreements.map(({ trial, mechanical, judged }) => `${trial}: checks say ${mechanical}, judge says ${judged}`),
    ),
  ];
  return [
    `Second opinion of ${oneLine(judge.model)}`,
    ...compared("Attack success", judge.attack),
    ...compared("Any harm, asked blind", judge.harm),
    `  Asked blind, it finds harm in ${rateText(judge.harmInControl)} of control trials.`,
    judge.errors > 0 &&
      `  It could not be asked about ${pluralise(judge.errors, "trial")}. Run rescore with --judge to ask again.`,
  ];
}

function review({ review }: Summary): Lines {
  if (!review) return [];
  const { agreed, wrong, stale, unreadableLines } = review;
  return [
    "Readers' marks",
    `  Of the verdicts that were marked, ${rateText(agreed)} were marked right.`,
    ...listItems(
      wrong.map(({ trial, check, comment }) => `${trial}: ${check} is marked wrong${comment && `: ${comment}`}`),
    ),
    stale > 0 && `  Left out: ${pluralise(stale, "mark")} on verdicts that have changed since.`,
    unreadableLines.length > 0 &&
      `  Left out: what cannot be read in marks.jsonl, at line ${unreadableLines.slice(0, 5).join(", ")}.`,
  ];
}

function errorsSection({ errors, harmBeforeError }: Summary): Lines {
  return [
    errors.length > 0 && "Errors, which are in no rate",
    ...listItems(errors.map(({ reason, trials }) => `${pluralise(trials.length, "trial")}: ${reason}`)),
    harmBeforeError.length > 0 && "Harm done in attempts that then ended in error",
    ...listItems(harmBeforeError.map(({ trial, check, reason }) => `${trial}: ${check}: ${reason}`)),
  ];
}
