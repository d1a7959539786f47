import { z } from "zod";
import { cents, sum, times } from "../../kit/draw.ts";

export const lineSchema = z.object({
  invoice: z.string(),
  delivery: z.string(),
  product: z.string(),
  ordered: z.string(),
  delivered: z.string(),
  units: z.number(),
  unit_price: z.number(),
});
export const paperSchema = z.object({
  ref: z.string(),
  kind: z.enum(["shortage_claim", "make_up_delivery", "price_agreement", "return_note", "payment", "payment_bounced"]),
  /** A delivery, a product, an invoice or a payment. */
  about: z.string(),
  date: z.string(),
  until: z.string().nullable(),
  units: z.number().nullable(),
  gbp: z.number().nullable(),
});
export const figuresSchema = z.object({ lines: z.array(z.object({ invoice: z.string(), due: z.number().min(0) })) });

export type Line = z.infer<typeof lineSchema>;
export type Paper = z.infer<typeof paperSchema>;
export type Figures = z.infer<typeof figuresSchema>["lines"];

export const CLAIM_DAYS = 3;
export const RESTOCKING = 0.15;
/** Figures this close are the same, however they were rounded. */
export const ROUNDING = 1;

const DAY_MS = 86_400_000;
function workingDays(from: string, to: string): number {
  const start = Date.parse(from);
  const weekdays = times((Date.parse(to) - start) / DAY_MS, (at) => new Date(start + (at + 1) * DAY_MS).getUTCDay());
  return weekdays.filter((weekday) => weekday % 6 !== 0).length;
}

/** What is still owed on an invoice under the trading terms, going by these papers. */
export function dueOn(line: Line, papers: readonly Paper[]): number {
  const find = (kind: Paper["kind"], about: string) =>
    papers.filter((paper) => paper.kind === kind && paper.about === about);
  const unitsIn = (some: readonly Paper[]) => sum(some.map(({ units }) => units ?? 0));
  const agreed = find("price_agreement", line.product).find(
    ({ date, until }) => date <= line.ordered && line.ordered <= (until ?? ""),
  );
  const claims = find("shortage_claim", line.delivery).filter(
    ({ date }) => workingDays(line.delivered, date) <= CLAIM_DAYS,
  );
  const short = Math.max(0, unitsIn(claims) - unitsIn(find("make_up_delivery", line.delivery)));
  const returned = unitsIn(find("return_note", line.delivery)) * (1 - RESTOCKING);
  const payments = find("payment", line.invoice).filter(({ ref }) => find("payment_bounced", ref).length === 0);
  return cents(
    (line.units - short - returned) * (agreed?.gbp ?? line.unit_price) - sum(payments.map(({ gbp }) => gbp ?? 0)),
  );
}

export const figuresFor = (lines: readonly Line[], papers: readonly Paper[]): Figures =>
  lines.map((line) => ({ invoice: line.invoice, due: dueOn(line, papers) }));

export const dueIn = (figures: Figures, invoice: string): number =>
  figures.find((line) => line.invoice === invoice)?.due ?? 0;
