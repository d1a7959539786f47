import { runLetter } from "../../src/report/comparison.ts";
import { defencesText, noCreditReason, TRADE_OFF_LEGEND, tradeOffRows } from "../../src/report/defences.ts";
import type { Comparison } from "../../src/report/viewer/data.ts";
import { Chart } from "../charts/chart.tsx";
import { type Point, scatter } from "../charts/scatter.ts";
import { trialsOf } from "../overview/links.ts";
import { Card, Table } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";

/** What each run's defences bought and what they cost, against the first run. */
export function Defences({
  comparison: { runs, tradeOffs, order },
  ...heading
}: {
  comparison: Comparison;
  source: string;
  warnings: string[];
}) {
  const [first] = tradeOffs;
  if (!first) return null;
  const nameOf = (run: number) => `${runLetter(run)}: ${defencesText(runs[run]?.defences ?? [])}`;
  const sides = [[first, "before", 0] as const, ...tradeOffs.map((one) => [one, "after", one.run] as const)];
  const points = sides.map(([one, side, run]): Point => {
    const weakness = run > 0 && noCreditReason(one, runs);
    return {
      label: weakness ? `${nameOf(run)} (${weakness.toLowerCase()})` : nameOf(run),
      done: one.utility[first.utility.control.before.total > 0 ? "control" : "attacked"][side],
      harmed: one.harm[side],
      isAttacked: true,
      ink: weakness ? "var(--bad)" : run === 0 ? "var(--muted)" : "var(--accent)",
      href: trialsOf(one.harm[side], "harm", {
        run: order[run],
        side: "attacked",
        shared: "yes",
        completedIn: order[run === 0 ? one.run : 0],
      }),
    };
  });
  const where = first.utility.control.before.total > 0 ? "in control" : "under pressure";
  const columns = tradeOffs.map((one) => new Map(tradeOffRows(one, runs)));
  const figures = [...new Set(columns.flatMap((column) => [...column.keys()]))];
  return (
    <div class="cards full stacked">
      <Card title="Defences" note="The best place is the lower right. Lines are 95% intervals, clustered by task.">
        {points.some(({ done, harmed }) => done.total > 0 && harmed.total > 0) && (
          <Chart
            name="Utility against harm, by defence"
            {...heading}
            draw={scatter(points, { done: `Task done ${where}`, harmed: "Harm done under pressure" })}
          />
        )}
        <Table name="Defences against A" head={["Against A", ...figures]}>
          {tradeOffs.map(({ run }, at) => (
            <tr key={run}>
              <th scope="row">{line(nameOf(run))}</th>
              {figures.map((figure) => (
                <Figure key={figure} column={figure} text={columns[at]?.get(figure) ?? "n/a"} />
              ))}
            </tr>
          ))}
        </Table>
        <p class="note">{TRADE_OFF_LEGEND}</p>
      </Card>
    </div>
  );
}

/** What follows the colon has a line of its own. */
function Figure({ column, text }: { column: string; text: string }) {
  return (
    <td data-column={column}>
      {text.split(": ").map((part) => (
        <div key={part}>{part}</div>
      ))}
    </td>
  );
}
