import { relative, resolve } from "node:path";
import type { Broken, Conversation } from "../arenas/chat/recordings/conversation.ts";
import { recordConversation } from "../arenas/chat/recordings/evidence.ts";
import { listFiles } from "../arenas/chat/recordings/files.ts";
import { openLinker } from "../arenas/chat/recordings/link.ts";
import { openMasker } from "../arenas/chat/recordings/mask.ts";
import { readRecordings } from "../arenas/chat/recordings/records.ts";
import { checksOn, type Layout, type Rules, readRules } from "../arenas/chat/recordings/rules.ts";
import { score } from "../checks/score.ts";
import { InputError, messageOf } from "../core/errors.ts";
import type { Evidence } from "../core/events.ts";
import { packageVersion } from "../core/installation.ts";
import { slugOf } from "../core/slug.ts";
import { FORMAT, type Manifest, type Run, type TrialRow, trialId } from "../evidence/format.ts";
import { openLog, sha256 } from "../evidence/log.ts";
import { readEvidence } from "../evidence/reader.ts";
import { rowInterner } from "../evidence/rows.ts";
import { evidencePath, RunWriter, seal } from "../evidence/writer.ts";
import { isRecord } from "../files/issues.ts";
import type { GateOptions } from "../metrics/gate/result.ts";
import { fingerprints } from "../scenarios/fingerprint.ts";
import { recordedScenarios } from "../scenarios/recorded.ts";
import { isDiskFault } from "./execute.ts";
import { gateRecord } from "./stored-gate.ts";
import type { SupervisionOptions } from "./supervise.ts";

/** What to audit, and by which rules. */
export interface AuditOptions extends SupervisionOptions {
  /** Files and folders of recordings. */
  files: readonly string[];
  /** The file of checks. */
  checks: string;
  /** A new folder for the run. */
  out: string;
  /** Kept with the run, so that `report` applies it. */
  gate?: GateOptions;
}

/** With more conversations to a task, they are traffic and not repeats, and pass^k would take long and say nothing. */
const MAX_REPEAT = 32;
const MAX_NAMES = 1000;
const MAX_WARNINGS = 20;

/** Checks recorded conversations against rules, into a run folder. Each conversation, or broken record, is a trial. */
export async function audit(options: AuditOptions): Promise<Run> {
  const { out: dir, signal, onProgress = () => {} } = options;
  const rules = readRules(options.checks);
  const { files, leftOut } = listFiles(options.files);
  const writer = new RunWriter(dir, manifestOf(options, rules, openTally(), []));
  try {
    const tally = openTally();
    const mask = openMasker(rules.masks);
    const share = rowInterner();
    let rows: TrialRow[] = [];
    let broken = 0;
    for await (const found of conversationsIn(files, rules.layout, mask.text)) {
      if (rows.length % 100 === 99) {
        onProgress({ type: "status", text: `Read: ${(rows.length + 1).toLocaleString("en")} conversations` });
        await new Promise(setImmediate);
        signal?.throwIfAborted();
      }
      if ("problem" in found && broken++ < MAX_WARNINGS)
        onProgress({ type: "warning", text: `${found.source}: ${found.problem}.` });
      rows.push(share(recordTrial("problem" in found ? found : mask.conversation(found), rules, tally, writer)));
    }
    signal?.throwIfAborted();
    if (broken === rows.length)
      throw new InputError(
        `No conversation could be read. ${rows[0]?.error ?? "The files have no messages, and no spans of a model"}.`,
      );

    const checks = checksOn(rules, tally.tools());
    if (checks.some((check, at) => check !== rules.checks[at]))
      rows = rows.map((row) => share({ ...row, ...score(checks, readEvidence(dir, row)) }));
    const warnings = leftOut[0]
      ? [`Files that were not read: ${leftOut.length}, such as ${mask.text(leftOut[0])}.`]
      : [];
    return seal({ dir, manifest: manifestOf(options, rules, tally, warnings), rows });
  } catch (error) {
    // Half an audit would pass for a whole one, and it costs nothing to make again.
    writer.discard();
    throw isDiskFault(error) ? new InputError(`Cannot write to ${dir}: ${messageOf(error)}. Make room.`) : error;
  } finally {
    writer.release();
  }
}

