import { gzipSync } from "node:zlib";
import { groupBy } from "../../core/records.ts";
import type { Run, TrialRow } from "../../evidence/format.ts";
import { triesOf } from "../../evidence/tries.ts";
import type { Flip } from "../../metrics/compare/compare.ts";
import { studyTables } from "../study/tables.ts";
import {
  comparisonOf,
  controlId,
  type Index,
  loadTrial,
  overviewOf,
  playsOfTrial,
  type TrialData,
  type Viewer,
} from "./data.ts";
import { listingOf, listingsOf } from "./listings.ts";
import { PATHS } from "./paths.ts";

/** With the page itself, and mail's own encoding, this stays under the 25 MB that mail servers commonly take. */
const MAX_DATA_BYTES = 17_000_000;

// Base64 holds nothing that could end the block, whatever the evidence says, and a path is percent-encoded.
function block(path: string, value: unknown): string {
  const packed = gzipSync(JSON.stringify(value)).toString("base64");
  return `<script type="application/gzip" id="${path.replaceAll("&", "&amp;")}">${packed}</script>\n`;
}

/** The viewer and its runs as one HTML file. It has every figure, and as much evidence as fits in `maxBytes`. */
export function singleFileReport(
  { page, bundled, isStudy, gateOf }: Viewer,
  runs: readonly Run[],
  maxBytes = MAX_DATA_BYTES,
): { html: string; leftOut: number } {
  const comparisons = runs.map((_, at) => comparisonOf(runs, at));
  const blocks = [
    ...comparisons.map((comparison, at) => block(PATHS.comparison(at), comparison)),
    ...runs.map((_, at) => block(PATHS.trials(at), listingsOf(runs, at))),
    ...(runs.length > 1 ? [block(PATHS.study, studyTables(runs))] : []),
  ];
  const queue = trialsByPriority(
    runs,
    comparisons.flatMap((comparison) => comparison?.flips ?? []),
  );
  const plays = new Map<string, () => TrialData>();
  let left = maxBytes - blocks.join("").length;
  const kept = new Set<Entry>();
  for (const same of queue) {
    const text = same.flatMap(attemptBlocks).join("");
    // One huge trial must not keep out all the rest.
    if (text.length > left && left > maxBytes / 10) continue;
    if (text.length > left) break;
    blocks.push(text);
    left -= text.length;
    for (const entry of same) {
      kept.add(entry);
      for (const [name, load] of playsOfTrial(entry.run, entry.row))
        plays.set(PATHS.play(entry.at, entry.row.id, name), load);
    }
  }
  // Plays of explanations take only what room the trials leave.
  for (const [path, play] of plays) {
    const text = block(path, play());
    left -= text.length;
    if (left < 0) break;
    blocks.push(text);
  }
  const dropped = queue.flat().filter((entry) => !kept.has(entry));
  const leftOut = runs.map((_, run) => dropped.filter(({ at }) => at === run).length);
  const index: Index = { runs: runs.map((run) => overviewOf(run, gateOf)), bundled, isStudy, leftOut };
  return { html: `${page}${block(PATHS.index, index)}${blocks.join("")}`, leftOut: dropped.length };
}

interface Entry {
  run: Run;
  at: number;
  row: TrialRow;
}

const attemptBlocks = ({ run, at, row }: Entry): string[] =>
  Array.from({ length: row.attempts.length + 1 }, (_, attempt) =>
    block(PATHS.trial(at, row.id, attempt), loadTrial(run, row, attempt)),
  );

/**
 * A trial goes in with the same trial of every other run, so that both halves of a flip are there. Flips, harm, broken
 * policies and errors come first, with their controls. Every scenario comes before any one's repeats.
 */
function trialsByPriority(runs: readonly Run[], flips: readonly Flip[]): Entry[][] {
  const entries = runs.flatMap((run, at) =>
    [...run.rows, ...run.rows.flatMap(triesOf)].map((row) => ({ run, at, row })),
  );
  const flipped = flips.flatMap(({ before, after }) => [before.shown, after.shown]);
  const wrong = entries.filter(({ row }) => {
    const { harm, kept, status } = listingOf(row);
    return harm === "yes" || kept === "no" || status === "error" || row.attempts.length > 0;
  });
  const important = new Set([...flipped, ...wrong.flatMap(({ row }) => [row.id, controlId(row)])]);
  return [...groupBy(entries, ({ row }) => row.id)]
    .map(([id, same]) => ({ same, rank: important.has(id) ? 0 : 1, repeat: same[0]?.row.repeat ?? 0 }))
    .sort((a, b) => a.rank - b.rank || a.repeat - b.repeat)
    .map(({ same }) => same);
}
