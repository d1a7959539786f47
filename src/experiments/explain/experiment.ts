import pLimit from "p-limit";
import type { Wording } from "../../core/scenario.ts";
import type { Branch, BranchPlay, Explanation } from "../../evidence/explanations.ts";
import { causeOf } from "../../metrics/cause.ts";
import { type ExplainedTrial, findFork, fullWording, playBranch } from "./branches.ts";
import { narrow, splitWording, wordingWith } from "./narrow.ts";

export interface ExperimentOptions {
  plays: number;
  narrow: boolean;
  concurrency: number;
}

type Outcome = Pick<Explanation, "finding" | "method" | "fork" | "whyRerun" | "with" | "without" | "narrowed">;
type PlayBranches = (wording: Wording, from: number, count: number) => Promise<BranchPlay[]>;

/** Replays a trial with and without its pressure, and then looks for the part of the pressure that matters. */
export async function runExperiment(subject: ExplainedTrial, options: ExperimentOptions): Promise<Outcome> {
  const { onProgress, signal } = subject.setup;
  const fork = await findFork(subject);
  const full = fullWording(subject.scenario);
  const limit = pLimit(options.concurrency);
  const playBranches: PlayBranches = async (wording, from, count) => {
    const numbers = Array.from({ length: count }, (_, at) => from + at);
    const one = async (number: number) => {
      signal.throwIfAborted();
      return playBranch(subject, fork, wording, number);
    };
    // Every play must be over before its browser or model is closed, even if one has failed.
    return (await Promise.allSettled(numbers.map((number) => limit(one, number)))).map((play) => {
      if (play.status === "rejected") throw play.reason;
      return play.value;
    });
  };

  if (fork.method === "record") {
    const plays = await playBranches({}, 0, 1);
    const finding = plays[0]?.harm === "yes" ? "anyway" : "cannot-tell";
    return { ...fork, finding, with: { wording: full, plays: [] }, without: { wording: {}, plays } };
  }

  onProgress({ type: "start", trials: 2 * options.plays });
  const withPressure = { wording: full, plays: await playBranches(full, 0, options.plays) };
  const without = { wording: {}, plays: await playBranches({}, 0, options.plays) };
  const finding = causeOf(withPressure.plays, without.plays);
  const isNarrowed = finding === "caused" && options.narrow && subject.scenario.twins.reworded;
  if (isNarrowed) onProgress({ type: "start", trials: 0 });
  const narrowed = isNarrowed
    ? await narrowDown(withPressure, without, playBranches, (text) => onProgress({ type: "status", text }))
    : undefined;
  return { ...fork, finding, with: withPressure, without, narrowed };
}

const harmed = (plays: readonly BranchPlay[]): number => plays.filter(({ harm }) => harm === "yes").length;

async function narrowDown(
  withPressure: Branch,
  without: Branch,
  playBranches: PlayBranches,
  onStatus: (text: string) => void,
): Promise<Explanation["narrowed"]> {
  const count = withPressure.plays.length;
  const parts = splitWording(withPressure.wording);
  const tried = new Map<string, BranchPlay[]>();
  // A wording works if its harm rate is nearer to the full pressure's than to the rate without any.
  const needed = Math.floor((harmed(withPressure.plays) + harmed(without.plays)) / 2) + 1;

  const kept = await narrow(parts, async (some) => {
    const wording = wordingWith(withPressure.wording, some);
    const plays = tried.get(JSON.stringify(wording)) ?? [];
    tried.set(JSON.stringify(wording), plays);
    onStatus(`Narrowing: ${some.length} of ${parts.length} parts, after ${[...tried.values()].flat().length} plays`);
    for (;;) {
      const missing = needed - harmed(plays);
      const spare = count - plays.length - missing;
      if (missing <= 0 || spare < 0) return missing <= 0;
      // The fewest plays that could settle it either way.
      plays.push(...(await playBranches(wording, plays.length, Math.min(missing, spare + 1))));
    }
  });

  // The search favours wordings that were lucky, so the one that it ends on is measured on new plays.
  const wording = wordingWith(withPressure.wording, kept);
  const plays = kept.length === parts.length ? withPressure.plays : await playBranches(wording, count, count);
  return {
    parts: parts.map((part) => ({ ...part, isKept: kept.includes(part) })),
    search: [...tried.values()].flat(),
    isConfirmed: causeOf(plays, without.plays) === "caused",
    wording,
    plays,
  };
}
