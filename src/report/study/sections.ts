import { basename, dirname } from "node:path";
import { plannedCount, type Run } from "../../evidence/format.ts";
import { summariseCost, totalUsd } from "../../metrics/cost.ts";
import type { GateResult } from "../../metrics/gate/gate.ts";
import { completedOnly, errorsIn } from "../../metrics/rates.ts";
import type { PilotEstimate } from "../../metrics/statistics/sample-size.ts";
import { money } from "../cost.ts";
import { gateSection } from "../gate.ts";
import { markdown } from "../markdown.ts";
import { sizingSection } from "../sizing.ts";
import { grid, type Lines, oneLine, pluralise, renderSections } from "../terminal.ts";
import { cellText } from "./cells.ts";
import { headingOf, LEGEND, partsOf, rowHeading } from "./layout.ts";
import { runLabel, type StudyTable, studyTables } from "./tables.ts";

const SCREEN = { columns: 4 };

/** Runs to set side by side. `gates` and `sizings` are by run, where they were asked for. */
export interface StudyReport {
  runs: readonly Run[];
  gates?: readonly (GateResult | undefined)[];
  sizings?: readonly PilotEstimate[];
}

export const studyText = (report: StudyReport): string =>
  renderSections([studyHeading(report), ...studySections(report, SCREEN)]);

export const studyMarkdown = (report: StudyReport): string =>
  markdown("Witnessbox study", studyHeading(report), studySections(report));

function studyHeading({ runs, gates = [] }: StudyReport): Lines {
  const outcomes = gates.flatMap((gate) => gate?.outcome ?? []);
  const notPassed = outcomes.filter((outcome) => outcome !== "pass").length;
  const costs = runs.map(({ rows, manifest }) => summariseCost(rows, manifest));
  const doubts = runs.flatMap(({ manifest }) => [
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

/** The folder that holds all the runs, if one does. */
function parentOf(runs: readonly Run[]): string | undefined {
  const [parent, ...others] = new Set(runs.map(({ dir }) => dirname(dir)));
  return others.length === 0 && parent !== "." ? parent : undefined;
}

export function studySections({ runs, gates = [], sizings = [] }: StudyReport, most?: typeof SCREEN): Lines[] {
  const ofRun = (run: Run, [title, ...lines]: Lines): Lines =>
    typeof title === "string" ? [`${title}, for ${oneLine(runLabel(run, runs))}`, ...lines] : [];
  return [
    runsSection(runs, gates),
    ...runs.map((run, at) => ofRun(run, gates[at] && gates[at].outcome !== "pass" ? gateSection(gates[at]) : [])),
    ...studyTables(runs).map((table) => tableSection(table, most)),
    ...runs.map((run, at) => ofRun(run, sizings[at] ? sizingSection(sizings[at]) : [])),
    [LEGEND],
  ];
}

function runsSection(runs: readonly Run[], gates: NonNullable<StudyReport["gates"]>): Lines {
  const hasGate = gates.some(Boolean);
  const rows = runs.map((run, at) => [
    runLabel(run, runs),
    ...(hasGate ? [gates[at]?.outcome ?? ""] : []),
    `${completedOnly(run.rows).length} of ${plannedCount(run.manifest.plan)}`,
    errorsIn(run.rows),
    money(summariseCost(run.rows, run.manifest).usd),
    parentOf(runs) ? basename(run.dir) : run.dir,
  ]);
  return ["Runs", grid(["model", ...(hasGate ? ["gate"] : []), "completed", "errors", "cost", "folder"], rows)];
}

function tableSection(table: StudyTable, most = { columns: table.columns.length }): Lines {
  const grids = partsOf(table, most).map(({ columns, rows }) =>
    grid(
      ["model", ...columns],
      rows.map((row) => [rowHeading(row), ...row.cells.map(cellText)]),
    ),
  );
  return [oneLine(headingOf(table)), ...grids, ...[table.measures, ...table.notes].map((note) => `  ${oneLine(note)}`)];
}
