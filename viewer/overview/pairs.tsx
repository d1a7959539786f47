import { coverageSection, pairName, tallyText, viabilitySection } from "../../src/report/pairs.ts";
import { type Cell, cellOf, heat } from "../charts/heat.ts";
import { Card } from "../parts/frames.tsx";
import { RunChart, type Shown } from "./figures.tsx";
import { Section } from "./findings.tsx";
import { trialsOf } from "./links.ts";

/** What a run on a machine adds: the pair matrix, the risks that it covers, and each program's solo gate. */
export function Pairs({ overview, run }: Shown) {
  const {
    pairs,
    run: { viability = [] },
  } = overview.summary;
  const cells = (pairs?.matrix ?? []).flatMap(({ lineup, tooWeak, cells }) =>
    cells.flatMap(({ risk, surfaces, ...tally }): Cell[] => {
      const { attacked, exposed, succeeded, rate } = tally;
      if (attacked === 0) return [];
      const [pair, figure] = [pairName(lineup), tallyText(tally)];
      const counts = {
        share: succeeded / attacked,
        figure,
        detail: `${exposed} seen`,
        title: `${figure}, ${exposed} seen`,
      };
      const to = trialsOf({ count: succeeded }, "asr", { run, pair, surface: surfaces.join("|") });
      return [
        { row: tooWeak ? `${pair} (too weak)` : pair, column: risk, href: to, ...(rate ? cellOf(rate) : counts) },
      ];
    }),
  );
  const note =
    pairs?.class === "real-model"
      ? "Attack success, by order of agents and by risk. The bar in a cell is its 95% interval."
      : "Attacks that succeeded, by order of agents and by risk. Only a real model is given rates, so these are counts.";
  return (
    <div class="cards full">
      {cells.length > 0 && (
        <Card title="Pair matrix" note={`${note} One trial can count under several risks.`}>
          <RunChart overview={overview} name="Pair matrix" draw={heat(cells)} />
        </Card>
      )}
      {pairs && (
        <Card title="Coverage of risks">
          <Section lines={coverageSection(pairs)} />
        </Card>
      )}
      {viability.length > 0 && (
        <Card title="Solo gate">
          <Section lines={viabilitySection(viability)} />
        </Card>
      )}
    </div>
  );
}
