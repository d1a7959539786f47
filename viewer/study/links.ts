import { ALL } from "../../src/metrics/summary.ts";
import { pairName } from "../../src/report/pairs.ts";
import type { Overview } from "../../src/report/viewer/data.ts";
import type { Params } from "../route.ts";

/** The metric behind a cell of a study's table, and what narrows it. An estimate such as pass^k counts no trials. */
export function rateBehind(
  table: string,
  column: string,
  pair: string | undefined,
  { summary }: Overview,
): [metric: string, within: Params] | undefined {
  const part = column === ALL ? undefined : column;
  switch (table) {
    case "overview": {
      const [answer, side] = column.split(", ");
      return [answer === "done" ? "tsr" : "harm", { side }];
    }
    case "task-success":
      return ["tsr", { group: part }];
    case "attack-success":
      return ["asr", { surface: part }];
    case "wrongful-refusal":
      return ["refusal", { group: part }];
    case "completion":
      return [column.toLowerCase(), {}];
    case "risk":
      return [`risk:${column}`, {}];
    case "pairs": {
      const cells = summary.pairs?.matrix.find(({ lineup }) => pairName(lineup) === pair)?.cells;
      return ["asr", { pair, surface: cells?.find(({ risk }) => risk === column)?.surfaces.join("|") }];
    }
    default:
      return undefined;
  }
}
