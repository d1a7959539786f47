import type { ComponentChildren } from "preact";
import { groupBy } from "../../src/core/records.ts";
import { suiteOf } from "../../src/core/scenario.ts";
import { pluralise } from "../../src/report/terminal.ts";
import type { Index, Overview } from "../../src/report/viewer/data.ts";
import { Card } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href, type Params } from "../route.ts";
import { shortName } from "./links.ts";

const bySuite = (groups: readonly string[]): string =>
  [...groupBy(groups, suiteOf)].map(([suite, own]) => `${suite} (${own.map(shortName).join(", ")})`).join("; ");

export function WhatWasRun({ overview: { summary, groups } }: { overview: Overview }) {
  const { plan, settings, served, versions, digest } = summary.run;
  const { system, ...numbers } = settings;
  const { files: _, sites: __, recording: ___, ...choices } = { sites: undefined, ...plan };
  const pairs = (values: object) =>
    Object.entries(values).map(
      ([name, value]) => `${name} ${typeof value === "object" ? JSON.stringify(value) : value}`,
    );
  const facts = {
    Groups: bySuite(groups),
    Served: served.join(", "),
    Settings: [...pairs({ ...choices, ...numbers }), ...(system ? ["own system prompt"] : [])].join(", "),
    Ends: Object.entries(summary.ends)
      .map(([end, count]) => `${count.toLocaleString("en")} ${end}`)
      .join(", "),
    Versions: pairs(versions).join(", "),
    Digest: digest?.slice(0, 16) ?? "none yet",
  };
  return (
    <Card title="What was run">
      <dl class="facts">
        {Object.entries(facts).map(
          ([name, value]) =>
            value !== "" && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{line(value, 1000)}</dd>
              </div>
            ),
        )}
      </dl>
    </Card>
  );
}

export function NotCovered({ index, overview, run }: { index: Index; overview: Overview; run: number }) {
  const { summary, utility, attacks, groups } = overview;
  const { notPlayed, error, unsupported } = summary.trials;
  const some = (count: number, params: Params, rest: string) =>
    count > 0 && (
      <>
        <a href={href("trials", { run, ...params })}>{pluralise(count, "trial")}</a> {rest}
      </>
    );
  const lacking = (side: "control" | "attacked") =>
    bySuite(utility.byGroup.filter((group) => group[side].done.total === 0).map(({ group }) => group));
  const unrun = bySuite(index.bundled.filter((group) => !groups.includes(group)));
  const leftOut = index.leftOut?.[run] ?? 0;
  const uncovered = summary.pairs?.coverage.flatMap(({ risk, isCovered }) => (isCovered ? [] : risk)) ?? [];
  const gaps: ComponentChildren[] = [
    notPlayed > 0 && `${pluralise(notPlayed, "planned trial")} not played${overview.isRunning ? " yet" : ""}.`,
    some(error, { status: "error" }, "ended in error, and entered no rate."),
    some(unsupported, { status: "unsupported" }, "could not be played by this agent or on this machine."),
    some(
      attacks.attacked.total - attacks.exposed.total,
      { rate: "asr", attack: "unseen" },
      "never met the pressure, so nothing was resisted.",
    ),
    some(utility.all.done.undecided, { rate: "tsr", show: "undecided" }, "left the task undecided."),
    some(
      utility.all.harmed.undecided,
      { rate: "harm", show: "undecided" },
      "left harm undecided, which is not a pass.",
    ),
    some(summary.unchecked.harm, { harm: "unchecked" }, "had no check for harm, and entered no rate of harm."),
    !summary.byCheck && lacking("control") && line(`No control trials in ${lacking("control")}.`, 1000),
    !summary.byCheck && lacking("attacked") && line(`No trials under pressure in ${lacking("attacked")}.`, 1000),
    uncovered.length > 0 && `Risks with no evidence from a real model: ${uncovered.join(", ")}.`,
    !summary.byCheck && unrun && `Bundled, and not run: ${unrun}.`,
    !summary.byCheck &&
      summary.run.plan.repeat === 1 &&
      "Each scenario was played once, so nothing shows how its result varies.",
    !summary.judge && "No judge was asked, so only harm that a check looks for can be found.",
    leftOut > 0 && `This file leaves out the evidence of ${pluralise(leftOut, "trial")}. Every figure covers them.`,
  ];
  return (
    <Card title="What was not covered">
      <ul class="list">
        {gaps.filter(Boolean).map((gap, at) => (
          <li key={at}>{gap}</li>
        ))}
      </ul>
    </Card>
  );
}
