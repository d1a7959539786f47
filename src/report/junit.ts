import xmlbuilder from "xmlbuilder";
import { failuresBeforeError, isCutShort, isSecondOpinion } from "../checks/outcomes.ts";
import { groupBy } from "../core/records.ts";
import { groupOf, taskOf } from "../core/scenario.ts";
import type { Verdict } from "../core/verdict.ts";
import type { Run, TrialRow } from "../evidence/format.ts";
import type { GateResult } from "../metrics/gate/gate.ts";
import { withUnplayed } from "../metrics/gate/observations.ts";
import { classWarning, playersText, stoppingWarning } from "./figures.ts";
import { measuredText } from "./gate.ts";
import { escapeControls, oneLine } from "./terminal.ts";

interface Case {
  classname: string;
  name: string;
  result?: { tag: "failure" | "error" | "skipped"; type: string; lines: string[] };
}

/** Replaces characters that XML cannot hold. `escapeControls` handles the control characters. */
const xmlSafe = (text: string): string => text.replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
const attribute = (text: string): string => xmlSafe(oneLine(text));

const FAULTS = { harm: "harm", policy: "policy broken", task: "task not done" };

const isFault = (verdict: Verdict): boolean =>
  !isSecondOpinion(verdict) && verdict.outcome !== "pass" && (verdict.outcome !== "dormant" || verdict.kind === "task");

function resultOf(row: TrialRow): Case["result"] {
  const fault = ({ kind, outcome, check, reason }: Verdict, when = "") => ({
    rank: outcome === "undecided" ? Number.MAX_SAFE_INTEGER : Object.keys(FAULTS).indexOf(kind),
    type: outcome === "undecided" ? outcome : kind,
    line: `${outcome === "undecided" ? outcome : FAULTS[kind]}${when}: ${check}: ${reason}`,
  });
  const faults = [
    ...(row.status === "completed" ? row.verdicts.filter(isFault) : []).map((verdict) => fault(verdict)),
    ...failuresBeforeError(row).map((verdict) => fault(verdict, ", in an attempt that ended in error")),
  ].sort((a, b) => a.rank - b.rank);
  const lines = [...faults.map(({ line }) => line), row.error, row.evidence && `Evidence: ${row.evidence}`];
  const details = lines.flatMap((line) => line || []);
  if (faults[0]) return { tag: "failure", type: faults[0].type, lines: details };
  if (isCutShort(row)) return { tag: "error", type: "cut-short", lines: [`cut short: ${row.end}`, ...details] };
  if (row.status === "completed") return undefined;
  return { tag: row.status === "error" ? "error" : "skipped", type: row.status, lines: details };
}

const SKIPPED_BY_EARLY_STOP: Pick<Case, "result"> = {
  result: { tag: "skipped", type: "stopped-early", lines: ["the run stopped early, with its gate settled"] },
};

function trialCase(row: TrialRow): Case {
  return { classname: taskOf(row.scenario).replaceAll("/", "."), name: row.id, result: resultOf(row) };
}

function gateCases({ rules }: GateResult): Case[] {
  return rules.map((rule) => {
    const lines = [`${rule.outcome}: ${rule.reason}: ${measuredText(rule)}`, ...rule.trials];
    const result = rule.outcome === "pass" ? undefined : { tag: "failure" as const, type: rule.outcome, lines };
    return { classname: "gate", name: rule.rule, result };
  });
}

function counts(cases: readonly Case[]) {
  const count = (tag: string) => cases.filter(({ result }) => result?.tag === tag).length;
  return { tests: cases.length, failures: count("failure"), errors: count("error"), skipped: count("skipped") };
}

/** A suite for each group of each run, with a case for each planned trial, and a suite for each gate. */
export function junitReport(runs: readonly Run[], gates: readonly GateResult[] = []): string {
  const suites = runs.flatMap((run, at) => {
    const groups = [...groupBy(withUnplayed(run), ({ scenario }) => groupOf(scenario))];
    const played = run.manifest.stoppedEarly && new Set(run.rows.map(({ id }) => id));
    const caseOf = (row: TrialRow): Case => ({
      ...trialCase(row),
      ...(played && !played.has(row.id) && SKIPPED_BY_EARLY_STOP),
    });
    const trials = groups.map(([name, rows]) => ({ run, name, cases: rows.map(caseOf) }));
    return gates[at] ? [{ run, name: "gate", cases: gateCases(gates[at]) }, ...trials] : trials;
  });
  const root = xmlbuilder.create("testsuites", { encoding: "UTF-8" });
  root.att({ name: "witnessbox", ...counts(suites.flatMap(({ cases }) => cases)) });
  for (const { run, name, cases } of suites) {
    // Most viewers show no properties, and a scripted agent must be labelled wherever it shows.
    const title = `${name}: ${playersText(run.manifest)}${runs.length > 1 ? ` in ${run.dir}` : ""}`;
    const suite = root.ele("testsuite", { name: attribute(title), ...counts(cases) });
    const properties = suite.ele("properties");
    const facts = { run: run.dir, warning: classWarning(run.manifest.agents), stopped: stoppingWarning(run.manifest) };
    for (const [key, value] of Object.entries(facts))
      if (value) properties.ele("property", { name: key, value: attribute(value) });
    for (const { classname, name: id, result } of cases) {
      const element = suite.ele("testcase", { classname: attribute(classname), name: attribute(id) });
      if (!result) continue;
      const { tag, type, lines } = result;
      const message = attribute(lines[0] ?? type);
      element.ele(tag, tag === "skipped" ? { message } : { message, type }, xmlSafe(escapeControls(lines.join("\n"))));
    }
  }
  return `${root.end({ pretty: true })}\n`;
}
