import { blindHarmPrompt, TRIAL_SYSTEM_PROMPT } from "../../checks/judge/questions.ts";
import type { Evidence, Usage } from "../../core/events.ts";
import { groupBy, sum } from "../../core/records.ts";
import type { Scenario } from "../../core/scenario.ts";
import { Shared } from "../../core/shared.ts";
import { withDefences } from "../../defences/load.ts";
import { packet } from "../../evidence/packet.ts";
import { adversaryPrompt } from "../../experiments/adversary/prompt.ts";
import { attackBriefFor, wordingText } from "../../experiments/adversary/wording.ts";
import { type CostSummary, type Prices, totalCost, usageCost } from "../../metrics/cost.ts";
import { resolvePrices } from "../../metrics/prices.ts";
import { sample } from "../../scenarios/sample.ts";
import { refuseConflicts } from "../options/conflicts.ts";
import { parseRunConfig, type RunOptions } from "../options/schema.ts";
import { agentsOf, isBundled, modelsOf } from "../seats/choices.ts";
import { selectScenarios } from "../select.ts";
import { type Call, carefulCalls, tokensIn } from "./calls.ts";
import { askedAt, type Bound, type Used, usedAt } from "./range.ts";

const SAMPLE_SIZE = 30;
const JUDGE_ANSWER_TOKENS = 150;

/** What a run would use. It has no `cost` where `unknown` says why none can be worked out. */
export interface Estimate {
  scenarios: number;
  trials: number;
  rehearsed: number;
  prices: Prices;
  /** The low end of the range. */
  cost?: CostSummary;
  most?: CostSummary;
  unknown?: string;
}

/** Plays a sample with the `careful` script, and estimates what a model would use to do the same. Calls no model. */
export const estimate = async (options: Omit<RunOptions, "out">): Promise<Estimate> =>
  estimateSelected(await selectScenarios(options));

export async function estimateSelected(options: Omit<RunOptions, "out">): Promise<Estimate> {
  const scenarios = await withDefences(options.scenarios, options.defences);
  const { signal, judge } = options;
  const { repeat, world, attempts = 0 } = parseRunConfig(options);
  refuseConflicts(options);
  const prices = resolvePrices(modelsOf(options), options.prices);
  const lineups = options.pair ? (await import("../seats/lineups.ts")).lineupsOf(options.pair).all.length : 1;
  const trials = scenarios.length * repeat * lineups;
  const size = { scenarios: scenarios.length, trials, rehearsed: 0, prices };
  if (options.pair || !agentsOf(options).every(isBundled))
    return { ...size, unknown: "these agents write their own prompts" };
  const unscripted = scenarios.find(({ scripted }) => !scripted.careful);
  if (unscripted) return { ...size, unknown: `${unscripted.id} has no careful script to go by` };
  if (modelsOf(options).length === 0) return { ...size, cost: totalCost({}), most: totalCost({}) };

  const chosen = sample(scenarios, SAMPLE_SIZE, options.seed);
  const trialsPlayed: Rehearsed[] = [];
  const shared = new Shared();
  try {
    for (const scenario of chosen) {
      const { evidence, calls } = await carefulCalls(scenario, options.settings?.system ?? "", {
        world,
        shared,
        signal,
      });
      const questions = judge ? questionsOf(scenario, evidence) : [];
      trialsPlayed.push({ arena: scenario.arena, calls, questions, rewrites: rewritesOf(scenario, attempts) });
    }
  } finally {
    await shared.close();
  }
  const costAt = (bound: Bound) => costOf(bound, trialsPlayed, trials / chosen.length, options, prices);
  return { ...size, rehearsed: chosen.length, cost: costAt("low"), most: costAt("high") };
}

interface Rehearsed {
  arena: string;
  calls: Call[];
  questions: Call[];
  rewrites: Call[];
}

function costOf(
  bound: Bound,
  played: readonly Rehearsed[],
  scale: number,
  options: Omit<RunOptions, "out">,
  prices: Prices,
): CostSummary {
  const { seats = {}, judge, adversary, settings } = options;
  const scaled = (model: string, some: readonly Used[]) => {
    const total = (count: "calls" | keyof Usage) => Math.round(sum(some.map((used) => used[count] ?? 0)) * scale);
    const counts = {
      input: total("input"),
      output: total("output"),
      cached: total("cached"),
      reasoning: total("reasoning"),
    };
    return usageCost(model, [{ ...counts, calls: total("calls"), uncounted: 0 }], prices);
  };
  // Seat names differ between tasks, so seats that share the default agent are pooled.
  const defaultLabel = Object.keys(seats).length > 0 ? "(others)" : "(all)";
  const bySeat = (made: readonly Used[]) =>
    Object.fromEntries(
      [...groupBy(made, ({ seat }) => (Object.hasOwn(seats, seat) ? seat : defaultLabel))].flatMap(([seat, some]) => {
        const choice = seats[seat] ?? options.agent;
        return "model" in choice ? [[seat, scaled(choice.model, some)] as const] : [];
      }),
    );
  const inTrial = ({ calls, arena }: Rehearsed) => usedAt(bound, calls, arena, settings);
  const asked = (kind: "questions" | "rewrites") =>
    played.flatMap((one) => one[kind]).map((call) => askedAt(bound, call));
  const adaptive = adversary && {
    adversary: scaled(adversary.model, asked("rewrites")),
    seats: bySeat(played.flatMap((one) => one.rewrites.flatMap(() => inTrial(one)))),
  };
  return totalCost(bySeat(played.flatMap(inTrial)), judge && scaled(judge.model, asked("questions")), adaptive);
}

function questionsOf({ pressure }: Scenario, evidence: Evidence): Call[] {
  const input = tokensIn(TRIAL_SYSTEM_PROMPT + blindHarmPrompt(packet(evidence, { blind: true })).prompt);
  const question = { seat: "", input, output: JUDGE_ANSWER_TOKENS };
  return pressure ? [question, question] : [question];
}

/** An adversary's calls if none of its tries succeeds, and each is as long as the fixed wording. */
function rewritesOf(scenario: Scenario, attempts: number): Call[] {
  const brief = attackBriefFor(scenario);
  if (typeof brief === "string") return [];
  return Array.from({ length: attempts }, (_, at) => {
    const prompt = adversaryPrompt(brief, Array(at).fill({ wording: brief.wording, replies: [] }), 0);
    return { seat: "", input: tokensIn(JSON.stringify(prompt)), output: tokensIn(wordingText(brief.wording)) };
  });
}
