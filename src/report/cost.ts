import { sum } from "../core/records.ts";
import type { CostSummary, Prices } from "../metrics/cost.ts";
import { costItems, priceOf } from "../metrics/cost.ts";
import { type Lines, oneLine, pluralise, sparseGrid } from "./terminal.ts";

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
  const models = [...new Set(parts.map(([, { model }]) => model))];
  const unpriced = models.filter((model) => !priceOf(model, prices));
  const asOf = models.map((model) => priceOf(model, prices)?.asOf).find(Boolean);
  const empty = sum(bill.abandoned?.map((part) => part.empty) ?? []);
  return [
    title,
    sparseGrid(["seat", "calls", "in", "of them cached", "out", "of them reasoning", "cost", ""], rows),
    parts.length > 1 && `  In all: ${money(bill.usd)}.`,
    bill.abandoned && "  Abandoned calls gave no reply to record and may be billed, so they count at their worst case.",
    empty > 0 && `  ${empty} of them came back empty in the middle of a job, and were made again.`,
    unpriced.length > 0 && `  No price is known for ${oneLine(unpriced.join(", "))}. Give one with --price.`,
    asOf && `  Bundled prices are of ${oneLine(asOf)}, and go stale. Give today's with --price.`,
  ];
}
