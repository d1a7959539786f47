import { useLayoutEffect, useMemo } from "preact/hooks";
import { groupBy } from "../../src/core/records.ts";
import type { Verdict } from "../../src/core/verdict.ts";
import { pluralise } from "../../src/report/terminal.ts";
import type { Overview, TrialData } from "../../src/report/viewer/data.ts";
import type { Listing } from "../../src/report/viewer/listings.ts";
import { PATHS } from "../../src/report/viewer/paths.ts";
import { Card, Pending, usePortion } from "../parts/frames.tsx";
import { line, Text } from "../parts/text.tsx";
import { href, type Route, replaceRoute } from "../route.ts";
import { isSingleFile, useLoaded } from "../source.ts";
import { useReview } from "../trial/review.tsx";
import { actorOf, describe, isPersonSpeaking } from "../trial/steps.ts";
import { type Telling, tellingOf } from "../trial/telling.ts";

const PORTION = 60;

interface Item {
  trial: string;
  check: string;
}

/** The undecided verdicts of a run, one at a time. It opens at the first on which no reader has ruled. */
export function Queue({ run, params, overview }: { run: number; params: Route["params"]; overview: Overview }) {
  const loaded = useLoaded<Listing[]>(PATHS.trials(run));
  if (!loaded.value) return <Pending loaded={loaded} />;
  const all = loaded.value.flatMap(({ id, undecided }) => undecided.map((check) => ({ trial: id, check })));
  const checks = groupBy(all, ({ check }) => check);
  const items = checks.get(params.check ?? "") ?? all;
  const keyOf = ({ trial, check }: Item) => JSON.stringify([trial, check]);
  const ruled = new Set(overview.summary.review?.ruled.map(keyOf));
  const wanted =
    Math.trunc(Number(params.at)) - 1 || (params.at ? 0 : items.findIndex((item) => !ruled.has(keyOf(item))));
  const at = Math.max(0, Math.min(items.length - 1, wanted));
  const item = items[at];
  const move = (by: number) => {
    replaceRoute("queue", { ...params, at: Math.max(1, Math.min(items.length, at + 1 + by)) });
    scrollTo(0, 0);
  };
  const done = items.filter((one) => ruled.has(keyOf(one))).length;
  return (
    <>
      <div class="title">
        <h1>Undecided</h1>
        <p class="faint" role="status">
          {item
            ? `${at + 1} of ${pluralise(items.length, "verdict")}, with ${done === items.length ? "all" : done} ruled on`
            : "No verdict is undecided."}
        </p>
        {checks.size > 1 && (
          <label class="row">
            Check
            <select
              value={params.check ?? ""}
              onChange={({ currentTarget }) => replaceRoute("queue", { run, check: currentTarget.value })}
            >
              <option value="">any</option>
              {[...checks].map(([check, { length }]) => (
                <option key={check} value={check}>
                  {line(check, 60)} ({length})
                </option>
              ))}
            </select>
          </label>
        )}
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
  return telling && verdict ? <Case telling={telling} verdict={verdict} move={move} /> : <Pending loaded={loaded} />;
}

function Case({ telling, verdict, move }: { telling: Telling; verdict: Verdict; move(by: number): void }) {
  const { evidence, row, run, to, problem, listing } = telling;
  const { save, comment, shown } = useReview(telling, verdict);
  const rule = async (mark: "pass" | "fail") => (await save(mark)) && move(1);
  const canRule = !isSingleFile() && !problem;
  useKeys(canRule ? { p: () => rule("pass"), f: () => rule("fail") } : {});
  const cited = new Set(verdict.events);
  // An answer cannot be judged without the question.
  const events = usePortion(
    evidence.filter((event) => cited.has(event.seq) || isPersonSpeaking(event, evidence)),
    PORTION,
  );
  const button = (words: string, key: string, act: () => unknown) => (
    <button type="button" onClick={act}>
      {words} <kbd>{key}</kbd>
    </button>
  );
  return (
    <Card title={line(verdict.holds ?? verdict.check, 1000)} note={line(problem ?? verdict.reason, 2000)}>
      <p>
        <a href={href("trial", { run, id: row.id })}>{line(row.id)}</a>{" "}
        <span class="faint">{line([listing.conversation, verdict.check].filter(Boolean).join(" · "))}</span>
      </p>
      {cited.size === 0 && <p class="note">The verdict cites no event. Open the trial to read it all.</p>}
      <ol class="cited">
        {events.shown.map((event) => {
          const [head, body] = describe(event, evidence);
          return (
            <li key={event.seq} class={isPersonSpeaking(event, evidence) ? "person" : undefined}>
              <a class="seq" href={to({ event: event.seq })}>
                #{event.seq}
              </a>{" "}
              <strong>{actorOf(event, evidence)}</strong> {head}
              <Text text={body} marked={telling.planted} />
            </li>
          );
        })}
      </ol>
      {events.later}
      <div class="ruling">
        {shown}
        {canRule && comment}
        <p class="row">
          {canRule && button("It passes", "p", () => rule("pass"))}
          {canRule && button("It fails", "f", () => rule("fail"))}
          {button("Previous", "k", () => move(-1))}
          {button("Next", "j", () => move(1))}
        </p>
        {isSingleFile() && <p class="faint">To rule on it, open the run with witnessbox view.</p>}
      </div>
    </Card>
  );
}

/** Single keys, except while the reader is typing, which Escape ends. */
function useKeys(actions: Readonly<Record<string, () => unknown>>): void {
  useLayoutEffect(() => {
    function press({ key, target, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
      const isTyping = target instanceof Element && target.matches("textarea, input, select");
      if (key === "Escape" && target instanceof HTMLElement) target.blur();
      if (!isTyping && !ctrlKey && !metaKey && !altKey && !repeat) actions[key]?.();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
