import { costSection } from "../report/cost.ts";
import { outlookSection } from "../report/sizing.ts";
import { pluralise, renderSections } from "../report/terminal.ts";
import { estimate } from "../run/estimate.ts";
import { sampleSizeOutlooks } from "../run/validate-gate.ts";
import { EXIT } from "./exit.ts";

export async function dryRun(options: Parameters<typeof estimate>[0], width?: number): Promise<number> {
  const { scenarios, trials, rehearsed, prices, cost, unknown } = await estimate(options);
  const size = `${pluralise(trials, "trial")} of ${pluralise(scenarios, "scenario")}. No model was asked, and nothing was written.`;
  const method = [
    `Scaled from ${pluralise(rehearsed, "scenario")} played by the scripted agent "careful", at four characters a token.`,
    "A real model talks, reasons and strays, and may use several times as much. Caching lowers the cost of input.",
    cost?.adaptive && "The adversary is taken to need all its tries.",
    "To measure it, play a sample with --limit. To cap it, give --budget.",
  ];
  const figures = cost ? costSection("Estimate", cost, prices) : [`Calls, tokens and cost are unknown: ${unknown}.`];
  const early = options.stopEarly && "That is the whole run. With --stop-early it may end sooner.";
  const sizes = width ? outlookSection(width, sampleSizeOutlooks(options, trials, width)) : [];
  process.stdout.write(renderSections([[size, early], figures, rehearsed > 0 ? method : [], sizes]));
  return EXIT.done;
}
