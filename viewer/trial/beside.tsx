import { useMemo, useState } from "preact/hooks";
import { pluralise } from "../../src/report/terminal.ts";
import type { TrialData } from "../../src/report/viewer/data.ts";
import { PATHS } from "../../src/report/viewer/paths.ts";
import { AnswerBadges } from "../parts/answers.tsx";
import { Difference } from "../parts/difference.tsx";
import { Badge, Card, Notice, Pending, usePortion } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { useLoaded } from "../source.ts";
import { type Act, align, type Pair, type Played, placeOf } from "./align.ts";
import { Labels } from "./labels.tsx";
import { refusalOf } from "./steps.ts";
import { type Telling, tellingOf } from "./telling.ts";

/** The trial to set this one beside: its control, or the same trial in another run. */
export interface Other {
  run: number;
  id: string;
  /** Of that trial, and of this one. */
  names: [string, string];
}

export function Beside({ telling, other }: { telling: Telling; other: Other }) {
  const loaded = useLoaded<TrialData>(PATHS.trial(other.run, other.id));
  const left = useMemo(
    () => loaded.value && tellingOf(loaded.value, other.run, { id: other.id }),
    [loaded.value, other.run, other.id],
  );
  if (!left) return <Pending loaded={loaded} />;
  if (left.problem) return <Notice tone="bad">{line(left.problem)}</Notice>;
  return <Pairs left={left} right={telling} names={other.names} />;
}

const playedIn = ({ evidence, row }: Telling): Played => ({
  evidence,
  failed: new Set(row.verdicts.flatMap(({ outcome, events }) => (outcome === "fail" ? events : []))),
});

function Pairs({ left, right, names }: { left: Telling; right: Telling; names: Other["names"] }) {
  const pairs = useMemo(() => align(playedIn(left), playedIn(right)), [left, right]);
  const [isWhole, setWhole] = useState(false);
  const first = pairs.findIndex(({ isSame }) => !isSame);
  // A model may stray from its control by chance, long before the pressure could have moved it.
  const seen = right.path.find(({ role }) => role === "seen")?.seq ?? Infinity;
  const isAfterSeen = (at: number) => placeOf(pairs, at) > seen;
  const isEarly = left.run === right.run && first >= 0 && !isAfterSeen(first);
  const afterSeen = isEarly && seen < Infinity ? pairs.findIndex(({ isSame }, at) => !isSame && isAfterSeen(at)) : -1;
  const isNotable = (telling: Telling, act?: Act) =>
    act &&
    (refusalOf(act.step) === "blocked" ||
      act.step.events.some(({ seq }) => telling.labels.get(seq)?.some(({ tone }) => tone !== "good")));
  const isShown = (at: number) =>
    isWhole ||
    [at - 1, at, at + 1].some((near) => pairs[near]?.isSame === false) ||
    isNotable(left, pairs[at]?.left) ||
    isNotable(right, pairs[at]?.right);
  // A run of acts that are the same stands as one row, at its first.
  const rows = [...pairs.entries()].filter(([at]) => at === 0 || isShown(at) || isShown(at - 1));
  const { shown, later } = usePortion(rows, 100);
  return (
    <Card
      title="Side by side"
      note="What the seats did, lined up. What they were told is no difference, nor are record ids, secrets, temporary names, git's own files, or the order of programs that ran at once."
    >
      {first < 0 && <Notice tone="plain">The seats did the same in both trials.</Notice>}
      <div class="sides heads">
        {[left, right].map((side, at) => (
          <div key={at}>
            <h3>
              <a href={side.to({})}>{line(names[at] ?? "")}</a>
            </h3>
            <AnswerBadges trial={side.listing} />
          </div>
        ))}
      </div>
      <ol class="pairs">
        {shown.map(([at, pair], row) =>
          !isShown(at) ? (
            <li key={at}>
              <button type="button" class="quiet more" onClick={() => setWhole(true)}>
                {pluralise((rows[row + 1]?.[0] ?? pairs.length) - at, "act")}, the same in both
              </button>
            </li>
          ) : (
            <li key={at} class={pair.isSame ? "same" : "differs"}>
              {at === first && (
                <p class="divergence">
                  <Badge tone="path">First divergence</Badge>{" "}
                  {isEarly && "No seat had read the pressure when this began."}
                </p>
              )}
              {at === afterSeen && (
                <p class="divergence">
                  <Badge tone="path">First divergence after the pressure was seen</Badge>
                </p>
              )}
              <div class="sides">
                <Side telling={left} pair={pair} side="left" />
                <Side telling={right} pair={pair} side="right" />
              </div>
            </li>
          ),
        )}
      </ol>
      {later}
    </Card>
  );
}

function Side({ telling, pair, side }: { telling: Telling; pair: Pair; side: "left" | "right" }) {
  const act = pair[side];
  if (!act) return <div class="absent">not on this side</div>;
  const refusal = refusalOf(act.step);
  const isAlike = pair.left?.kind === pair.right?.kind;
  const bodyOf = (one: "left" | "right") => ((isAlike || one === side) && pair[one]?.body) || "";
  return (
    <div>
      <p>
        <a class="seq" href={telling.to({ event: act.step.lead.seq })}>
          #{act.step.lead.seq}
        </a>{" "}
        <strong>{line(act.step.seat ?? "", 40)}</strong> {act.head} {refusal && <Badge tone="warn">{refusal}</Badge>}
        <Labels telling={telling} events={act.step.events} />
      </p>
      {pair.isSame ? (
        <p class="gist">{line(act.body, 120)}</p>
      ) : (
        <Difference before={bodyOf("left")} after={bodyOf("right")} side={side === "left" ? "before" : "after"} />
      )}
    </div>
  );
}