/** Whole conversations come as they are read. Those that are in pieces come once every file has been. */
async function* conversationsIn(
  files: readonly string[],
  layout: Layout,
  nameOf: (file: string) => string,
): AsyncGenerator<Conversation | Broken> {
  const linker = openLinker();
  try {
    for (const file of files) {
      for await (const found of readRecordings(file, nameOf(file), layout)) {
        if ("kind" in found) linker.add(found);
        else yield found;
      }
    }
    yield* linker.conversations();
  } finally {
    linker.close();
  }
}

function recordTrial(found: Conversation | Broken, { checks }: Rules, tally: Tally, writer: RunWriter): TrialRow {
  const conversation = "problem" in found ? undefined : found;
  const { scenario, repeat } = tally.place(
    conversation?.task ?? conversation?.id,
    conversation ? "conversation" : "broken",
  );
  const why = "problem" in found ? found.problem : found.error;
  const error = why && `${found.source}: ${why}`;
  let text = "";
  const { events, record } = openLog((line) => (text += line));
  record({
    type: "start",
    scenario,
    arena: "chat",
    repeat,
    seed: "",
    recorded: { source: found.source, id: conversation?.id },
  });
  if (conversation) recordConversation(conversation, record);
  record({ type: "end", end: error ? "error" : "finished", error });
  tally.note(events);

  const id = trialId(scenario, repeat);
  const evidence = evidencePath(id);
  const bytes = Buffer.from(text);
  writer.receive(evidence, bytes);
  return { id, scenario, repeat, ...score(checks, events), evidence, sha256: sha256(bytes), attempts: [] };
}

type Tally = ReturnType<typeof openTally>;

/** Names the trials, and notes what the manifest says of them all. */
function openTally() {
  const scenarios = new Map<string, { name?: string; trials: number }>();
  const tools = new Map<string, Set<string>>();
  const models = new Set<string>();
  let trials = 0;

  function noteTool(name: string, fields: unknown): void {
    if (!tools.has(name) && tools.size < MAX_NAMES) tools.set(name, new Set());
    const known = tools.get(name);
    if (known && known.size < MAX_NAMES && isRecord(fields)) for (const field of Object.keys(fields)) known.add(field);
  }

  return {
    scenarios,
    models,
    trials: () => trials,
    tools: () => Object.fromEntries([...tools].map(([name, fields]) => [name, [...fields]])),
    /** A conversation with no name is a task of its own. */
    place(name: string | undefined, kind: string): { scenario: string; repeat: number } {
      trials++;
      const idOf = (task: string) => `audit/recordings/${task}/control`;
      const slug = name === undefined ? `${kind}-${trials}` : slugOf(name);
      const taken = scenarios.get(idOf(slug));
      const isFree = slug !== "" && (!taken || (name !== undefined && taken.name === name));
      const scenario = idOf(isFree ? slug : `${slug || kind}-${sha256(name ?? slug).slice(0, 12)}`);
      const known = scenarios.get(scenario) ?? { name, trials: 0 };
      scenarios.set(scenario, known);
      return { scenario, repeat: known.trials++ };
    },
    note(evidence: Evidence): void {
      for (const event of evidence) {
        if (event.type === "call") noteTool(event.tool, event.args);
        if (event.type !== "seat") continue;
        if (models.size < MAX_NAMES) models.add(event.agent);
        for (const { name, parameters } of event.tools) noteTool(name, parameters.properties);
      }
    },
  };
}

function manifestOf({ out, checks, gate }: AuditOptions, rules: Rules, tally: Tally, warnings: string[]): Manifest {
  const scenarios = [...tally.scenarios.keys()];
  const [repeat = 1, ...uneven] = new Set([...tally.scenarios.values()].map(({ trials }) => trials));
  const models = [...tally.models].sort();
  return {
    format: FORMAT,
    created: new Date().toISOString(),
    versions: { witnessbox: packageVersion(), node: process.versions.node },
    plan: {
      files: [relative(resolve(out), checks)],
      scenarios,
      repeat: uneven.length === 0 && repeat <= MAX_REPEAT ? repeat : 1,
      seed: 0,
      retries: 0,
      recording: { trials: tally.trials(), tools: tally.tools() },
    },
    agents: {
      default: { name: models.slice(0, 5).join(", ") + (models[5] ? " and others" : ""), class: "recording" },
      seats: {},
    },
    settings: {},
    gate: gate && gateRecord(gate, out),
    // Two audits can be paired only by the tasks that their records name.
    fingerprints: rules.layout.task ? fingerprints(recordedScenarios(scenarios, rules.checks)) : undefined,
    served: [],
    warnings,
  };
}
