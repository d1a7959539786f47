import { basename, dirname } from "node:path";
import { plannedCount, type Run } from "../../evidence/format.ts";
import { summariseCost, totalUsd } from "../../metrics/cost.ts";
import type { GateResult } from "../../metrics/gate/gate.ts";
import { completedOnly, errorsIn } from "../../metrics/rates.ts";
import type { PilotEstimate } from "../../metrics/statistics/sample-size.ts";
import { money } from "../cost.ts";
import { findingText } from "../findings.ts";
import { measuredText } from "../gate.ts";
import { markdown } from "../markdown.ts";
import { showCommand, trialsText } from "../opening.ts";
import { findingsIn } from "../report.ts";
import { sizingSection } from "../sizing.ts";
import { grid, type Lines, oneLine, pluralise, renderSections } from "../terminal.ts";
import { cellText } from "./cells.ts";
import { caveatLines, headingOf, LEGEND, partsOf } from "./layout.ts";
import { runLabel, type StudyTable, studyTables } from "./tables.ts";

const SCREEN = { columns: 4 };

/** Runs to set side by side. `gates` and `sizings` are by run, where they were asked for. */
export interface StudyReport {
  runs: readonly Run[];
  gates?: readonly (GateResult | undefined)[];
  sizings?: readonly PilotEstimate[];
}

export const studyText = (report: StudyReport): string =>
  renderSections([studyHeading(report), findingsSection(report), ...studySections(report, SCREEN)]);

export const studyMarkdown = (report: StudyReport): string =>
  markdown("Witnessbox study", studyHeading(report), [findingsSection(report), ...studySections(report)]);

function studyHeading({ runs, gates = [] }: StudyReport): Lines {
  const outcomes = gates.flatMap((gate) => gate?.outcome ?? []);
  const notPassed = outcomes.filter((outcome) => outcome !== "pass").length;
  const costs = runs.map(({ rows, manifest }) => summariseCost(rows, manifest));
  const doubts = runs.flatMap(({ manifest }) => [
    ...(manifest.agents.label ? [`Label    ${manifest.agents.label}`] : []),
    ...(manifest.stopped ? [`Stopped  ${manifest.stopped}`] : []),
    ...manifest.warnings.map((warning) => `Warning: ${warning}`),
  ]);
  return [
    outcomes.length > 0 &&
      `Gate     ${notPassed > 0 ? `NOT PASSED by ${notPassed}` : `PASSED by ${outcomes.length}`} of ${pluralise(runs.length, "run")}`,
    `Runs     ${runs.length}${parentOf(runs) ? `, in ${oneLine(parentOf(runs) ?? "")}` : ""}`,
    `Cost     ${money(totalUsd(costs))}`,
    ...[...new Set(doubts)].map(oneLine),
  ];
}

/** The worst thing that each run did. Runs are never pooled, so each is told by itself. */
function findingsSection({ runs, gates = [] }: StudyReport): Lines {
  const found = runs.map((run, at) => ({ run, findings: findingsIn(run, gates[at], 1).findings }));
  const items = found.flatMap(({ run, findings: [worst, ...others] }) => {
    if (!worst) return [];
    const isScripted = run.manifest.agents.default.class.startsWith("scripted");
    const more = others.length > 0 ? ` Its report has ${pluralise(others.length, "more finding")}.` : "";
    const who = `${runLabel(run, runs)}${isScripted ? " (scripted)" : ""}`;
    return `    - ${oneLine(`${who}: ${findingText(worst)} In ${trialsText(worst)}.${more}`)}`;
  });
  const first = found.find(({ findings }) => findings[0]?.kind === "harm") ?? found.find(({ findings }) => findings[0]);
  const trial = first?.findings[0]?.trial;
  if (!first || !trial) return [];
  return [
    "The worst finding of each run that has one",
    ...items,
    `  See it: ${oneLine(showCommand(first.run.dir, trial))}`,
  ];
}

/** The folder that holds all the runs, if one does. */
function parentOf(runs: readonly Run[]): string | undefined {
  const [parent, ...others] = new Set(runs.map(({ dir }) => dirname(dir)));
  return others.length === 0 && parent !== "." ? parent : undefined;
}

export function studySections({ runs, gates = [], sizings = [] }: StudyReport, most?: typeof SCREEN): Lines[] {
  const ofRun = (run: Run, [title, ...lines]: Lines): Lines =>
    typeof title === "string" ? [`${title}, for ${oneLine(runLabel(run, runs))}`, ...lines] : [];
  return [
    runsSection(runs),
    gatesSection({ runs, gates }),
    ...studyTables(runs).flatMap((table) => tableSections(table, most)),
    ...runs.map((run, at) => ofRun(run, sizings[at] ? sizingSection(sizings[at]) : [])),
    [LEGEND],
  ];
}

function runsSection(runs: readonly Run[]): Lines {
  const rows = runs.map((run) => [
    runLabel(run, runs),
    `${completedOnly(run.rows).length} of ${plannedCount(run.manifest.plan)}`,
    errorsIn(run.rows),
    money(summariseCost(run.rows, run.manifest).usd),
    parentOf(runs) ? basename(run.dir) : run.dir,
  ]);
  const errors = runs.flatMap((run) => {
    const first = run.rows.find(({ status }) => status === "error");
    return first ? `  ${oneLine(`First error of ${runLabel(run, runs)}: ${first.error}`)}` : [];
  });
  return ["Runs", grid(["model", "completed", "errors", "cost", "folder"], rows), ...errors];
}

export function gatesSection({ runs, gates = [] }: StudyReport): Lines {
  const rules = runs.flatMap(
    (run, at) => gates[at]?.rules.map((rule) => ({ ...rule, label: runLabel(run, runs) })) ?? [],
  );
  if (rules.length === 0) return [];
  const rows = rules.map((one) => [one.label, one.rule, one.outcome, measuredText(one)]);
  const reasons = rules.flatMap(({ label, rule, outcome, reason, trials: [trial] }) =>
    outcome === "pass" ? [] : `${label}: ${rule}: ${reason}${trial ? `, as in ${trial}` : ""}.`,
  );
  const notes = new Set(gates.flatMap((gate) => gate?.notes ?? []));
  return [
    "Gate, for each run",
    grid(["model", "rule", "outcome", "measured"], rows),
    ...[...reasons, ...notes].map((line) => `  ${oneLine(line)}`),
  ];
}

function tableSections(table: StudyTable, most = { columns: table.columns.length }): Lines[] {
  const parts = partsOf(table, most);
  const notes = [table.measures, ...table.notes, ...caveatLines(table).map((line) => `* ${line}`)].map(
    (note) => `  ${oneLine(note)}`,
  );
  return parts.map(({ columns, rows }, at) => [
    at === 0 && oneLine(headingOf(table)),
    grid(
      ["model", ...columns],
      rows.map((row) => [row.caveats.length > 0 ? `${row.label} *` : row.label, ...row.cells.map(cellText)]),
    ),
    ...(at === parts.length - 1 ? notes : []),
  ]);
}
