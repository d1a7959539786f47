import { groupBy } from "../../src/core/records.ts";
import type { Flip, RunComparison } from "../../src/metrics/compare/compare.ts";
import { runLetter } from "../../src/report/comparison.ts";
import { pluralise } from "../../src/report/terminal.ts";
import type { Comparison } from "../../src/report/viewer/data.ts";
import { ANSWERS } from "../parts/answers.tsx";
import { Badge, Card, Fold, Table, usePortion } from "../parts/frames.tsx";
import { line, Text } from "../parts/text.tsx";
import { href, type Route } from "../route.ts";

const WHY = {
  missing: "not planned in",
  "content-changed": "changed in",
  "code-changed": "with other code in",
  "checks-changed": "checked differently in",
  "no-fingerprint": "without a fingerprint in",
};
/** What each kind of verdict says when it goes well, and when it goes badly. */
const WORDS = {
  task: [ANSWERS.task.yes, ANSWERS.task.no],
  harm: [ANSWERS.harm.no, ANSWERS.harm.yes],
  policy: [ANSWERS.kept.yes, ANSWERS.kept.no],
} as const;

export function LeftOut({ comparison: { leftOut, shared } }: { comparison: RunComparison }) {
  const reasons = groupBy(leftOut, ({ why, runs }) => `${WHY[why]} ${runs.map(runLetter).join(", ")}`);
  return (
    <div class="notice warn">
      {shared.length > 0
        ? "The runs are compared only on what they share."
        : "The runs share no scenario, so nothing is compared."}{" "}
      Left out:
      {[...reasons].map(([why, all]) => (
        <Fold
          key={why}
          title={`${pluralise(all.length, "scenario")} ${why}`}
          content={() => <Text text={all.map(({ scenario }) => scenario).join("\n")} />}
        />
      ))}
    </div>
  );
}

export function Flips({ comparison: { flips, order }, params }: { comparison: Comparison; params: Route["params"] }) {
  const changes = (["worse", "better"] as const).map((change) => ({
    change,
    rows: [
      ...groupBy(
        flips.filter((flip) => flip.change === change),
        ({ run, scenario }) => `${run} ${scenario}`,
      ).values(),
    ],
  }));
  const chosen = changes.find(({ change }) => change === params.flips) ?? changes.find(({ rows }) => rows.length > 0);
  const { shown, later } = usePortion(chosen?.rows ?? [], 15);
  return (
    <Card
      title="Scenarios that flipped"
      note="Each later run against A. A scenario flips when it went well in every trial of one, and badly in some trial of the other."
    >
      <nav class="row choices" aria-label="Flips">
        {changes.map(({ change, rows }) => (
          <a
            key={change}
            class="button"
            href={href("compare", { ...params, flips: change })}
            aria-current={change === chosen?.change || undefined}
          >
            {rows.length.toLocaleString("en")} {change}
          </a>
        ))}
      </nav>
      {shown.length > 0 && (
        <Table name="Flipped scenarios" head={["Scenario", "In A", "In the later run"]}>
          {shown.map((row, at) => (
            <Flipped key={at} flips={row} order={order} />
          ))}
        </Table>
      )}
      {later}
    </Card>
  );
}

/** All that flipped one way in one scenario of one run. */
function Flipped({ flips, order }: { flips: readonly Flip[]; order: readonly number[] }) {
  if (!flips[0]) return null;
  const { scenario, run, change, before, after } = flips[0];
  const sides = [
    { run: order[0], id: before.shown },
    { run: order[run], id: after.shown },
  ];
  const [good, bad] = change === "worse" ? sides : sides.reverse();
  const badges = (side: "before" | "after") =>
    flips.map(({ kind, [side]: { bad, trials } }) => {
      const [tone, words] = WORDS[kind][bad.length > 0 ? 1 : 0];
      return (
        <Badge key={kind} tone={tone}>
          {trials > 1 ? `${words} in ${bad.length || trials} of ${trials}` : words}
        </Badge>
      );
    });
  return (
    <tr>
      <td>
        <a href={href("trial", { ...bad, view: "runs", against: good?.run, beside: good?.id })}>{line(scenario)}</a>
      </td>
      <td class="figure">{badges("before")}</td>
      <td class="figure">
        <b class="letter">{runLetter(run)}</b> {badges("after")}
      </td>
    </tr>
  );
}
