/** The names of what the page asks for: under `api/` when it is served, and of blocks in a single file. */
export const PATHS = {
  index: "index",
  version: "version",
  comparison: (baseline: number) => `comparison?baseline=${baseline}`,
  study: "study",
  trials: (run: number) => `trials?run=${run}`,
  trial: (run: number, id: string, attempt = 0) => `trial?run=${run}&id=${encodeURIComponent(id)}&attempt=${attempt}`,
  play: (run: number, id: string, play: string) =>
    `play?run=${run}&id=${encodeURIComponent(id)}&play=${encodeURIComponent(play)}`,
  marks: (run: number) => `marks?run=${run}`,
};

/** How a link names one play of an explanation. */
export const playName = ({ evidence }: { evidence: string }): string => evidence.replace(/^.*\/|\.jsonl$/g, "");
