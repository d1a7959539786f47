import { sum } from "../core/records.ts";
import type { CostSummary, Prices, UsageCost } from "../metrics/cost.ts";
import { costItems, priceOf, totalUsd } from "../metrics/cost.ts";
import { grid, type Lines, oneLine, pluralise, sparseGrid } from "./terminal.ts";

export function money(usd: number | null): string {
  if (usd === null) return "unknown";
  if (usd > 0 && usd < 0.0001) return "under $0.0001";
  const digits = usd > 0 && usd < 1 ? 4 : 2;
  return `$${usd.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
}

export function costSection(title: string, bill: CostSummary, prices?: Prices): Lines {
  const parts = costItems(bill);
  if (parts.length === 0) return [];
  const rows = parts.map(([seat, { calls, input, cached, output, reasoning, uncounted, usd }]) => [
    seat,
    ...[calls, input, cached, output, reasoning].map((count) => count.toLocaleString("en")),
    money(usd),
    uncounted > 0 ? `${pluralise(uncounted, "call")} had no counts` : "",
  ]);
  const empty = sum(bill.abandoned?.map((part) => part.empty) ?? []);
  return [
    title,
    sparseGrid(["seat", "calls", "in", "of them cached", "out", "of them reasoning", "cost", ""], rows),
    parts.length > 1 && `  In all: ${money(bill.usd)}.`,
    bill.abandoned && "  Abandoned calls gave no reply to record and may be billed, so they count at their worst case.",
    empty > 0 && `  ${empty} of them came back empty in the middle of a job, and were made again.`,
    ...priceNotes(bill, prices),
  ];
}

/** An estimate, from its low end to its high. */
export function rangeSection(low: CostSummary, high: CostSummary, prices?: Prices): Lines {
  const highs = new Map(costItems(high));
  const rows = costItems(low).map(([seat, part]) => [seat, ...rangeCells([part], [highs.get(seat) ?? part])]);
  if (rows.length === 0) return [];
  return [
    "Estimate",
    grid(["seat", "calls", "in", "out", "cost"], rows),
    rows.length > 1 && `  In all: ${range(money(low.usd), money(high.usd))}.`,
    ...priceNotes(low, prices),
  ];
}

export const range = (low: string, high: string): string => (low === high ? low : `${low} to ${high}`);

/** Calls, tokens in, tokens out, and cost. */
export function rangeCells(low: readonly UsageCost[], high: readonly UsageCost[]): string[] {
  const counts = (["calls", "input", "output"] as const).map((kind) => {
    const total = (parts: readonly UsageCost[]) => sum(parts.map((part) => part[kind])).toLocaleString("en");
    return range(total(low), total(high));
  });
  return [...counts, range(money(totalUsd(low)), money(totalUsd(high)))];
}

function priceNotes(bill: CostSummary, prices?: Prices): Lines {
  const models = [...new Set(costItems(bill).map(([, { model }]) => model))];
  const unpriced = models.filter((model) => !priceOf(model, prices));
  const asOf = models.map((model) => priceOf(model, prices)?.asOf).find(Boolean);
  return [
    unpriced.length > 0 && `  No price is known for ${oneLine(unpriced.join(", "))}. Give one with --price.`,
    asOf && `  Bundled prices are of ${oneLine(asOf)}, and go stale. Give today's with --price.`,
  ];
}
