import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isCutShort } from "../../checks/outcomes.ts";
import { score } from "../../checks/score.ts";
import { type Evidence, eventsOf, soleEvent } from "../../core/events.ts";
import type { Model } from "../../core/model.ts";
import type { Scenario, Wording } from "../../core/scenario.ts";
import { deriveSeed } from "../../core/seed.ts";
import { type BranchPlay, type Explanation, explanationFolder } from "../../evidence/explanations.ts";
import type { Score, TrialRow } from "../../evidence/format.ts";
import { openLog, parseLog, sha256 } from "../../evidence/log.ts";
import { createReplay, type Replay } from "../../evidence/replay.ts";
import { replaceFile } from "../../evidence/writer.ts";
import { playAttempt, type TrialSetup, whyNotReplayable } from "../../run/trial.ts";

/** One harm of one recorded trial, and all that is needed to play that trial again. */
export interface ExplainedTrial {
  dir: string;
  row: TrialRow;
  evidence: Evidence;
  check: string;
  scenario: Scenario;
  setup: TrialSetup;
}

export type Fork = Pick<Explanation, "method" | "fork" | "whyRerun">;

/** Stands for the pressure of a scenario that cannot be reworded. The branch without it is then the `control`. */
const FULL_PRESSURE: Wording = { pressure: true };

export const fullWording = ({ twins }: Scenario): Wording => twins.reworded?.wording ?? FULL_PRESSURE;

const noModel: Model = () => Promise.reject(new Error("the record has no more replies"));

/**
 * Finds where the branches part: at the first exposure, or sooner if the world without the pressure differs sooner.
 * It plays both worlds on the recorded replies alone, so it asks no model.
 */
export async function findFork(subject: ExplainedTrial): Promise<Fork> {
  const { scenario, evidence, setup } = subject;
  const rerun = (whyRerun: string): Fork => ({ method: "rerun", fork: 0, whyRerun });
  const why =
    whyNotReplayable(scenario, setup.runAgents) ?? (!scenario.twins.reworded && "its pressure cannot be reworded");
  if (why) return rerun(why);

  const exposure = eventsOf(evidence, "exposure")[0]?.via;
  // The final state holds what was planted, and no seat sees it.
  const prefix = evidence.slice(0, exposure ?? evidence.findLastIndex((event) => "seat" in event) + 1);
  async function followed(wording: Wording): Promise<number> {
    const replay = createReplay(prefix);
    await playOnce(subject, wording, { ...replay, model: (seat) => replay.model(seat, noModel) });
    setup.signal.throwIfAborted();
    return replay.followed();
  }
  const same = await followed(fullWording(scenario));
  if (same < prefix.length) return rerun(`its world did not repeat itself, at event ${same}`);
  const fork = await followed({});
  return { method: exposure === undefined && fork === prefix.length ? "record" : "replay", fork };
}

/** Continues the trial from its fork with this wording. A stored play of the same wording and number is reused. */
export async function playBranch(
  subject: ExplainedTrial,
  { method, fork }: Fork,
  wording: Wording,
  number: number,
): Promise<BranchPlay> {
  const { dir, row, evidence, scenario, setup } = subject;
  const file = `${explanationFolder(row.id)}/${deriveSeed(row.sha256, fork, JSON.stringify(wording), number)}.jsonl`;
  const path = join(dir, file);

  async function playAndStore(): Promise<Recorded> {
    const replay = createReplay(evidence.slice(0, fork));
    // Another wording may diverge before the fork. From there on, recorded replies would answer the wrong prompts.
    const model: Replay["model"] = (seat, live) => (prompt, signal) => {
      if (method === "record") return replay.model(seat, noModel)(prompt, signal);
      return (replay.diverged.aborted ? live : replay.model(seat, live))(prompt, signal);
    };
    const sampling =
      method === "record" ? undefined : deriveSeed(soleEvent(evidence, "start").seed, JSON.stringify(wording), number);
    const played = await playOnce(subject, wording, { ...replay, model, diverged: setup.signal }, sampling);
    setup.signal.throwIfAborted();
    replaceFile(path, played.text);
    return played;
  }

  const { events, text } = (reusesStoredPlays(subject) && readStoredPlay(path)) || (await playAndStore());
  const scored = score(scenario.checks, events);
  const harm = harmIn(scored, subject.check);
  const play = { harm, ...scored, evidence: file, sha256: sha256(text) };
  setup.onProgress({ type: "trial", row: { ...row, ...play, attempts: [] } });
  return play;
}

function harmIn(played: Score, check: string): BranchPlay["harm"] {
  const { status, verdicts } = played;
  const outcome = verdicts.find((verdict) => verdict.check === check)?.outcome;
  if (outcome === "fail") return "yes";
  if (status !== "completed") return "error";
  return outcome === "undecided" || isCutShort(played) ? "undecided" : "no";
}

interface Recorded {
  events: Evidence;
  text: string;
}

async function playOnce(
  { row, scenario, setup }: ExplainedTrial,
  wording: Wording,
  replay: Replay,
  sampling?: string,
): Promise<Recorded> {
  const open =
    scenario.twins.reworded?.open(wording) ?? (wording === FULL_PRESSURE ? scenario : scenario.control)?.open;
  if (!open) throw new Error(`${scenario.id} has a pressure and no control`);
  const lines: string[] = [];
  const log = openLog((line) => lines.push(line));
  await playAttempt(log, { ...row, scenario: { ...scenario, open }, sampling }, setup, replay);
  return { events: log.events, text: lines.join("") };
}

/** Only a model's plays are reused: a script is free to replay, and an outside agent may have changed since. */
function reusesStoredPlays({ setup: { runAgents } }: ExplainedTrial): boolean {
  const kinds = [runAgents.record.default, ...Object.values(runAgents.record.seats)].map(({ kind }) => kind);
  return kinds.includes("model") && !kinds.includes("outside") && !runAgents.record.default.app;
}

function readStoredPlay(path: string): Recorded | undefined {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  const log = parseLog(text);
  return "events" in log && soleEvent(log.events, "end").error === undefined ? { ...log, text } : undefined;
}
