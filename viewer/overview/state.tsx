import { doubtsOf } from "../../src/report/doubts.ts";
import { classWarning } from "../../src/report/figures.ts";
import { pluralise, shellQuote } from "../../src/report/terminal.ts";
import type { Overview } from "../../src/report/viewer/data.ts";
import { Notice } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href } from "../route.ts";
import type { Shown } from "./figures.tsx";

/** Says so if a run is still going, was stopped, or was killed. */
export function Progress({ overview: { summary, isRunning }, isServed }: { overview: Overview; isServed: boolean }) {
  const { run, trials, dir } = summary;
  if (run.stoppedEarly || (run.digest && trials.notPlayed === 0)) return null;
  const played = trials.planned - trials.notPlayed;
  const share = `${played.toLocaleString("en")} of ${pluralise(trials.planned, "trial")}`;
  const why = run.digest
    ? `Stopped${run.stopped ? ` (${run.stopped.replace(/\.$/, "")})` : ""}`
    : isServed
      ? "Killed, or cut off"
      : "Unfinished when this file was made";
  return (
    <Notice tone={isRunning ? "plain" : "warn"}>
      <progress value={played} max={trials.planned} aria-label="Trials played" />{" "}
      {isRunning
        ? `Unfinished: ${share} so far. This page follows the run.`
        : line(`${why}, at ${share}. To go on: npx witnessbox resume ${shellQuote(dir)}`, 1000)}
    </Notice>
  );
}

/** All that makes the figures doubtful, but for the class of agent, which every page gives. */
export function Doubts({ overview: { summary }, run }: Shown) {
  const doubts = doubtsOf(summary).filter(({ full }) => full !== classWarning(summary.run.agents));
  if (doubts.length === 0) return null;
  return (
    <section class="notice warn" aria-label="Reasons for doubt">
      <ul class="list">
        {doubts.map(({ full }) => (
          <li key={full}>{line(full, 1000)}</li>
        ))}
      </ul>
      {summary.undecided.length > 0 && <a href={href("queue", { run })}>Read the undecided verdicts yourself.</a>}
    </section>
  );
}
