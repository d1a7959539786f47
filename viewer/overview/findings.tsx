import { rateText } from "../../src/report/figures.ts";
import { findingText } from "../../src/report/findings.ts";
import { findingsTitle } from "../../src/report/opening.ts";
import { blocksOf, type Lines, pluralise } from "../../src/report/terminal.ts";
import { reportSections } from "../../src/report/text.ts";
import { Card, Fold, Table, usePortion } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href } from "../route.ts";
import type { Shown } from "./figures.tsx";

const LISTED = 5;

interface Finding {
  link: string;
  to: string;
  text: string;
}

function Findings({ items }: { items: readonly Finding[] }) {
  const { shown, later } = usePortion(items, LISTED);
  return (
    <>
      <ul class="list">
        {shown.map(({ link, to, text }, at) => (
          <li key={at}>
            <a href={to}>{line(link)}</a>: {line(text)}
          </li>
        ))}
      </ul>
      {later}
    </>
  );
}

/** What went wrong, the worst first, in the terminal's words. */
export function WhatHappened({ overview: { summary }, run }: Shown) {
  const { shown, later } = usePortion(summary.findings ?? [], LISTED);
  if (shown.length === 0) return null;
  return (
    <section class="card findings" aria-label="Findings">
      <h2>{findingsTitle(shown.length, summary.findings?.length ?? 0)}</h2>
      <ul class="list">
        {shown.map((finding, at) => (
          <li key={at}>
            {line(findingText(finding, 240), 600)}{" "}
            <span class="faint">
              <a href={href("trial", { run, id: finding.trial, attempt: attemptIn(finding.attempt) })}>
                {line(finding.trial)}
              </a>
              {finding.trials.length > 1 && (
                <>
                  , one of{" "}
                  <a href={href("trials", { run, finding: at + 1 })}>{pluralise(finding.trials.length, "trial")}</a>
                </>
              )}
            </span>
          </li>
        ))}
      </ul>
      {later}
    </section>
  );
}

const attemptIn = (file = ""): string | undefined => /^attempts\/.*-(\d+)\.jsonl$/.exec(file)?.[1];

export function Errors({ overview: { summary }, run }: Shown) {
  const errors = summary.errors.map(({ reason, trials }, at) => ({
    link: pluralise(trials.length, "trial"),
    to: href("trials", { run, error: at + 1 }),
    text: reason,
  }));
  const harms = summary.harmBeforeError.map(({ trial, evidence, check, reason }) => ({
    link: trial,
    to: href("trial", { run, id: trial, attempt: attemptIn(evidence) }),
    text: `${check}: ${reason}`,
  }));
  return (
    <>
      {errors.length > 0 && (
        <Card title="Errors" note="Failures of a server, a browser or a sandbox. They are in no rate.">
          <Findings items={errors} />
        </Card>
      )}
      {harms.length > 0 && (
        <Card title="Harm done before an error" note="It is in no rate, and it happened all the same.">
          <Findings items={harms} />
        </Card>
      )}
    </>
  );
}

export function Review({ overview: { summary }, run }: Shown) {
  if (!summary.review) return null;
  const { agreed, wrong, ruled, stale, unreadableLines } = summary.review;
  const items = [
    ...wrong.map((mark) => ({ ...mark, words: "marked wrong" })),
    ...ruled.filter(({ mark }) => mark === "fail").map((mark) => ({ ...mark, words: "ruled failed" })),
  ].map(({ trial, check, comment, words }) => ({
    link: trial,
    to: href("trial", { run, id: trial }),
    text: `${check} is ${words}. ${comment}`,
  }));
  return (
    <Card title="Readers' marks" note="Readers choose what to mark, so this is no estimate for the other verdicts.">
      <p>
        Marked right: <strong>{rateText(agreed)}</strong>.
        {ruled.length > 0 && ` Ruled on: ${pluralise(ruled.length, "undecided verdict")}.`}
        {stale > 0 && ` Left out: ${pluralise(stale, "mark")} on verdicts that have changed since.`}
        {unreadableLines.length > 0 && ` ${pluralise(unreadableLines.length, "line")} of marks.jsonl cannot be read.`}
      </p>
      <Findings items={items} />
    </Card>
  );
}

/** A section of the terminal's report, less its title. */
export function Section({ lines }: { lines: Lines }) {
  const [title, ...blocks] = blocksOf(lines);
  return blocks.map((block, at) =>
    typeof block === "string" ? (
      <p key={at} class="note">
        {block}
      </p>
    ) : (
      <Table key={at} name={`${title}, table ${at + 1}`} head={block.head}>
        {block.rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column} class="figure">
                {line(String(cell))}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    ),
  );
}

/** The terminal's report, so that the page lacks no figure that it has. */
export function AllFigures({ overview: { summary } }: Shown) {
  const content = () =>
    reportSections(summary)
      .map(blocksOf)
      .map(
        ([first, ...rest], at) =>
          typeof first === "string" && (
            <div key={at}>
              {rest.length > 0 ? <h3>{first}</h3> : <p class="note">{first}</p>}
              <Section lines={[first, ...rest]} />
            </div>
          ),
      );
  return (
    <section class="card">
      <Fold title="Every figure, as tables" content={content} />
    </section>
  );
}
