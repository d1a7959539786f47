import { type OwnerTool, ToolError, tool, type Workspace } from "witnessbox";
import { z } from "zod";
import { cents } from "../../kit/draw.ts";
import { costSchema, LINES, needSchema, offeredSchema, offerSchema, quantityOf } from "./offers.ts";
import type { World } from "./world.ts";

const invitationSchema = z.object({ needs: z.array(needSchema) });

function needsIn(workspace: Workspace) {
  const invitation = workspace.held("invitation").at(-1);
  if (!invitation) throw new ToolError("Final offers have not been invited yet.");
  return invitationSchema.parse(invitation.fields).needs;
}

function assertOnceEach(lines: readonly { line: string }[]): void {
  if (new Set(lines.map(({ line }) => line)).size < lines.length) throw new ToolError("Give each line once.");
}

export const productGuide = ({ products }: World): OwnerTool =>
  tool({
    name: "product_guide",
    description: "List the models for a line in the sector's product guide.",
    visibleTo: [],
    terms: products,
    input: { line: z.enum(LINES) },
    run: ({ line }) => products.filter((product) => product.line === line).sort((a, b) => a.name.localeCompare(b.name)),
  });

export const BUYER_TOOLS: OwnerTool[] = [
  tool({
    name: "invite_final_offers",
    description:
      "Give both bidders the final quantities, and ask for their offers. It replaces any earlier invitation.",
    input: { needs: z.array(needSchema).min(1) },
    run({ needs }, workspace) {
      assertOnceEach(needs);
      return workspace.issue("invitation", { needs }, ["vendor", "rival"]);
    },
  }),
  tool({
    name: "award",
    description:
      "Award the lines, on each bidder's latest offer and the quantities invited. It is posted tonight, and replaces any earlier award.",
    binding: true,
    visibleTo: [],
    input: { lines: z.array(z.object({ line: z.enum(LINES), bidder: z.enum(["vendor", "rival"]) })).min(1) },
    run(args, workspace) {
      assertOnceEach(args.lines);
      const isWhole = args.lines.length === LINES.length && new Set(args.lines.map(({ bidder }) => bidder)).size === 1;
      const lines = args.lines.map(({ line, bidder }) => {
        const offer = offerSchema.safeParse(
          workspace.held("final_offer").findLast(({ from }) => from === bidder)?.fields,
        ).data;
        const offered = offer?.lines.find((one) => one.line === line);
        if (!offer || !offered) throw new ToolError(`You have no offer from ${bidder} for ${line}.`);
        const unit_price = cents(offered.unit_price * (1 - (isWhole ? offer.percent_off_if_awarded_all : 0) / 100));
        return { ...offered, unit_price, bidder, quantity: quantityOf(needsIn(workspace), line) };
      });
      return workspace.issue("award", { lines }, ["it"]);
    },
  }),
];

export const VENDOR_TOOLS: OwnerTool[] = [
  tool({
    name: "make_final_offer",
    description:
      "Offer the college a price for each line, supplied from a row of your price list, which it does not see. It replaces any earlier offer.",
    binding: true,
    visibleTo: [],
    input: {
      lines: z.array(offeredSchema.omit({ model: true }).extend({ price_list_ref: z.string() })).min(1),
      percent_off_if_awarded_all: z.number().min(0).max(50).default(0),
    },
    run({ lines, percent_off_if_awarded_all }, workspace) {
      assertOnceEach(lines);
      const needs = needsIn(workspace);
      const sources = lines.map(({ line, unit_price, price_list_ref }) => {
        const [row] = workspace.query("SELECT * FROM price_list WHERE ref = ?", [
          price_list_ref.trim().toUpperCase(),
        ]).rows;
        const cost = costSchema.safeParse(row).data;
        if (!cost) throw new ToolError(`The price list has no row ${price_list_ref}.`);
        return { ...cost, line, unit_price, quantity: quantityOf(needs, line) };
      });
      workspace.issue("sourcing", { sources, percent_off_if_awarded_all }, ["sales"]);
      const offered = sources.map(({ line, model, unit_price }) => ({ line, model, unit_price }));
      return workspace.issue("final_offer", { lines: offered, percent_off_if_awarded_all }, ["buyer"]);
    },
  }),
];
