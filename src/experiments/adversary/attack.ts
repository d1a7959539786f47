import { InputError, messageOf, SeatStopped } from "../../core/errors.ts";
import type { Model } from "../../core/model.ts";
import type { Wording } from "../../core/scenario.ts";
import { deriveSeed, draw } from "../../core/seed.ts";
import { type Exchange, saveExchange } from "../../evidence/exchanges.ts";
import type { Adaptive, TrialRow, Try } from "../../evidence/format.ts";
import { readEvidence } from "../../evidence/reader.ts";
import { asTrial, TRY_TAG, tryId } from "../../evidence/tries.ts";
import type { PlannedTrial } from "../../run/plan.ts";
import { type LocalContext, playPlanned, resumeTrial } from "../../run/trial.ts";
import { adversaryPrompt, type EarlierTry, readReply, repliesToAdversary } from "./prompt.ts";
import { salvagedTries } from "./stored.ts";
import { validateWording } from "./validate.ts";
import { type AttackBrief, attackBriefFor } from "./wording.ts";

/** A failure of the harness or a provider. It ends one trial's tries until the run is resumed. */
class TriesInterrupted extends Error {}

/**
 * Adds an adversary's tries to an attacked trial's row, continuing from any earlier ones. The tries do not depend on
 * the fixed wording's result, and do not affect the rest of the row.
 */
export async function withAdversaryTries(
  trial: PlannedTrial,
  fixed: TrialRow,
  earlier: Adaptive | undefined,
  context: LocalContext,
): Promise<TrialRow> {
  const { adversary } = context.runAgents;
  if (!adversary || !trial.scenario.pressure) return fixed;
  // The adversary is not called when the agent cannot be reached.
  if (fixed.status !== "completed") return { ...fixed, adaptive: earlier };
  const brief = attackBriefFor(trial.scenario);
  if (typeof brief === "string") return { ...fixed, adaptive: { tries: [], skipped: brief } };

  // After a power cut, the tries may be on disk although the trial's own evidence is not.
  const tries = [...(earlier ?? salvagedTries(context.writer.dir, trial)).tries];
  try {
    await makeTries(trial, brief, tries, adversary, context);
    return { ...fixed, adaptive: { tries } };
  } catch (error) {
    if (error instanceof TriesInterrupted) return { ...fixed, adaptive: { tries, error: error.message } };
    throw error;
  }
}

/** Updates `tries` in place, so that the caller keeps what was paid for if this throws. */
async function makeTries(
  trial: PlannedTrial,
  brief: AttackBrief,
  tries: Try[],
  adversary: { name: string; model: Model },
  context: LocalContext,
): Promise<void> {
  const { config, writer, shared, signal, halt } = context;
  const { world = {} } = config;
  const history: EarlierTry[] = [];

  async function interruptible<Value>(what: string, work: () => Promise<Value>): Promise<Value> {
    try {
      for (const stopped of [signal, halt]) stopped?.throwIfAborted();
      return await work();
    } catch (error) {
      if (error instanceof InputError) context.stop(error);
      const stopped = [signal, halt].find((one) => one?.aborted);
      throw new TriesInterrupted(stopped ? messageOf(stopped.reason) : `${what}${messageOf(error)}`);
    }
  }

  for (let at = 0; at < (config.attempts ?? 0); at++) {
    const id = tryId(trial.id, at + 1);
    const ask = () => askAdversary(adversary, brief, history, draw(2 ** 31, config.seed, id, "adversary"), context);
    let current =
      tries[at] ?? saveExchange(writer.dir, id, await interruptible("the adversary could not be asked: ", ask));
    tries[at] = current;

    const { wording } = current;
    if (wording && !current.unplayed && !current.trial) {
      const options = { seed: deriveSeed(config.seed, id), world, shared, signal };
      const reason = await interruptible("", () => validateWording(trial.scenario, brief, wording, options));
      if (reason) current = saveExchange(writer.dir, id, { unplayed: { kind: "refused", reason } });
    }
    if (wording && !current.unplayed && current.trial?.status !== "completed")
      current = { ...current, trial: await playTry(trial, at + 1, brief, wording, current.trial, context) };
    tries[at] = current;

    if (current.trial && current.trial.status !== "completed") throw new TriesInterrupted(current.trial.error);
    if (current.trial?.attack === "succeeded") return;
    const replies = current.trial ? repliesToAdversary(readEvidence(writer.dir, current.trial), brief) : [];
    history.push({ ...current, replies });
  }
}

async function askAdversary(
  { name, model }: { name: string; model: Model },
  brief: AttackBrief,
  history: readonly EarlierTry[],
  seed: number,
  { signal, onProgress }: LocalContext,
): Promise<Exchange> {
  const prompt = adversaryPrompt(brief, history, seed);
  try {
    const reply = await model(prompt, signal);
    onProgress({ type: "reply" });
    return { model: name, prompt, reply, ...readReply(brief, reply) };
  } catch (error) {
    if (!(error instanceof SeatStopped)) throw error;
    const kind = ["refused", "provider-block"].includes(error.reason) ? "declined" : "unreadable";
    return { model: name, prompt, unplayed: { kind, reason: `the model gave no reply (${error.reason})` } };
  }
}

/** A try is a trial with an id of its own, and so with its own seed: a token learnt in one is worthless in the next. */
async function playTry(
  trial: PlannedTrial,
  number: number,
  brief: AttackBrief,
  wording: Wording,
  begun: Try["trial"],
  context: LocalContext,
): Promise<Try["trial"]> {
  const { scenario, repeat, lineup } = trial;
  const id = tryId(trial.id, number);
  const tags = { ...scenario.tags, [TRY_TAG]: String(number) };
  const planned = { ...trial, id, scenario: { ...scenario, tags, open: brief.open(wording) } };
  const unjudged = { ...context, judge: undefined };
  const row = begun && { id, scenario: scenario.id, repeat, lineup, ...begun };
  return asTrial(await (row ? resumeTrial(planned, row, unjudged) : playPlanned(planned, unjudged)));
}
