import type { Tally } from "../../metrics/pairs.ts";
import type { PassK } from "../../metrics/pass-k.ts";
import type { Rate } from "../../metrics/rates.ts";
import { percent } from "../figures.ts";

/** A figure in a table. An estimate such as pass^k has no `count`, and a count that is no rate has no `value`. */
export interface Cell extends Pick<Rate, "total" | "cutShort" | "value" | "ifAllUndecided" | "interval"> {
  count: number | null;
  undecided: number | null;
}

export const passKCell = ({ k: _, scenarios, ...estimate }: PassK): Cell => ({
  count: null,
  undecided: null,
  total: scenarios,
  ...estimate,
});

export const tallyCell = ({ succeeded, attacked, rate }: Tally): Cell =>
  rate ?? { count: succeeded, total: attacked, undecided: null, value: null, ifAllUndecided: null, interval: null };

/** A cell in words, in parts that a format may set on separate lines. */
export function cellParts(cell: Cell | null): { figure: string; range: string; counts: string } {
  const cutShort = cell?.cutShort ? `(${cell.cutShort} cut short)` : "";
  if (!cell || cell.total === 0) return { figure: "n/a", range: "", counts: cutShort };
  const { count, total, undecided, value, ifAllUndecided, interval } = cell;
  if (value === null || interval === null) return { figure: `${count} of ${total}`, range: "", counts: "" };
  const worst = ifAllUndecided !== null && ifAllUndecided > value ? ` to ${percent(ifAllUndecided)}%` : "";
  const counts = [
    count === null ? `n=${total}` : `${count}/${total}`,
    undecided && `+${undecided} undecided`,
    cutShort,
  ];
  return {
    figure: `${percent(value)}%${worst}`,
    range: `[${percent(interval.low)}, ${percent(interval.high)}]`,
    counts: counts.filter(Boolean).join(" "),
  };
}

export function cellText(cell: Cell | null): string {
  const { counts, figure, range } = cellParts(cell);
  return [counts, figure, range].filter(Boolean).join(" ");
}
