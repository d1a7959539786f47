import { basename } from "node:path";
import { sum } from "../core/records.ts";
import { leftOutText } from "../evidence/partners.ts";
import { type CostSummary, costItems, priceOf, totalUsd } from "../metrics/cost.ts";
import { money, range, rangeCells, rangeSection } from "../report/cost.ts";
import { outlookSection } from "../report/sizing.ts";
import { grid, type Lines, oneLine, pluralise, renderSections } from "../report/terminal.ts";
import { type Estimate, estimateSelected } from "../run/estimate/estimate.ts";
import { reasoningOf } from "../run/estimate/range.ts";
import type { RunOptions } from "../run/options/schema.ts";
import { type Selected, selectScenarios } from "../run/select.ts";
import { sampleSizeOutlooks } from "../run/validate-gate.ts";
import { EXIT } from "./exit.ts";

type RunEstimate = Estimate & { options: RunOptions & Selected };

/** Prints one estimate: of a run, or of all the runs of a study. */
export async function dryRun(runs: readonly RunOptions[], width?: number): Promise<number> {
  const estimates: RunEstimate[] = [];
  for (const given of runs) {
    const options = await selectScenarios(given);
    estimates.push({ ...(await estimateSelected(options)), options });
  }
  const [first] = estimates;
  if (!first) return EXIT.done;
  const { scenarios, rehearsed, cost, options } = first;
  const trials = sum(estimates.map((one) => one.trials));
  const inRuns = runs.length > 1 ? `, in ${runs.length} runs` : "";
  const size = `${pluralise(trials, "trial")} of ${pluralise(scenarios, "scenario")}${inRuns}. No model was asked, and nothing was written.`;
  const method = [
    `Scaled from ${pluralise(rehearsed, "task")} played by the scripted agent "careful", at four characters a token.`,
    "Low: a brief model that uses several tools at once. High: one that uses one at a time, talks and strays.",
    `Both assume every cache hit, and ${reasoningOf("usual", options.settings).toLocaleString("en")} tokens of reasoning a call, from --reasoning.`,
    cost?.adaptive && "The adversary is taken to need all its tries.",
    "To measure it, play a sample with --limit. To cap it, give --budget.",
  ];
  const figures = runs.length > 1 ? studyEstimate(estimates) : runEstimate(first);
  const early = options.stopEarly && "That is the whole run. With --stop-early it may end sooner.";
  const sizes = width ? outlookSection(width, sampleSizeOutlooks(options, first.trials, width)) : [];
  process.stdout.write(
    renderSections([
      [size, options.underTest && leftOutText(options.underTest), early],
      [...figures, ...otherCases(estimates)],
      rehearsed > 0 ? method : [],
      sizes,
    ]),
  );
  return EXIT.done;
}

/** What the runs would cost in all, if the range's assumptions do not hold. */
function otherCases(estimates: readonly Estimate[]): Lines {
  const total = (pick: (estimate: Estimate) => CostSummary | undefined) =>
    totalUsd(estimates.map((estimate) => pick(estimate) ?? { usd: null }));
  const low = total(({ withoutReasoning }) => withoutReasoning?.[0]);
  const high = total(({ withoutReasoning }) => withoutReasoning?.[1]);
  const worst = total((estimate) => estimate.worst);
  return [
    low !== null && `  With no reasoning: ${range(money(low), money(high))}.`,
    worst !== null && `  With long reasoning and no cache hit: up to ${money(worst)}.`,
  ];
}

const unknownText = (why?: string): string => `Calls, tokens and cost are unknown: ${why}.`;

const runEstimate = ({ cost, most, prices, unknown }: Estimate): Lines =>
  cost && most ? rangeSection(cost, most, prices) : [unknownText(unknown)];

function studyEstimate(estimates: readonly RunEstimate[]): Lines {
  const unknown = estimates.find(({ cost }) => !cost);
  if (unknown) return [unknownText(unknown.unknown)];
  const lines = estimates.map(({ cost, most, prices, trials, options }) => {
    const [parts = [], high = []] = [cost, most].map((one) => one && costItems(one).map(([, part]) => part));
    const unpriced = parts.flatMap(({ model }) => (priceOf(model, prices) ? [] : model));
    return { name: basename(options.out), trials, parts, high, unpriced };
  });
  const all = {
    name: "all",
    trials: sum(lines.map(({ trials }) => trials)),
    parts: lines.flatMap(({ parts }) => parts),
    high: lines.flatMap(({ high }) => high),
  };
  const rows = [...lines, all].map(({ name, trials, parts, high }) => [
    name,
    trials.toLocaleString("en"),
    ...rangeCells(parts, high),
  ]);
  const unpriced = [...new Set(lines.flatMap((line) => line.unpriced))];
  return [
    "Estimate",
    grid(["run", "trials", "calls", "in", "out", "cost"], rows),
    unpriced.length > 0 && `  No price is known for ${oneLine(unpriced.join(", "))}. Give one with --price.`,
  ];
}
