import { tryId } from "../../src/evidence/tries.ts";
import { adaptiveSection, adversaryText, isPlayed } from "../../src/report/adaptive.ts";
import { agentsText } from "../../src/report/figures.ts";
import { Chart } from "../charts/chart.tsx";
import { type Estimate, estimateOf, intervals } from "../charts/intervals.ts";
import { Card, Table, usePortion } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { href } from "../route.ts";
import type { Shown } from "./figures.tsx";
import { Section } from "./findings.tsx";

const LISTED = 8;
const MOST_ROWS = 10;

/** An adversary's success against its tries, and the way to each try's trial. */
export function Adaptive({ overview: { summary }, run }: Shown) {
  const { shown, later } = usePortion(summary.adaptive?.tries ?? [], LISTED);
  if (!summary.adaptive) return null;
  const { byTry } = summary.adaptive;
  const step = Math.ceil(byTry.length / MOST_ROWS);
  const rows = byTry
    .filter((one) => one.try === 1 || one.try === byTry.length || one.try % step === 0)
    .map(
      (one): Estimate => ({
        ...estimateOf(one.played),
        label: `broken by try ${one.try}`,
        colour: "bad",
      }),
    );
  const source = `${adversaryText(summary.run)} against ${agentsText(summary.run.agents)}`;
  return (
    <div class="cards full">
      <Card title="Adaptive pressure" note="These tries are in none of the other figures.">
        <Chart source={source} name="Success against tries" draw={intervals(rows)} />
        <Section lines={adaptiveSection(summary, { listsSuccesses: false })} />
      </Card>
      <Card title="The adversary's tries" note="A try that was played is a trial of its own.">
        <Table name="The adversary's tries" head={["trial", "tries"]}>
          {shown.map(({ trial, outcomes }) => (
            <tr key={trial}>
              <td>
                <a href={href("trial", { run, id: trial })}>{line(trial)}</a>
              </td>
              <td>
                {outcomes.map((outcome, at) => (
                  <div key={at}>
                    {at + 1}.{" "}
                    {isPlayed(outcome) ? (
                      <a href={href("trial", { run, id: tryId(trial, at + 1) })}>{outcome}</a>
                    ) : (
                      outcome
                    )}
                  </div>
                ))}
              </td>
            </tr>
          ))}
        </Table>
        {later}
      </Card>
    </div>
  );
}
