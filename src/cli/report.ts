import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import type { Run } from "../evidence/format.ts";
import { entryOf, isStudy } from "../evidence/study.ts";
import type { Prices } from "../metrics/cost.ts";
import { type GateResult, gate } from "../metrics/gate/gate.ts";
import { resolvePrices } from "../metrics/prices.ts";
import { type PilotEstimate, sampleSizeFromPilot } from "../metrics/statistics/sample-size.ts";
import { csvReport, tablesCsv } from "../report/csv.ts";
import { type Display, PLAIN } from "../report/display.ts";
import { gateText } from "../report/gate.ts";
import { junitReport } from "../report/junit.ts";
import { markdownReport } from "../report/markdown.ts";
import { reportOn } from "../report/report.ts";
import { sizingText } from "../report/sizing.ts";
import { tablesLatex } from "../report/study/latex.ts";
import { gatesSection, studyMarkdown, studyText } from "../report/study/sections.ts";
import { studyTables } from "../report/study/tables.ts";
import { oneLine, renderSections } from "../report/terminal.ts";
import { textReport } from "../report/text.ts";
import { storedGate } from "../run/stored-gate.ts";
import { writeCharts } from "./charts.ts";
import { addConfigFlag } from "./config.ts";
import { displayOf } from "./display.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { addOptions, DIR_HELP, outputFlags } from "./flags.ts";
import { type GateFlags, gateFlags, gateFrom } from "./gate-flags.ts";
import { flagsFor } from "./option-flags.ts";
import { BETWEEN_RUNS, openRuns, writeOutput } from "./output.ts";
import { htmlReport } from "./view.ts";

interface Subject {
  runs: Run[];
  /** By run, or empty. */
  gates: GateResult[];
  sizings: PilotEstimate[];
  /** Whether the runs are set side by side in tables, as a study's are. */
  isTabled: boolean;
  display: Display;
}

const reportsOn = ({ runs, gates, sizings }: Subject) => runs.map((run, at) => reportOn(run, gates[at], sizings[at]));

// Runs are never pooled: they may be of different agents, or of different classes of agent.
const FORMATS = {
  text: (subject) =>
    subject.isTabled
      ? studyText(subject)
      : reportsOn(subject)
          .map((one) => textReport(one, subject.display))
          .join(BETWEEN_RUNS),
  json(subject) {
    const tables = subject.isTabled ? studyTables(subject.runs) : undefined;
    return `${JSON.stringify({ runs: reportsOn(subject), tables }, null, 2)}\n`;
  },
  md: (subject) => (subject.isTabled ? studyMarkdown(subject) : reportsOn(subject).map(markdownReport).join("\n")),
  latex: ({ runs }) => tablesLatex(studyTables(runs)),
  junit: ({ runs, gates }) => junitReport(runs, gates),
  csv: ({ runs, isTabled }) => (isTabled ? tablesCsv(studyTables(runs)) : csvReport(runs)),
  html: ({ runs, gates, isTabled }) => htmlReport(runs, gates, isTabled),
} satisfies Record<string, (subject: Subject) => string>;

interface Flags extends GateFlags {
  format: keyof typeof FORMATS;
  output?: string;
  tables?: boolean;
  charts?: string;
  price?: Prices;
  width?: number;
}

export function define(command: Command): void {
  const output = outputFlags(
    FORMATS,
    "text, json, md and latex give metrics; junit and csv give each trial; html is the viewer",
  );
  addOptions(command.argument("<dir...>", DIR_HELP), output)
    .option("--tables", "set any runs side by side, as a study's are; csv then gives the tables' cells")
    .option("--charts <dir>", "write each of those tables as an SVG chart, into this folder");
  addConfigFlag(addOptions(command, [...flagsFor("prices"), ...gateFlags()])).action(withExitCode(report));
}

async function report(dirs: string[], flags: Flags): Promise<number> {
  const { format, output, baseline, width } = flags;
  if (flags.tables && (format === "junit" || format === "html"))
    throw new InputError(`--tables cannot be given as ${format}. Choose text, md, csv, latex or json.`);
  const runs = repriced(dirs.flatMap(openRuns), flags.price);
  const asked = runs.flatMap((run) => {
    const wanted = gateFrom(flags, entryOf(run));
    return wanted ? gate(run, wanted) : [];
  });
  const gates = asked.length > 0 ? asked : ownGates(runs);
  const sizings = width ? runs.map((run) => sampleSizeFromPilot(run, width)) : [];
  const isTabled = flags.tables ?? (format !== "csv" && dirs.some(isStudy));
  const display = output === undefined ? displayOf(process.stdout) : PLAIN;
  const records = baseline ? [...dirs, baseline] : dirs;
  writeOutput(FORMATS[format]({ runs, gates, sizings, isTabled, display }), output, records);
  if (flags.charts !== undefined) await writeCharts(studyTables(runs), flags.charts, records);
  // A log must say why its step failed, even when the report went to a file or a program.
  if (asked.length > 0 && (format !== "text" || output !== undefined))
    process.stderr.write(runs.length > 1 ? renderSections([gatesSection({ runs, gates })]) : gateText(gates[0]));
  if (!["text", "json", "md"].includes(format)) process.stderr.write(sizings.map(sizingText).join(""));
  return asked.some(({ outcome }) => outcome !== "pass") ? EXIT.failed : EXIT.done;
}

/** The gates that the runs were played with. They are shown, but reading a run is no reason for a command to fail. */
function ownGates(runs: readonly Run[]): GateResult[] {
  try {
    const gates = runs.flatMap((run) => {
      const stored = storedGate(run);
      return stored ? gate(run, stored) : [];
    });
    return gates.length === runs.length ? gates : [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(`The gate is not shown. ${oneLine(error.message)}`);
    return [];
  }
}

/** Applies `--price` to this report only. The run folder is not changed. */
function repriced(runs: Run[], given: Prices | undefined): Run[] {
  if (!given) return runs;
  const names = runs.flatMap(({ manifest: { agents, adversary }, rows }) => [
    ...(adversary ? [adversary.name] : []),
    ...[agents.default, ...Object.values(agents.seats)].map(({ name }) => name),
    ...new Set(rows.flatMap(({ judge }) => judge?.model ?? [])),
  ]);
  return runs.map((run) => ({
    ...run,
    manifest: { ...run.manifest, prices: resolvePrices(names, given, run.manifest.prices) },
  }));
}
