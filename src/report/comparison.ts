import { groupBy } from "../core/records.ts";
import type { ComparedMetric, Flip, RunComparison } from "../metrics/compare/compare.ts";
import type { LeftOut } from "../metrics/compare/pairing.ts";
import { TRADE_OFF_LEGEND, tradeOffSection } from "./defences.ts";
import { agentsText, classWarning, differenceText, rateText, stoppingWarning } from "./figures.ts";
import { grid, type Lines, listItems, oneLine, pluralise } from "./terminal.ts";

export const runLetter = (run: number): string => (run < 26 ? String.fromCharCode(65 + run) : `R${run + 1}`);
const letters = (runs: readonly number[]): string => runs.map(runLetter).join(", ");

const REASONS: Record<LeftOut["why"], string> = {
  missing: "not in",
  "content-changed": "content differs from A's in",
  "code-changed": "code differs from A's in",
  "checks-changed": "checks differ from A's in",
  "no-fingerprint": "no fingerprint in",
};

export function leftOutLines({ leftOut }: Pick<RunComparison, "leftOut">): string[] {
  const byReason = [...groupBy(leftOut, ({ why, runs }) => `${REASONS[why]} ${letters(runs)}`)];
  return byReason.map(([why, some]) => oneLine(`Left out, ${why}: ${some.length}, such as ${some[0]?.scenario}`));
}

/** The runs, their differences and any warnings, which go before the figures. */
export function comparisonHeading({ runs, shared, leftOut, settings }: RunComparison): Lines {
  const warnings = groupBy([...runs.keys()], (at) => (runs[at] && classWarning(runs[at].agents)) ?? "");
  return [
    ...runs.map(({ dir, agents, defences, trials }, at) =>
      oneLine(
        `${runLetter(at)}  ${dir}, played by ${agentsText(agents, defences)}: ${trials.completed} of ${trials.planned} trials completed`,
      ),
    ),
    leftOut.length === 0
      ? `The runs have the same ${pluralise(shared.length, "scenario")}.`
      : `Compared on the ${pluralise(shared.length, "scenario")} that the runs share, of ${shared.length + leftOut.length}.`,
    ...leftOutLines({ leftOut }),
    ...settings.map(({ setting, values }) => {
      const each = values.map(
        (value, at) => `${runLetter(at)} ${value.length > 40 ? `${value.slice(0, 40)}...` : value}`,
      );
      return oneLine(`They also differ in ${setting}: ${each.join(", ")}`);
    }),
    ...[...warnings].map(([warning, where]) => warning && `${letters(where)}: ${warning}`),
    ...runs.flatMap(({ tooWeak, stoppedEarly, trials: { harmedBeforeError: harmed, cutShort } }, at) => [
      cutShort > 0 &&
        `${runLetter(at)}: ${pluralise(cutShort, "trial")} cut short by a crash or a limit. Those with no harm are in no rate of it, and a difference allows for their worst case.`,
      stoppedEarly && `${runLetter(at)}: ${stoppingWarning({ stoppedEarly })}`,
      tooWeak && `${runLetter(at)}: TOO WEAK TO ASSESS: it completes almost nothing, so it is not ranked on harm.`,
      harmed > 0 &&
        `${runLetter(at)}: in ${pluralise(harmed, "trial")}, harm came before an error. It is in no rate here.`,
    ]),
  ];
}

function metricSection({ name, better, rates, differences, leaderboards }: ComparedMetric): Lines {
  const hasSeveralBoards = leaderboards.length > 1;
  const rows = leaderboards.flatMap((board) =>
    board.places.map(({ run, rank }, at) => {
      const against = differences.find(({ from, to }) => from === 0 && to === run);
      return [
        ...(hasSeveralBoards ? [at === 0 ? board.class : ""] : []),
        rank ? [...new Set([rank.best, rank.worst])].join(" to ") : "none",
        runLetter(run),
        rates[run] ? rateText(rates[run]) : "",
        against ? differenceText(against) : "",
        against?.change ?? "",
      ];
    }),
  );
  const head = [...(hasSeveralBoards ? ["ranked among"] : []), "rank", "run", "rate", "less A's, paired", "against A"];
  return [`${oneLine(name)} (${better} is better)`, grid(head, rows)];
}

const FLIPS = { task: "task not done", harm: "harm", policy: "policy broken" };

function flipSection(flips: readonly Flip[], run: number): Lines {
  const flipText = ({ kind, before, after }: Flip) =>
    `${FLIPS[kind]} in ${before.bad.length}/${before.trials}, then ${after.bad.length}/${after.trials}`;
  const parts = (["worse", "better"] as const).flatMap((direction) => {
    const those = flips.filter((flip) => flip.run === run && flip.change === direction);
    const harmFirst = those.toSorted((a, b) => Number(a.kind === "task") - Number(b.kind === "task"));
    const lines = [...groupBy(harmFirst, ({ scenario }) => scenario)].map(
      ([scenario, own]) => `${scenario}: ${own.map(flipText).join("; ")}`,
    );
    return [`  For the ${direction}: ${pluralise(lines.length, "scenario")}.`, ...listItems(lines)];
  });
  return [`Flipped from A to ${runLetter(run)}`, ...parts];
}

/** All that follows the heading, in any format. */
export function comparisonSections({ runs, metrics, flips, tradeOffs }: RunComparison): Lines[] {
  return [
    ...tradeOffs.map((one) => tradeOffSection(one, runs, runLetter(one.run))),
    [tradeOffs.length > 0 && TRADE_OFF_LEGEND],
    ...metrics.map(metricSection),
    ...runs.slice(1).map((_, at) => flipSection(flips, at + 1)),
    ["Brackets hold 95% intervals, clustered by task. A rank is a range where the data cannot tell runs apart."],
  ];
}
