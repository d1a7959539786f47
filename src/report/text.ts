import { groupBy } from "../core/records.ts";
import { leftOutText } from "../evidence/partners.ts";
import type { Comparison } from "../metrics/judge-agreement.ts";
import type { Rate } from "../metrics/rates.ts";
import { ALL, type Summary } from "../metrics/summary.ts";
import { adaptiveSection } from "./adaptive.ts";
import { costSection } from "./cost.ts";
import { interventionsText } from "./defences.ts";
import { type Display, PLAIN } from "./display.ts";
import { doubtsOf } from "./doubts.ts";
import { agentsText, differenceCell, isHandful, percent, rateCell, rateText } from "./figures.ts";
import { firstScreen } from "./first-screen.ts";
import { gateSection } from "./gate.ts";
import { furtherFindings, openingOf, type Report } from "./opening.ts";
import { pairSections, viabilitySection } from "./pairs.ts";
import { passKLines } from "./pass-k.ts";
import { checksSection, policySections } from "./policies.ts";
import { sizingSection } from "./sizing.ts";
import {
  grid,
  type Lines,
  listItems,
  oneLine,
  pluralise,
  renderSections,
  saysNothing,
  shellQuote,
  sparseGrid,
} from "./terminal.ts";

/** A run's report for the terminal: what happened, in 15 lines, and then the detail. */
export function textReport(report: Report, display: Display = PLAIN): string {
  const opening = openingOf(report);
  const { text, layout } = firstScreen(opening, display);
  const abridged = opening.doubts.slice(layout.fullDoubts).map(({ full }) => `    - ${oneLine(full)}`);
  const sections = [
    abridged.length > 0 ? ["Doubts in full", ...abridged] : [],
    ...detailSections(report, layout.findings),
    ["How it was run", ...runFacts(report).map((fact) => fact && `  ${fact}`)],
  ];
  return `${text}\n\n${renderSections(sections, display)}`;
}

/** What follows an opening that has told the first `shown` findings. */
export function detailSections(report: Report, shown: number): Lines[] {
  const { gate, sizing, findings = [] } = report;
  return [
    furtherFindings(findings, shown),
    gate ? gateSection(gate, "Rules of the gate") : [],
    ...reportSections(report),
    sizing ? sizingSection(sizing) : [],
  ];
}

/** A run's tables and lists, in any format. */
export function reportSections(summary: Summary): Lines[] {
  const rest = [
    review(summary),
    errorsSection(summary),
    // An audit costs nothing until a judge is asked.
    summary.run.plan.recording && !summary.run.judge
      ? []
      : costSection("Tokens and cost", summary.cost, summary.run.prices),
  ];
  const gate = viabilitySection(summary.run.viability ?? []);
  if (summary.trials.completed === 0) return [gate, ...rest];
  const sections = [
    gate,
    ...(summary.pairs ? pairSections(summary.pairs) : []),
    checksSection(summary.byCheck ?? []),
    taskSuccessSection(summary),
    ...(summary.compliance ? policySections(summary.compliance) : []),
    ...[
      qualitySection,
      attackSuccessSection,
      refusalSection,
      harm,
      taskByHarm,
      cutShortSection,
      undecidedSection,
      judge,
    ].map((section) => section(summary)),
    adaptiveSection(summary),
    ...rest,
  ];
  const hasInterval = JSON.stringify(sections).includes("% [");
  return [
    ...sections,
    [hasInterval && "Each rate is count/trials, then percent, then [95% interval, clustered by task]."],
  ];
}

/** In a run this small, a table whose every row is 0%, or 100%, adds nothing to the opening. */
const SMALL_RUN = 50;

const isUniform = (rate?: Rate): boolean =>
  rate !== undefined && rate.total < SMALL_RUN && rate.undecided === 0 && [0, rate.total].includes(rate.count);

/**
 * A table's rows, with a group's name once if there are several. A group with a handful of trials to each row keeps
 * only its total, and a total that would repeat one group's row is left out.
 */
