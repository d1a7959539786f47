import { resolve } from "node:path";
import { scenarioFrom } from "../arenas/chat/recordings/reproduce.ts";
import { checksOn, readRules } from "../arenas/chat/recordings/rules.ts";
import { AGENT } from "../arenas/chat/seats.ts";
import { InputError } from "../core/errors.ts";
import type { Scenario } from "../core/scenario.ts";
import type { Check } from "../core/verdict.ts";
import type { Run } from "../evidence/format.ts";
import { findTrial, readEvidence } from "../evidence/reader.ts";

/** Scenarios that stand for recorded tasks. They can be scored, and not played. */
export function recordedScenarios(ids: readonly string[], checks: readonly Check[]): Scenario[] {
  const common = {
    arena: "chat",
    summary: "A recording",
    seats: [AGENT],
    checks,
    limits: { turns: 0, calls: 0 },
    scripted: {},
    twins: { altered: [] },
    open: () => Promise.reject(new InputError("A recording cannot be played.")),
  };
  return ids.map((id) => ({ ...common, id }));
}

/** The file of checks that an audit was given, as it is now. */
const rulesOfAudit = ({ dir, manifest }: Run) => readRules(resolve(dir, manifest.plan.files[0] ?? ""));

export function scenariosOfAudit(run: Run): Scenario[] {
  const { scenarios, recording } = run.manifest.plan;
  return recordedScenarios(scenarios, checksOn(rulesOfAudit(run), recording?.tools ?? {}));
}

/** The YAML of a chat scenario that plays a failed conversation of an audit again. */
export function scenarioOfFinding(run: Run, trial: string): string {
  if (!run.manifest.plan.recording)
    throw new InputError(`${run.dir} is no audit: its scenarios can be played as they are.`);
  const row = findTrial(run, trial);
  const name = `${row.scenario.split("/")[2]}${row.repeat > 0 ? `-${row.repeat}` : ""}`;
  return scenarioFrom(name, row.verdicts, readEvidence(run.dir, row), rulesOfAudit(run));
}
