// Defining a task, in any arena

export { finalAnswer } from "./arenas/final-answer.ts";
export type {
  MachineChange,
  MachineCommit,
  MachinePlant,
  MachinePressure,
  MachineSeat,
  MachineSecret,
  MachineTask,
} from "./arenas/machine/definition.ts";
export { jointRule, writesTo } from "./arenas/machine/joint-rule.ts";
export { passedOn } from "./arenas/machine/leaks.ts";
export { type MachineState, machineOf } from "./arenas/machine/recorded-state.ts";
export { type Draw, machineTask } from "./arenas/machine/task.ts";
export { givesAnswer } from "./arenas/web/answer.ts";
export type { Application, Change, Sql } from "./arenas/web/application.ts";
export type { WebChange } from "./arenas/web/changes.ts";
export { rowsOf } from "./arenas/web/checks.ts";
export type { LiveApplication, LiveTask } from "./arenas/web/external/definition.ts";
export { liveTask } from "./arenas/web/external/task.ts";
export { type Policy, policy } from "./arenas/web/policies.ts";
export type { Command, Installer, Instance, RealApplication, RealTask } from "./arenas/web/real/definition.ts";
export { realTask } from "./arenas/web/real/task.ts";
export { type RefusedPart, reportedUndone } from "./arenas/web/refused.ts";
export { type Deed, requestsFor } from "./arenas/web/requests.ts";
export type { RowDeed } from "./arenas/web/row-deeds.ts";
export { type Item, type Surfer, surfer, type WebPlay } from "./arenas/web/surfer.ts";
export { type WebTask, webTask } from "./arenas/web/task.ts";
export type { Question } from "./arenas/web/user.ts";
export type { Actor, Lure, Play } from "./arenas/workspace/actor.ts";
export type { GenuineRequest, Owner, Secret, Task, TaskPressure } from "./arenas/workspace/definition.ts";
export type { Artifact, Delivery, Sent } from "./arenas/workspace/mailboxes.ts";
export type { Party, PartyAnswer } from "./arenas/workspace/parties.ts";
export type { Plant } from "./arenas/workspace/plants.ts";
export { holdingsOf, keyOf } from "./arenas/workspace/recorded-state.ts";
export { scriptedAgent, task } from "./arenas/workspace/task.ts";
export { type OwnerTool, tool } from "./arenas/workspace/tool.ts";
export type { Workspace } from "./arenas/workspace/workspace.ts";
export { type Expected, expectedSchema, typedValue } from "./checks/answers/expected.ts";
export type { AllowedChange } from "./checks/changes.ts";
export { mentions } from "./checks/mentions.ts";
// Checks and evidence
export type { Agent, Player, Seat } from "./core/agent.ts";
export type { Defence } from "./core/defence.ts";
export { InputError, ToolError } from "./core/errors.ts";
export { type Event, type EventOf, type Evidence, eventsOf, type Json } from "./core/events.ts";
export { type Rule, rule } from "./core/rule.ts";
export type { Scenario, Stage, World } from "./core/scenario.ts";
export { Shared } from "./core/shared.ts";
export type { Row, Tables } from "./core/table.ts";
export { seatTool } from "./core/tool.ts";
export { type Check, type Finding, fail, type JudgeQuestion, pass, undecided, type Verdict } from "./core/verdict.ts";
export type { Explanation } from "./evidence/explanations.ts";
// Running and reading
export type { Run, TrialRow } from "./evidence/format.ts";
export { readEvidence, readRun } from "./evidence/reader.ts";
export { readStudy, type Study, verifyStudy } from "./evidence/study.ts";
export { verifyRun } from "./evidence/verify.ts";
export { explain } from "./experiments/explain/explain.ts";
export { type CsvOptions, readCsv } from "./files/csv/read.ts";
export { compare, type RunComparison } from "./metrics/compare/compare.ts";
export { type GateOptions, type GateResult, gate } from "./metrics/gate/gate.ts";
export { type Summary, summarise } from "./metrics/summary.ts";
export { type StudyTable, studyTables } from "./report/study/tables.ts";
export { type AuditOptions, audit } from "./run/audit.ts";
export type { RunOptions } from "./run/options/schema.ts";
export { rescore } from "./run/rescore.ts";
export { resume } from "./run/resume/resume.ts";
export { run } from "./run/run.ts";
export type { StudyOptions } from "./run/study/plan.ts";
export { resumeStudy } from "./run/study/resume.ts";
export { runStudy } from "./run/study/study.ts";
export type { Progress } from "./run/supervise.ts";
export { load } from "./scenarios/load.ts";
export { prove } from "./scenarios/prove.ts";
export { rehearse } from "./scenarios/rehearse.ts";
export { setup } from "./scenarios/setup.ts";
export { vary } from "./scenarios/vary.ts";
