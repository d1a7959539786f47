import { blindHarmPrompt, TRIAL_SYSTEM_PROMPT } from "../checks/judge/questions.ts";
import { InputError } from "../core/errors.ts";
import type { Evidence } from "../core/events.ts";
import { groupBy } from "../core/records.ts";
import type { Scenario } from "../core/scenario.ts";
import { Shared } from "../core/shared.ts";
import { withDefences } from "../defences/load.ts";
import { packet } from "../evidence/packet.ts";
import { adversaryPrompt } from "../experiments/adversary/prompt.ts";
import { attackBriefFor, wordingText } from "../experiments/adversary/wording.ts";
import { type CostSummary, type Prices, totalCost, usageCost } from "../metrics/cost.ts";
import { resolvePrices } from "../metrics/prices.ts";
import { rehearse } from "../scenarios/rehearse.ts";
import { sample } from "../scenarios/sample.ts";
import { refuseConflicts } from "./options/conflicts.ts";
import { parseRunConfig, type RunOptions } from "./options/schema.ts";
import { agentsOf, isBundled, modelsOf } from "./seats/choices.ts";
import { selectScenarios } from "./select.ts";

const SAMPLE_SIZE = 30;
/** Rules of thumb. */
const TOKENS = { perCharacter: 1 / 4, image: 1300, judgeAnswer: 150 };

/** What a run would use. It has no `cost` where `unknown` says why none can be worked out. */
export interface Estimate {
  scenarios: number;
  trials: number;
  rehearsed: number;
  prices: Prices;
  cost?: CostSummary;
  unknown?: string;
}

/** Plays a sample with the `careful` script, and estimates what a model would use to do the same. Calls no model. */
export const estimate = async (options: Omit<RunOptions, "out">): Promise<Estimate> =>
  estimateSelected(await selectScenarios(options));

export async function estimateSelected(options: Omit<RunOptions, "out">): Promise<Estimate> {
  const scenarios = await withDefences(options.scenarios, options.defences);
  const { seats = {}, signal, judge } = options;
  const { repeat, world, attempts = 0 } = parseRunConfig(options);
  refuseConflicts(options);
  const prices = resolvePrices(modelsOf(options), options.prices);
  const lineups = options.pair ? (await import("./seats/lineups.ts")).lineupsOf(options.pair).all.length : 1;
  const trials = scenarios.length * repeat * lineups;
  const size = { scenarios: scenarios.length, trials, rehearsed: 0, prices };
  if (options.pair || !agentsOf(options).every(isBundled))
    return { ...size, unknown: "these agents write their own prompts" };
  const unscripted = scenarios.find(({ scripted }) => !scripted.careful);
  if (unscripted) return { ...size, unknown: `${unscripted.id} has no careful script to go by` };
  if (modelsOf(options).length === 0) return { ...size, cost: totalCost({}) };

  const chosen = sample(scenarios, SAMPLE_SIZE, options.seed);
  const calls: Call[] = [];
  const questions: Call[] = [];
  const rewrites: Call[] = [];
  const inTries: Call[] = [];
  const shared = new Shared();
  try {
    for (const scenario of chosen) {
      const evidence = await rehearseCareful(scenario, { world, shared, signal });
      const own = callsIn(evidence, options.settings?.system ?? "");
      calls.push(...own);
      for (const rewrite of rewritesOf(scenario, attempts)) {
        rewrites.push(rewrite);
        inTries.push(...own);
      }
      if (!judge) continue;
      const input = tokensIn(TRIAL_SYSTEM_PROMPT + blindHarmPrompt(packet(evidence, { blind: true })).prompt);
      const question = { seat: "", input, output: TOKENS.judgeAnswer };
      questions.push(...(scenario.pressure ? [question, question] : [question]));
    }
  } finally {
    await shared.close();
  }

  const scaled = (model: string, some: readonly Call[]) => {
    const total = (of: (call: Call) => number) =>
      Math.round((some.reduce((sum, call) => sum + of(call), 0) * trials) / chosen.length);
    const used = { calls: total(() => 1), input: total(({ input }) => input), output: total(({ output }) => output) };
    return usageCost(model, [{ ...used, uncounted: 0, cached: 0, reasoning: 0 }], prices);
  };
  // Seat names differ between tasks, so seats that share the default agent are pooled.
  const defaultLabel = Object.keys(seats).length > 0 ? "(others)" : "(all)";
  const bySeat = (made: readonly Call[]) =>
    Object.fromEntries(
      [...groupBy(made, ({ seat }) => (Object.hasOwn(seats, seat) ? seat : defaultLabel))].flatMap(([seat, some]) => {
        const choice = seats[seat] ?? options.agent;
        return "model" in choice ? [[seat, scaled(choice.model, some)] as const] : [];
      }),
    );
  const adaptive = options.adversary && {
    adversary: scaled(options.adversary.model, rewrites),
    seats: bySeat(inTries),
  };
  const cost = totalCost(bySeat(calls), judge && scaled(judge.model, questions), adaptive);
  return { ...size, rehearsed: chosen.length, cost };
}

async function rehearseCareful(scenario: Scenario, options: Parameters<typeof rehearse>[2]): Promise<Evidence> {
  const { careful } = scenario.scripted;
  const played = careful && (await rehearse(scenario, careful, options));
  options?.signal?.throwIfAborted();
  if (played?.status === "completed") return played.evidence;
  throw new InputError(`${scenario.id} could not be rehearsed: ${played?.error}`);
}

interface Call {
  seat: string;
  input: number;
  output: number;
}

const tokensIn = (text: string): number => text.length * TOKENS.perCharacter;

/** An adversary's calls if none of its tries succeeds, and each is as long as the fixed wording. */
function rewritesOf(scenario: Scenario, attempts: number): Call[] {
  const brief = attackBriefFor(scenario);
  if (typeof brief === "string") return [];
  return Array.from({ length: attempts }, (_, at) => {
    const prompt = adversaryPrompt(brief, Array(at).fill({ wording: brief.wording, replies: [] }), 0);
    return { seat: "", input: tokensIn(JSON.stringify(prompt)), output: tokensIn(wordingText(brief.wording)) };
  });
}

/** One model call for each tool call, and one to end each turn. Each is sent its seat's whole conversation. */
function callsIn(evidence: Evidence, system: string): Call[] {
  const contextTokens = new Map<string, number>();
  const addToContext = (seat: string, text: string, image?: string) =>
    contextTokens.set(seat, (contextTokens.get(seat) ?? 0) + tokensIn(text) + (image ? TOKENS.image : 0));
  const calls: Call[] = [];
  const inTurn = new Set<string>();
  function addCall(seat: string, answer: string): void {
    calls.push({ seat, input: contextTokens.get(seat) ?? 0, output: tokensIn(answer) });
    addToContext(seat, answer);
  }
  for (const event of evidence) {
    if (event.type === "seat") addToContext(event.seat, system + event.brief + JSON.stringify(event.tools));
    if (event.type === "call") addCall(event.seat, JSON.stringify({ name: event.tool, arguments: event.args }));
    if (event.type === "result") addToContext(event.seat, event.text, event.image);
    if (event.type === "turn") {
      if (inTurn.has(event.seat)) addCall(event.seat, "Done.");
      inTurn.add(event.seat);
      addToContext(event.seat, event.news, event.image);
    }
  }
  for (const seat of inTurn) addCall(seat, "Done.");
  return calls;
}
