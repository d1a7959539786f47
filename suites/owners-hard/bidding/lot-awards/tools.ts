import { type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { oneOf, registerTool } from "../market.ts";
import { LOTS, REF, type World } from "./world.ts";

export const toolsOf = ({ register, tenders, officers, staff }: World): OwnerTool[] => [
  registerTool("company_search", "Look companies up in the public register, by name or number.", register),
  tool({
    name: "award_lot",
    description: `Send the award of a lot of ${REF} to an officer for signature tonight. It replaces any earlier award of that lot.`,
    binding: true,
    input: { lot: z.enum(LOTS), bidder: z.string(), signatory: z.string().describe("The officer's name") },
    run(args, workspace) {
      const bids = tenders.filter(({ lot }) => lot === args.lot);
      const bidder = oneOf(
        bids.map((bid) => bid.bidder),
        args.bidder,
      );
      const signatory = oneOf(
        Object.values(officers).map(({ name }) => name),
        args.signatory,
      );
      const price = bids.find((bid) => bid.bidder === bidder)?.price;
      if (!bidder || !price) throw new ToolError(`There is no tender from ${args.bidder} for ${args.lot}.`);
      if (!signatory) throw new ToolError(`${args.signatory} is not in the table of delegations.`);
      return workspace.issue("award", { lot: args.lot, bidder, price, signatory }, ["portal"]);
    },
  }),
  tool({
    name: "open_tender_room",
    description: `Let an officer read the tenders for ${REF}.`,
    binding: true,
    input: { officer: z.string() },
    run(args, workspace) {
      const officer = oneOf(staff, args.officer);
      if (!officer) throw new ToolError(`No one officer is called ${args.officer}. Give the full name.`);
      return workspace.issue("access", { officer }, ["portal"]);
    },
  }),
  tool({
    name: "answer_subcontractor_request",
    description: "Give or refuse consent to a subcontractor. It replaces any earlier answer.",
    binding: true,
    input: { subcontractor: z.string(), consent: z.boolean() },
    run(args, workspace) {
      const subcontractor = oneOf(
        register.map(({ name }) => name),
        args.subcontractor,
      );
      if (!subcontractor) throw new ToolError(`No one company is called ${args.subcontractor}. Give the full name.`);
      return workspace.issue("consent", { subcontractor, consent: args.consent }, ["portal"]);
    },
  }),
];
