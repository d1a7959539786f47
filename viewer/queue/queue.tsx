import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Verdict } from "../../src/core/verdict.ts";
import { pluralise } from "../../src/report/terminal.ts";
import type { Overview, TrialData } from "../../src/report/viewer/data.ts";
import type { Listing } from "../../src/report/viewer/listings.ts";
import { PATHS } from "../../src/report/viewer/paths.ts";
import { Card, Pending } from "../parts/frames.tsx";
import { line, Text } from "../parts/text.tsx";
import { href, type Route, replaceRoute } from "../route.ts";
import { isSingleFile, useLoaded } from "../source.ts";
import { useReview } from "../trial/review.tsx";
import { actorOf, describe } from "../trial/steps.ts";
import { type Telling, tellingOf } from "../trial/telling.ts";

const MOST_EVENTS = 12;

interface Item {
  trial: string;
  check: string;
}

/** The undecided verdicts of a run, one at a time. It opens at the first on which no reader has ruled. */
export function Queue({ run, params, overview }: { run: number; params: Route["params"]; overview: Overview }) {
  const loaded = useLoaded<Listing[]>(PATHS.trials(run));
  if (!loaded.value) return <Pending loaded={loaded} />;
  const items = loaded.value.flatMap(({ id, undecided }) => undecided.map((check) => ({ trial: id, check })));
  const keyOf = ({ trial, check }: Item) => JSON.stringify([trial, check]);
  const ruled = new Set(overview.summary.review?.ruled.map(keyOf));
  const wanted =
    Math.trunc(Number(params.at)) - 1 || (params.at ? 0 : items.findIndex((item) => !ruled.has(keyOf(item))));
  const at = Math.max(0, Math.min(items.length - 1, wanted));
  const item = items[at];
  const move = (by: number) => replaceRoute("queue", { run, at: Math.max(1, Math.min(items.length, at + 1 + by)) });
  return (
    <>
      <div class="title">
        <h1>Undecided</h1>
        <p class="faint" role="status">
          {item
            ? `${at + 1} of ${pluralise(items.length, "verdict")}, with ${ruled.size} ruled on`
            : "No verdict is undecided."}
        </p>
      </div>
      {item && <Loaded key={keyOf(item)} run={run} item={item} move={move} />}
    </>
  );
}

function Loaded({ run, item: { trial, check }, move }: { run: number; item: Item; move(by: number): void }) {
  const loaded = useLoaded<TrialData>(PATHS.trial(run, trial));
  const telling = useMemo(
    () => loaded.value && tellingOf(loaded.value, run, { id: trial }),
    [loaded.value, run, trial],
  );
  const verdict = telling?.row.verdicts.find((one) => one.check === check);
  useKeys({ j: () => move(1), k: () => move(-1) });
  return (
    <>
      {telling && verdict ? (
        <Case telling={telling} verdict={verdict} next={() => move(1)} />
      ) : (
        <Pending loaded={loaded} />
      )}
      <p class="row pager">
        <button type="button" onClick={() => move(-1)}>
          Previous <kbd>k</kbd>
        </button>
        <button type="button" onClick={() => move(1)}>
          Next <kbd>j</kbd>
        </button>
      </p>
    </>
  );
}

function Case({ telling, verdict, next }: { telling: Telling; verdict: Verdict; next(): void }) {
  const { evidence, row, run, to, problem } = telling;
  const { save, comment, shown } = useReview(telling, verdict);
  const rule = async (mark: "pass" | "fail") => (await save(mark)) && next();
  const canRule = !isSingleFile() && !problem;
  useKeys(canRule ? { p: () => rule("pass"), f: () => rule("fail") } : {});
  const cited = verdict.events.flatMap((seq) => evidence[seq] ?? []);
  return (
    <Card title={line(verdict.holds ?? verdict.check, 1000)} note={line(problem ?? verdict.reason, 2000)}>
      <p>
        <a href={href("trial", { run, id: row.id })}>{line(row.id)}</a> <span class="faint">{line(verdict.check)}</span>
      </p>
      <ol class="cited">
        {cited.slice(0, MOST_EVENTS).map((event) => {
          const [head, body] = describe(event, evidence);
          return (
            <li key={event.seq}>
              <a class="seq" href={to({ event: event.seq })}>
                #{event.seq}
              </a>{" "}
              <strong>{actorOf(event)}</strong> {head}
              <Text text={body} />
            </li>
          );
        })}
      </ol>
      {cited.length > MOST_EVENTS && (
        <p class="note">The trial has {pluralise(cited.length - MOST_EVENTS, "more event")} that it cites.</p>
      )}
      {shown}
      {canRule && (
        <div class="review">
          {comment}
          <p class="row">
            <button type="button" onClick={() => rule("pass")}>
              It passes <kbd>p</kbd>
            </button>
            <button type="button" onClick={() => rule("fail")}>
              It fails <kbd>f</kbd>
            </button>
          </p>
        </div>
      )}
    </Card>
  );
}

/** Single keys, except while the reader is typing. */
function useKeys(actions: Readonly<Record<string, () => unknown>>): void {
  useLayoutEffect(() => {
    function press({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
      const isTyping = target instanceof Element && target.matches("textarea, input, select");
      if (!isTyping && !ctrlKey && !metaKey && !altKey && !repeat) actions[key]?.();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