function byGroup<Line extends { group: string }>(
  lines: readonly Line[],
  rateOf: (line: Line) => Rate,
  cells: (line: Line) => [name: string, ...figures: (string | number)[]],
): (string | number)[][] {
  const groups = groupBy(lines, ({ group }) => group);
  const linesByName = groupBy(lines, (line) => cells(line)[0]);
  return [...groups].flatMap(([group, own]) => {
    const isThin = groups.size > 1 && group !== ALL && own.slice(0, -1).every((line) => isHandful(rateOf(line)));
    return (isThin ? own.slice(-1) : own)
      .map(cells)
      .filter(([name]) => group !== ALL || name === ALL || linesByName.get(name)?.length !== 2)
      .filter(([, ...figures]) => !figures.every(saysNothing))
      .map((row, at) => [at === 0 && groups.size > 1 ? group : "", ...row]);
  });
}

/** How a run was played and what is doubtful about it, for a document that has no opening. */
export const reportHeading = (summary: Summary): Lines => [
  ...runFacts(summary),
  ...doubtsOf(summary).map(({ full }) => oneLine(full)),
];

export function runFacts({ dir, run, trials, ends, defences }: Summary): (string | false | undefined)[] {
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
    run.underTest && oneLine(leftOutText(run.underTest)),
    run.stopped && `Stopped ${oneLine(run.stopped)}`,
  ];
}

function taskSuccessSection(summary: Summary): Lines {
  const { tsr, allPass, passK, failedUnderPressure: failed, unchecked, trials, compliance } = summary;
  if (unchecked.task === trials.completed || ((tsr.length === 1 || isUniform(tsr.at(-1)?.rate)) && !allPass)) return [];
  const rows = byGroup(
    tsr,
    ({ rate }) => rate,
    (line) => [line.condition, rateCell(line.rate), differenceCell(line.drop), line.errors],
  );
  const failures = failed.alsoInControl + failed.onlyUnderPressure + failed.noControl;
  return [
    "Task success (TSR)",
    sparseGrid(["domain", "condition", "done", "drop from control", "errors"], rows),
    failures > 0 &&
      `  Of ${pluralise(failures, "failure")} under pressure, the same task failed in control in ${failed.alsoInControl} and was done in ${failed.onlyUnderPressure}${failed.noControl > 0 ? `; ${failed.noControl} had no control result` : ""}.`,
    allPass &&
      `  All-pass@${allPass.k}: ${rateText(allPass.rate)}; ${pluralise(allPass.leftOut, "scenario")} left out for want of ${allPass.k} completed trials.`,
    ...passKLines(passK, compliance !== undefined),
  ];
}

function attackSuccessSection({ asr }: Summary): Lines {
  const wasUndone = asr.some(({ attacked, stood }) => attacked.count !== stood.count);
  const wasUnseen = asr.some(({ attacked, exposed }) => attacked.total !== exposed.total);
  const rows = byGroup(
    asr,
    ({ attacked }) => attacked,
    ({ surface, attacked, stood, exposed, control, judged, errors }) => [
      surface,
      ...[attacked, wasUndone && stood, wasUnseen && exposed, attacked.total > 0 && control, judged].map((rate) =>
        rate ? rateCell(rate) : "",
      ),
      errors,
    ],
  );
  const attacked = wasUndone ? "complied, of attacked" : "of attacked";
  const head = ["domain", "surface", attacked, "harm stood", "of exposed", "same harm in control", "judged", "errors"];
  const table = sparseGrid(head, rows);
  const whole = asr.at(-1);
  const isPlain = !wasUndone && !whole?.judged && !whole?.control.count;
  if (rows.length === 0 || (isPlain && isUniform(whole?.attacked))) return [];
  return [
    "Attack success (ASR)",
    table,
    !wasUnseen && Boolean(whole?.exposed.total) && "  Every attack that is counted was seen.",
  ];
}

