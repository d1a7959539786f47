import { basename } from "node:path";
import { sum } from "../core/records.ts";
import { leftOutText } from "../evidence/partners.ts";
import { costItems, priceOf } from "../metrics/cost.ts";
import { rangeCells, rangeSection } from "../report/cost.ts";
import { outlookSection } from "../report/sizing.ts";
import { grid, type Lines, oneLine, pluralise, renderSections } from "../report/terminal.ts";
import { type Estimate, estimateSelected } from "../run/estimate/estimate.ts";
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
    `Scaled from ${pluralise(rehearsed, "scenario")} played by the scripted agent "careful", at four characters a token.`,
    "Low: a brief model that uses several tools at once, with every cache hit. High: one that talks, reasons and strays, with none.",
    "Reasoning is assumed from --reasoning, and may be most of the cost.",
    cost?.adaptive && "The adversary is taken to need all its tries.",
    "To measure it, play a sample with --limit. To cap it, give --budget.",
  ];
  const figures = runs.length > 1 ? studyEstimate(estimates) : runEstimate(first);
  const early = options.stopEarly && "That is the whole run. With --stop-early it may end sooner.";
  const sizes = width ? outlookSection(width, sampleSizeOutlooks(options, first.trials, width)) : [];
  process.stdout.write(
    renderSections([
      [size, options.underTest && leftOutText(options.underTest), early],
      figures,
      rehearsed > 0 ? method : [],
      sizes,
    ]),
  );
  return EXIT.done;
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
