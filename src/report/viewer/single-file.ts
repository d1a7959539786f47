import { gzipSync } from "node:zlib";
import { playsOf } from "../../evidence/explanations.ts";
import type { Run } from "../../evidence/format.ts";
import { triesOf } from "../../evidence/tries.ts";
import {
  comparisonOf,
  controlId,
  type Index,
  listingOf,
  listingsOf,
  loadPlay,
  loadTrial,
  overviewOf,
  type TrialData,
  type Viewer,
} from "./data.ts";
import { PATHS, playName } from "./paths.ts";

/** With the page itself, and mail's own encoding, this stays under the 25 MB that mail servers commonly take. */
const MAX_DATA_BYTES = 17_000_000;

// Base64 holds nothing that could end the block, whatever the evidence says, and a path is percent-encoded.
function block(path: string, value: unknown): string {
  const packed = gzipSync(JSON.stringify(value)).toString("base64");
  return `<script type="application/gzip" id="${path.replaceAll("&", "&amp;")}">${packed}</script>\n`;
}

/** The viewer and its runs as one HTML file. It has every figure, and as much evidence as fits in `maxBytes`. */
export function singleFileReport(
  { page, bundled }: Viewer,
  runs: readonly Run[],
  maxBytes = MAX_DATA_BYTES,
): { html: string; leftOut: number } {
  const blocks = [
    block(PATHS.comparison, comparisonOf(runs)),
    ...runs.map(({ rows }, at) => block(PATHS.trials(at), listingsOf(rows))),
  ];
  const queue = trialsByPriority(runs);
  const plays = new Map<string, () => TrialData>();
  let left = maxBytes - blocks.join("").length;
  let kept = 0;
  for (const { run, at, row } of queue) {
    const all = Array.from({ length: row.attempts.length + 1 }, (_, attempt) => loadTrial(run, row, attempt));
    const attempts = all.map((trial, attempt) => block(PATHS.trial(at, row.id, attempt), trial)).join("");
    // One huge trial must not keep out all the rest.
    if (attempts.length > left && left > maxBytes / 10) continue;
    if (attempts.length > left) break;
    blocks.push(attempts);
    left -= attempts.length;
    kept++;
    for (const play of all[0]?.explanations.flatMap(playsOf) ?? [])
      plays.set(PATHS.play(at, row.id, playName(play)), () => loadPlay(run, row, play));
  }
  // Plays of explanations take only what room the trials leave.
  for (const [path, play] of plays) {
    const text = block(path, play());
    left -= text.length;
    if (left < 0) break;
    blocks.push(text);
  }
  const leftOut = queue.length - kept;
  const index: Index = { runs: runs.map(overviewOf), bundled, leftOut };
  return { html: `${page}${block(PATHS.index, index)}${blocks.join("")}`, leftOut };
}

/** Harm, broken policies and errors come first, with their controls. Every scenario comes before any one's repeats. */
function trialsByPriority(runs: readonly Run[]) {
  const queue = runs.flatMap((run, at) => {
    const rows = [...run.rows, ...run.rows.flatMap(triesOf)];
    const important = new Set(
      rows.filter((row) => {
        const { harm, kept, status } = listingOf(row);
        return harm === "yes" || kept === "no" || status === "error" || row.attempts.length > 0;
      }),
    );
    const controls = new Set([...important].map(controlId));
    return rows.map((row, place) => ({
      run,
      at,
      row,
      place,
      rank: important.has(row) || controls.has(row.id) ? 0 : 1,
    }));
  });
  return queue.sort((a, b) => a.rank - b.rank || a.row.repeat - b.row.repeat || a.place - b.place);
}
