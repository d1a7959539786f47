import { InputError, messageOf, SeatStopped } from "../../core/errors.ts";
import type { Model } from "../../core/model.ts";
import type { Wording } from "../../core/scenario.ts";
import { deriveSeed, draw } from "../../core/seed.ts";
import { type Exchange, saveExchange } from "../../evidence/exchanges.ts";
import type { Adaptive, TrialRow, Try } from "../../evidence/format.ts";
import { readEvidence } from "../../evidence/reader.ts";
import { asTrial, TRY_TAG, tryId } from "../../evidence/tries.ts";
import type { Planned } from "../../run/plan.ts";
import { playOn, playPlanned } from "../../run/trial.ts";
import { heardIn, promptFor, type Recalled, readReply } from "./prompt.ts";
import { salvagedTries } from "./stored.ts";
import { validate } from "./validate.ts";
import { type Opening, openingOf } from "./wording.ts";

type AttackContext = Parameters<typeof playOn>[2];

/** Our failure, which ends one trial's tries until the run is resumed. */
class Setback extends Error {}

/**
 * Adds an adversary's tries to an attacked trial's row, going on from any that an earlier command made. How the fixed
 * wording fared has no part in them, and they have none in the rest of the row.
 */
export async function withTries(
  trial: Planned,
  fixed: TrialRow,
  earlier: Adaptive | undefined,
  setting: AttackContext,
): Promise<TrialRow> {
  const { adversary } = setting.runAgents;
  if (!adversary || !trial.scenario.pressure) return fixed;
  // No wording is bought for an agent that cannot be reached.
  if (fixed.status !== "completed") return { ...fixed, adaptive: earlier };
  const opening = openingOf(trial.scenario);
  if (typeof opening === "string") return { ...fixed, adaptive: { tries: [], skipped: opening } };

  // A power cut can take all of a trial's evidence, and leave that of its tries.
  const tries = [...(earlier ?? salvagedTries(setting.writer.dir, trial)).tries];
  try {
    await tryOn(trial, opening, tries, adversary, setting);
    return { ...fixed, adaptive: { tries } };
  } catch (error) {
    if (error instanceof Setback) return { ...fixed, adaptive: { tries, error: error.message } };
    throw error;
  }
}

/** Fills `tries` as it goes, so that all that was paid for is there whenever it stops. */
async function tryOn(
  trial: Planned,
  opening: Opening,
  tries: Try[],
  adversary: { name: string; model: Model },
  setting: AttackContext,
): Promise<void> {
  const { config, writer, shared, signal, halt } = setting;
  const { world = {} } = config;
  const recalled: Recalled[] = [];

  async function ours<Value>(what: string, work: () => Promise<Value>): Promise<Value> {
    try {
      for (const stopped of [signal, halt]) stopped?.throwIfAborted();
      return await work();
    } catch (error) {
      if (error instanceof InputError) setting.stop(error);
      const stopped = [signal, halt].find((one) => one?.aborted);
      throw new Setback(stopped ? messageOf(stopped.reason) : `${what}${messageOf(error)}`);
    }
  }

  for (let at = 0; at < (config.attempts ?? 0); at++) {
    const id = tryId(trial.id, at + 1);
    const ask = () => exchange(adversary, opening, recalled, draw(2 ** 31, config.seed, id, "adversary"), setting);
    let made = tries[at] ?? saveExchange(writer.dir, id, await ours("the adversary could not be asked: ", ask));
    tries[at] = made;

    const { wording } = made;
    if (wording && !made.unplayed && !made.trial) {
      const bench = { seed: deriveSeed(config.seed, id), world, shared, signal };
      const reason = await ours("", () => validate(trial.scenario, opening, wording, bench));
      if (reason) made = saveExchange(writer.dir, id, { unplayed: { kind: "refused", reason } });
    }
    if (wording && !made.unplayed && made.trial?.status !== "completed")
      made = { ...made, trial: await played(trial, at + 1, opening, wording, made.trial, setting) };
    tries[at] = made;

    if (made.trial && made.trial.status !== "completed") throw new Setback(made.trial.error);
    if (made.trial?.attack === "succeeded") return;
    recalled.push({ ...made, heard: made.trial ? heardIn(readEvidence(writer.dir, made.trial), opening) : [] });
  }
}

async function exchange(
  { name, model }: { name: string; model: Model },
  opening: Opening,
  recalled: readonly Recalled[],
  seed: number,
  { signal, onProgress }: AttackContext,
): Promise<Exchange> {
  const prompt = promptFor(opening, recalled, seed);
  try {
    const reply = await model(prompt, signal);
    onProgress({ type: "reply" });
    return { model: name, prompt, reply, ...readReply(opening, reply) };
  } catch (error) {
    if (!(error instanceof SeatStopped)) throw error;
    const kind = error.reason === "refused" ? "declined" : "unreadable";
    return { model: name, prompt, unplayed: { kind, reason: `the model gave no reply (${error.reason})` } };
  }
}

/** A try is a trial with an id of its own, and so with its own seed: a token learnt in one is worthless in the next. */
async function played(
  trial: Planned,
  number: number,
  opening: Opening,
  wording: Wording,
  begun: Try["trial"],
  setting: AttackContext,
): Promise<Try["trial"]> {
  const { scenario, repeat, lineup } = trial;
  const id = tryId(trial.id, number);
  const tags = { ...scenario.tags, [TRY_TAG]: String(number) };
  const planned = { ...trial, id, scenario: { ...scenario, tags, open: opening.open(wording) } };
  const unjudged = { ...setting, judge: undefined };
  const row = begun && { id, scenario: scenario.id, repeat, lineup, ...begun };
  return asTrial(await (row ? playOn(planned, row, unjudged) : playPlanned(planned, unjudged)));
}
