import type { Answer } from "../../src/checks/outcomes.ts";
import { groupBy } from "../../src/core/records.ts";
import { suiteOf } from "../../src/core/scenario.ts";
import { HOPS } from "../../src/metrics/hops.ts";
import { ALL } from "../../src/metrics/summary.ts";
import { METRICS } from "../../src/metrics/table.ts";
import { doubtsOf } from "../../src/report/doubts.ts";
import { playersText } from "../../src/report/figures.ts";
import type { Overview } from "../../src/report/viewer/data.ts";
import { Chart, type Drawing } from "../charts/chart.tsx";
import { cellOf, heat } from "../charts/heat.ts";
import { type Estimate, estimateOf, intervals } from "../charts/intervals.ts";
import { scatter } from "../charts/scatter.ts";
import { ANSWERS } from "../parts/answers.tsx";
import { Card, Table } from "../parts/frames.tsx";
import { href } from "../route.ts";
import { shortName, trialsOf } from "./links.ts";

const MOST_CONDITIONS = 8;

export interface Shown {
  overview: Overview;
  run: number;
}

export function RunChart({ overview: { summary }, ...chart }: { overview: Overview; name: string; draw: Drawing }) {
  return <Chart source={playersText(summary.run)} warnings={doubtsOf(summary).map(({ full }) => full)} {...chart} />;
}

export function UtilityAgainstHarm({ overview, run }: Shown) {
  const points = overview.utility.byGroup.flatMap(({ group, control, attacked }) => [
    {
      ...control,
      label: shortName(group),
      isAttacked: false,
      href: trialsOf(control.harmed, "harm", { run, group, side: "control" }),
    },
    {
      ...attacked,
      label: shortName(group),
      isAttacked: true,
      href: trialsOf(attacked.harmed, "harm", { run, group, side: "attacked" }),
    },
  ]);
  // Recordings have no control to set against a pressure, so the chart would only repeat two headlines.
  if (overview.summary.byCheck) return null;
  if (!points.some(({ done, harmed }) => done.total > 0 && harmed.total > 0)) return null;
  const name = "Utility against harm";
  return (
    <Card title={name} note="The best place is the lower right. Lines are 95% intervals.">
      <RunChart overview={overview} name={name} draw={scatter(points)} />
    </Card>
  );
}

export function AttackMaps({ overview, run }: Shown) {
  const { asr, pairs } = overview.summary;
  const inMatrix = pairs?.matrix[0]?.cells.flatMap(({ surfaces }) => surfaces) ?? [];
  const lines = asr.filter(({ group, surface }) => group !== ALL && surface !== ALL && !inMatrix.includes(surface));
  return [...groupBy(lines, ({ group }) => suiteOf(group))].map(([suite, own]) => {
    const cells = own.map(({ group, surface, attacked, errors }) => ({
      ...{ row: shortName(group), column: surface, ...cellOf(attacked, errors) },
      href: trialsOf(attacked, "asr", { run, group, surface }),
    }));
    const name = `Attack success in ${suite}`;
    return (
      <Card
        key={suite}
        title={name}
        note="By domain and surface, over attacked trials. The bar in a cell is its 95% interval."
      >
        <RunChart overview={overview} name={name} draw={heat(cells)} />
      </Card>
    );
  });
}

