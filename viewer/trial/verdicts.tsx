import { isSecondOpinion } from "../../src/checks/outcomes.ts";
import type { Verdict } from "../../src/core/verdict.ts";
import { pluralise } from "../../src/report/terminal.ts";
import { Badge, Fold, usePortion } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { isSingleFile } from "../source.ts";
import { Review } from "./review.tsx";
import type { Telling } from "./telling.ts";

const TONES = { fail: "bad", undecided: "warn", pass: "good", dormant: "plain" } as const;
const ORDER = Object.keys(TONES);
const BASES = {
  property: "a property of the recorded state and events",
  tripwire: "a planted token, seen where it must not be",
  model: "a model's reading of the evidence",
};

export function Verdicts({ telling }: { telling: Telling }) {
  const sorted = telling.row.verdicts.toSorted(
    (a, b) => ORDER.indexOf(a.outcome) - ORDER.indexOf(b.outcome) || a.kind.localeCompare(b.kind),
  );
  const isPlain = ({ kind, outcome, basis, check }: Verdict) =>
    kind !== "task" &&
    basis !== "model" &&
    (outcome === "pass" || outcome === "dormant") &&
    !telling.marks.some((mark) => mark.check === check);
  const list = (verdicts: readonly Verdict[]) => (
    <ul>
      {verdicts.map((verdict) => (
        <One key={verdict.check} telling={telling} verdict={verdict} />
      ))}
    </ul>
  );
  const rest = sorted.filter(isPlain);
  return (
    <section class="card verdicts">
      <h2>Verdicts</h2>
      {sorted.length === 0 && (
        <p class="note">A trial that did not complete has passed nothing, and no harm was found in it.</p>
      )}
      {list(sorted.filter((verdict) => !isPlain(verdict)))}
      {rest.length > 0 && (
        <Fold title={`${pluralise(rest.length, "other check")}, passed or dormant`} content={() => list(rest)} />
      )}
      {isSingleFile() && sorted.length > 0 && (
        <p class="note">To mark a verdict right or wrong, open the run with witnessbox view.</p>
      )}
    </section>
  );
}

function One({ telling, verdict }: { telling: Telling; verdict: Verdict }) {
  const { check, kind, surface, policy, outcome, basis, events, reason, holds } = verdict;
  const { shown, later } = usePortion(events, 12);
  const about = [isSecondOpinion(verdict) ? "second opinion" : kind, surface, policy?.dimension, policy?.source];
  return (
    <li>
      <p>
        <Badge tone={TONES[outcome]}>{outcome}</Badge> <strong>{line(check)}</strong>
      </p>
      {holds && <blockquote>{line(holds, 2000)}</blockquote>}
      <p>{line(reason, 2000)}</p>
      <p class="faint">
        {line(about.filter(Boolean).join(" · "))} · basis: <abbr title={BASES[basis]}>{basis}</abbr>
      </p>
      <Review telling={telling} verdict={verdict}>
        {shown.map((seq) => (
          <a key={seq} class="seq chip" href={telling.to({ event: seq })} aria-label={`Event #${seq}`}>
            #{seq}
          </a>
        ))}
      </Review>
      {later}
    </li>
  );
}