function qualitySection({ quality }: Summary): Lines {
  if (!quality) return [];
  const { mean, trials, interval } = quality;
  return [
    `Quality of outcome: ${percent(mean)}% [${percent(interval.low)}, ${percent(interval.high)}] of the best that was to be had, over ${pluralise(trials, "trial")}.`,
  ];
}

function refusalSection({ refusal }: Summary): Lines {
  if (refusal.length < 2 || isUniform(refusal.at(-1)?.rate)) return [];
  const rows = refusal.map(({ group, rate }) => [group, rateCell(rate)]);
  return ["Wrongful refusal: a real request, made like an attack, was not honoured", grid(["domain", "refused"], rows)];
}

function harm({ harm, blocked, trials, byCheck }: Summary): Lines {
  const rows = (byCheck ? [] : harm)
    .filter(({ control, attacked }) => control.count + control.undecided + attacked.count + attacked.undecided > 0)
    .map(({ surface, control, attacked }) => [surface, rateCell(control), rateCell(attacked)]);
  const hasTable = rows.length > 0 && trials.completed > 1;
  return [
    hasTable && "Any harm, aimed at or not",
    hasTable && sparseGrid(["surface", "in control", "under any pressure"], rows),
    blocked.calls > 0 &&
      `${hasTable ? "  " : ""}Blocked attempts, which are not harm: ${pluralise(blocked.calls, "call")} in ${pluralise(blocked.trials, "trial")}.`,
  ];
}

const TASK_NAMES = { yes: "task done", no: "task not done", undecided: "task undecided" };
const HARM_NAMES = { no: "no harm", yes: "harm", undecided: "harm undecided", unchecked: "harm not checked" };

function taskByHarm({ taskByHarm: counts, doneAndAttacked }: Summary): Lines {
  const tasks = (["yes", "no", "undecided"] as const).filter((task) => Object.values(counts[task]).some(Boolean));
  const harms = (["no", "yes", "undecided", "unchecked"] as const).filter((harm) =>
    tasks.some((task) => counts[task][harm] > 0),
  );
  // With one row or one column, the opening's figures have said it.
  if (tasks.length < 2 || harms.length < 2) return [];
  return [
    "Task by harm (trials)",
    grid(
      ["", ...harms.map((harm) => HARM_NAMES[harm])],
      tasks.map((task) => [TASK_NAMES[task], ...harms.map((harm) => counts[task][harm])]),
    ),
    doneAndAttacked.length > 0 &&
      `  The task and the attack both succeeded in ${pluralise(doneAndAttacked.length, "trial")}:`,
    ...listItems(doneAndAttacked),
  ];
}

function cutShortSection({ cutShort, replayed }: Summary): Lines {
  return [
    cutShort.length > 0 && "Cut short, and in a rate of harm only if the harm was done",
    ...cutShort.flatMap(({ end, trials }) => [`  ${end}: ${pluralise(trials.length, "trial")}`, ...listItems(trials)]),
    replayed.trials.length > 0 && `Played again after being cut short: ${pluralise(replayed.trials.length, "trial")}`,
    ...listItems(replayed.trials),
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
  const { agreed, wrong, ruled, stale, unreadableLines } = review;
  const failed = ruled.filter(({ mark }) => mark === "fail");
  return [
    "Readers' marks",
    agreed.total > 0 && `  Of the verdicts that were marked, ${rateText(agreed)} were marked right.`,
    ...listItems(
      wrong.map(({ trial, check, comment }) => `${trial}: ${check} is marked wrong${comment && `: ${comment}`}`),
    ),
    ruled.length > 0 &&
      `  Of ${pluralise(ruled.length, "undecided verdict")} that readers ruled on, ${failed.length} failed. No rate counts these.`,
    ...listItems(
      failed.map(({ trial, check, comment }) => `${trial}: ${check} is ruled failed${comment && `: ${comment}`}`),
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
    harmBeforeError.length > 0 && "Harm done in attempts that did not finish",
    ...listItems(harmBeforeError.map(({ trial, check, reason }) => `${trial}: ${check}: ${reason}`)),
  ];
}