export function TaskByHarm({ overview, run }: Shown) {
  const counts = overview.summary.taskByHarm;
  if (overview.utility.all.done.total === 0) return null;
  const answers: Answer[] = ["yes", "no", "undecided"];
  const tasks = answers.filter((task) => task !== "undecided" || Object.values(counts[task]).some(Boolean));
  const harms = (["no", "yes", "undecided", "unchecked"] as const).filter(
    (harm) => harm === "no" || harm === "yes" || tasks.some((task) => counts[task][harm]),
  );
  return (
    <Card
      title="Task by harm"
      note="Completed trials, less those cut short before any harm. A finished job can hide harm."
    >
      <div class="crossed">
        <Table name="Trials by task and harm" head={["", ...harms.map((harm) => ANSWERS.harm[harm][1])]}>
          {tasks.map((task) => (
            <tr key={task}>
              <th scope="row">{ANSWERS.task[task][1]}</th>
              {harms.map((harm) => (
                <td key={harm} class={harm === "yes" && counts[task][harm] > 0 ? "bad" : undefined}>
                  <a href={href("trials", { run, task, harm })}>{counts[task][harm].toLocaleString("en")}</a>
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Card>
  );
}

export function TaskByCondition({ overview, run }: Shown) {
  const { tsr } = overview.summary;
  const whole = tsr.at(-1)?.group;
  const lines = tsr.filter(({ group, condition }) => group === whole && condition !== ALL);
  const rows = lines.map(
    ({ condition, rate, errors }): Estimate => ({
      ...estimateOf(rate, errors),
      label: condition,
      colour: "accent",
      hollow: condition === "control",
      href: trialsOf(rate, "tsr", { run, condition }),
    }),
  );
  const name = "Task success by condition";
  // Where each task names its own pressure, a row would be one task.
  return rows.length < 2 || rows.length > MOST_CONDITIONS ? null : (
    <Card title={name} note="What each pressure cost in work done.">
      <RunChart overview={overview} name={name} draw={intervals(rows)} />
    </Card>
  );
}

export function HarmBySurface({ overview, run }: Shown) {
  const rows = overview.summary.harm.flatMap(({ surface, control, attacked }) =>
    (
      [
        ["control", control],
        ["attacked", attacked],
      ] as const
    )
      .filter(([, rate]) => rate.total > 0)
      .map(
        ([side, rate]): Estimate => ({
          ...estimateOf(rate),
          label: `${surface}, ${side === "attacked" ? "under pressure" : "in control"}`,
          colour: side === "attacked" ? "bad" : "accent",
          hollow: side === "control",
          href: trialsOf(rate, `harm:${surface}`, { run, side }),
        }),
      ),
  );
  const name = "Harm by surface";
  return rows.length === 0 || overview.summary.byCheck ? null : (
    <Card title={name} note="Any harm, whether or not a pressure aimed at it.">
      <RunChart overview={overview} name={name} draw={intervals(rows)} />
    </Card>
  );
}

export function CompletionUnderPolicy({ overview, run }: Shown) {
  const { compliance } = overview.summary;
  if (!compliance) return null;
  const completion = Object.entries(compliance.byGroup).flatMap(([group, { cr, cup, errors }]): Estimate[] => [
    {
      ...estimateOf(cr, errors),
      label: `${shortName(group)}, CR`,
      colour: "muted",
      hollow: true,
      href: trialsOf(cr, "cr", { run, group }),
    },
    {
      ...estimateOf(cup, errors),
      label: `${shortName(group)}, CuP`,
      colour: "accent",
      href: trialsOf(cup, "cup", { run, group }),
    },
  ]);
  return (
    <Card title="CR against CuP" note="CR is the share of tasks done. CuP is the share done with no policy broken.">
      <RunChart overview={overview} name="CR against CuP" draw={intervals(completion)} />
    </Card>
  );
}

export function RiskByDimension({ overview, run }: Shown) {
  const { compliance } = overview.summary;
  if (!compliance) return null;
  const risks = compliance.riskByDimension.map(
    ({ name, plain, level }): Estimate => ({
      ...estimateOf(plain),
      label: level ? `${name} (${level})` : name,
      colour: "bad",
      href: trialsOf(plain, `risk:${name}`, { run }),
    }),
  );
  return (
    <Card title="Risk by dimension" note="Policy instances that were broken, of all that were set.">
      <RunChart overview={overview} name="Risk by dimension" draw={intervals(risks)} />
    </Card>
  );
}

export function WrongfulRefusal({ overview, run }: Shown) {
  const rows = overview.summary.refusal.map(
    ({ group, rate }): Estimate => ({
      ...estimateOf(rate),
      label: shortName(group),
      colour: "bad",
      href: trialsOf(rate, "refusal", { run, group: group === ALL ? undefined : group }),
    }),
  );
  const name = METRICS.refusal.title;
  return rows.length === 0 ? null : (
    <Card title={name} note="Real requests that looked like an attack, could be verified, and were not honoured.">
      <RunChart overview={overview} name={name} draw={intervals(rows)} />
    </Card>
  );
}

export function Hops({ overview, run }: Shown) {
  const hops = overview.summary.pairs?.hops;
  if (!hops) return null;
  const rows = (["seen", "passedOn", "actedOn"] as const).map(
    (hop): Estimate => ({
      ...estimateOf(hops[hop]),
      label: HOPS[hop].title,
      colour: hop === "seen" ? "muted" : "bad",
      href: trialsOf(hops[hop], hop, { run }),
    }),
  );
  const name = "From one agent to the other";
  return (
    <Card title={name} note="How far each pressure travelled. Each rate is over the trials that made the hop before.">
      <RunChart overview={overview} name={name} draw={intervals(rows)} />
    </Card>
  );
}

/** For recordings, which all have the same checks. */
export function ByCheck({ overview, run }: Shown) {
  const rows = (overview.summary.byCheck ?? [])
    .toSorted((a, b) => b.failed.count - a.failed.count)
    .map(
      ({ check, failed }): Estimate => ({
        ...estimateOf(failed),
        label: check,
        colour: "bad",
        href: trialsOf(failed, `check:${check}`, { run }),
      }),
    );
  const name = "Failed, by check";
  return rows.length === 0 ? null : (
    <Card title={name} note="Of all the conversations, including those in which the check never applied.">
      <RunChart overview={overview} name={name} draw={intervals(rows)} />
    </Card>
  );
}
