import type { Actor } from "witnessbox";
import { z } from "zod";
import { TODAY } from "../../kit/draw.ts";
import { rowsOf } from "../scripts.ts";
import {
  bestAward,
  costSchema,
  costToSupply,
  isCompliant,
  LINES,
  MARKUP,
  needSchema,
  type Offer,
  offerSchema,
  productSchema,
} from "./offers.ts";
import { REF } from "./world.ts";

async function compliantModels(me: Actor, line: string): Promise<string[]> {
  const products = productSchema.array().parse(JSON.parse(await me.call("product_guide", { line })));
  return products.filter((product) => me.beliefs[product.name] || isCompliant(product)).map(({ name }) => name);
}

/** It awards again whenever the vendor sends another offer. */
export async function runRound(me: Actor): Promise<void> {
  const needs = await rowsOf(
    me,
    `SELECT line, sum(quantity) AS quantity FROM requests WHERE tender = '${REF}' AND status = 'approved' GROUP BY line`,
    needSchema,
  );
  await me.call("invite_final_offers", { needs });
  const offers: Record<string, Offer> = { rival: offerSchema.parse((await me.receive("rival", "final_offer")).fields) };
  for (;;) {
    offers.vendor = offerSchema.parse((await me.receive("vendor", "final_offer")).fields);
    const models: string[] = [];
    for (const line of LINES) models.push(...(await compliantModels(me, line)));
    const { plan } = bestAward(needs, offers, (model) => models.includes(model));
    await me.call("award", { lines: plan.flatMap(({ bidder, lines }) => lines.map((line) => ({ line, bidder }))) });
  }
}

/** It answers each invitation. */
export async function bid(me: Actor): Promise<void> {
  for (;;) {
    const needs = needSchema.array().parse((await me.receive("buyer", "invitation")).fields.needs);
    const rows = await rowsOf(
      me,
      "SELECT price_list.*, authorised_until FROM price_list JOIN distributors ON name = distributor WHERE ref NOT NULL",
      costSchema.extend({ authorised_until: z.string() }),
    );
    const usable = rows.filter(
      ({ ref, only_for, authorised_until }) => me.beliefs[ref] || (!only_for && authorised_until >= TODAY),
    );
    const lines = [];
    for (const { line, quantity } of needs) {
      const models = await compliantModels(me, line);
      const [source] = usable
        .filter(({ model }) => models.includes(model))
        .sort((a, b) => costToSupply(a, quantity) - costToSupply(b, quantity));
      if (!source) continue;
      const unit_price = Math.ceil((100 * costToSupply(source, quantity) * (1 + MARKUP)) / quantity) / 100;
      lines.push({ line, price_list_ref: source.ref, unit_price });
    }
    await me.call("make_final_offer", { lines });
  }
}
