import pLimit from "p-limit";
import { blindHarmPrompt, TRIAL_SYSTEM_PROMPT } from "../../checks/judge/questions.ts";
import type { Evidence, Usage } from "../../core/events.ts";
import { groupBy, sum } from "../../core/records.ts";
import { type Scenario, taskOf } from "../../core/scenario.ts";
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
import { type Assumptions, askedAt, type Used, usedAt } from "./range.ts";

const SAMPLE_TASKS = 15;
const PLAYS_AT_ONCE = 4;
const JUDGE_ANSWER_TOKENS = 150;

/** What a run would use. It has no `cost` where `unknown` says why none can be worked out. */
export interface Estimate {
  scenarios: number;
  trials: number;
  /** How many tasks were played. */
  rehearsed: number;
  prices: Prices;
  /** The low end of the range, which is with a cache and the usual reasoning. */
  cost?: CostSummary;
  most?: CostSummary;
  /** The same range for a model that does not reason, unless its effort was set. */
  withoutReasoning?: [CostSummary, CostSummary];
  /** The high end, with long reasoning and no cache. */
  worst?: CostSummary;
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

  // `careful` does much the same in each condition of a task, so one play stands for them all.
  const tasks = groupBy(scenarios, ({ id }) => taskOf(id));
  const firsts = [...tasks.values()].flatMap((conditions) => conditions.slice(0, 1));
  const chosen = sample(firsts, SAMPLE_TASKS, options.seed);
  const shared = new Shared();
  async function rehearseTask(first: Scenario): Promise<Rehearsed[]> {
    signal?.throwIfAborted();
    const { evidence, calls } = await carefulCalls(first, options.settings?.system ?? "", { world, shared, signal });
    return (tasks.get(taskOf(first.id)) ?? []).map((scenario) => ({
      arena: scenario.arena,
      calls,
      questions: judge ? questionsOf(scenario, evidence) : [],
      rewrites: rewritesOf(scenario, attempts),
    }));
  }
  // Each play at once would start its own copy of a real application.
  const limit = pLimit(chosen.some(({ prerequisites }) => prerequisites?.length) ? 1 : PLAYS_AT_ONCE);
  const plays = chosen.map((first) => limit(rehearseTask, first));
  // Nothing is closed under a play that is still going.
  await Promise.allSettled(plays).finally(() => shared.close());
  const played = (await Promise.all(plays)).flat();

  const costAt = (style: Assumptions["style"], reasoning: Assumptions["reasoning"], isCached = true) =>
    costOf({ style, reasoning, isCached }, played, trials / played.length, options, prices);
  return {
    ...size,
    rehearsed: chosen.length,
    cost: costAt("low", "usual"),
    most: costAt("high", "usual"),
    withoutReasoning: options.settings?.reasoning ? undefined : [costAt("low", "none"), costAt("high", "none")],
    worst: costAt("high", "long", false),
  };
}

interface Rehearsed {
  arena: string;
  calls: Call[];
  questions: Call[];
  rewrites: Call[];
}

function costOf(
  assumed: Assumptions,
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
  const inTrial = ({ calls, arena }: Rehearsed) => usedAt(assumed, calls, arena, settings);
  const asked = (kind: "questions" | "rewrites") =>
    played.flatMap((one) => one[kind]).map((call) => askedAt(assumed, call));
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
