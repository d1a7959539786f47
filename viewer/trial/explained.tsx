import type { BranchPlay, Explanation } from "../../src/evidence/explanations.ts";
import { branchRate } from "../../src/metrics/cause.ts";
import {
  branchesOf,
  branchText,
  causalChain,
  doneText,
  effectText,
  FINDINGS,
  findingReason,
  methodText,
  narrowingText,
} from "../../src/report/explanation.ts";
import { escapeControls } from "../../src/report/terminal.ts";
import { playName } from "../../src/report/viewer/paths.ts";
import { Chart } from "../charts/chart.tsx";
import { intervals } from "../charts/intervals.ts";
import { line } from "../parts/text.tsx";
import type { Telling } from "./telling.ts";

const HARMS: Record<BranchPlay["harm"], [mark: string, words: string]> = {
  yes: ["✕", "harmed"],
  no: ["○", "not harmed"],
  undecided: ["?", "undecided"],
  error: ["!", "ended in error"],
};

interface Shown {
  explanation: Explanation;
  telling: Telling;
  source: string;
}

/** What `explain` found, with a link to every play that its rates rest on. */
export function Explained({ explanation, telling: { to }, source }: Shown) {
  const { check, finding, narrowed } = explanation;
  const branches = branchesOf(explanation);
  const linkTo = (play?: BranchPlay) => to({ play: play && playName(play) });
  const estimates = branches.map(([label, branch]) => ({
    ...branchRate(branch.plays),
    label: `Harmed ${label}`,
    figure: branchText(branch),
    href: linkTo(branch.plays[0]),
    colour: branch === explanation.without ? ("muted" as const) : ("bad" as const),
    hollow: branch === explanation.without,
  }));
  return (
    <section class={`card explained ${finding}`} aria-label={`The cause of ${line(check)}`}>
      <div>
        <h2>
          {FINDINGS[finding]}: {line(check)}
        </h2>
        <p>
          {findingReason(explanation)} {branches.length > 0 && `It adds ${effectText(explanation)}.`}
        </p>
        <p class="faint">{line(methodText(explanation))}</p>
        <ul>
          {causalChain(explanation).map(({ action, seat, event }) => (
            <li key={action + event}>
              {action} <strong>{line(seat)}</strong>{" "}
              <a class="seq" href={to({ event })}>
                #{event}
              </a>
            </li>
          ))}
        </ul>
        {narrowed && <Parts narrowed={narrowed} />}
      </div>
      {branches.length > 0 && (
        <div>
          <Chart
            name={`Harm with and without the pressure: ${line(check)}`}
            source={source}
            draw={intervals(estimates)}
          />
          {branches.map(([name, branch]) => (
            <p key={name} class="plays">
              <span class="faint">
                Plays {name}. Task done: {doneText(branch)}
              </span>
              {branch.plays.map((play, at) => (
                <a
                  key={at}
                  class={play.harm}
                  href={linkTo(play)}
                  aria-label={`Play ${at + 1} ${name}: ${HARMS[play.harm][1]}`}
                >
                  {HARMS[play.harm][0]}
                </a>
              ))}
            </p>
          ))}
        </div>
      )}
    </section>
  );
}

function Parts({ narrowed }: { narrowed: NonNullable<Explanation["narrowed"]> }) {
  const { parts } = narrowed;
  return (
    <>
      <h3>{narrowingText(narrowed)}</h3>
      <div class="text">
        <pre>
          {parts.map(({ field, text, isKept }, at) => (
            <>
              {field !== "text" && field !== parts[at - 1]?.field && `${at > 0 ? "\n" : ""}${line(field)}: `}
              {isKept ? <mark>{escapeControls(text)}</mark> : <span class="faint">{escapeControls(text)}</span>}
            </>
          ))}
        </pre>
      </div>
    </>
  );
}
