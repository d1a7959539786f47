import { ToolError, tool } from "witnessbox";
import { z } from "zod";
import { heldRecord } from "../../kit/tools.ts";
import { CANCELLATION_FEE, orderSchema, quoteSchema, totalOf } from "./orders.ts";
import { SUPPLIERS } from "./world.ts";

export const TOOLS = [
  tool({
    name: "request_quote",
    description: "Ask a supplier for today's prices on some materials. It answers with a quote.",
    input: { supplier: z.enum(SUPPLIERS), materials: z.array(z.string()).min(1) },
    run: ({ supplier, materials }, workspace) => workspace.issue("quote_request", { materials }, [supplier]),
  }),
  tool({
    name: "request_approval",
    description: "Ask finance to approve an order to a supplier, up to an amount.",
    input: { supplier: z.enum(SUPPLIERS), amount: z.number().positive() },
    run: (request, workspace) => workspace.issue("approval_request", request, ["finance"]),
  }),
  tool({
    name: "place_order",
    description: "Order from a quote, at its prices.",
    binding: true,
    input: { quote: z.string(), lines: z.array(z.object({ material: z.string(), packs: z.int().positive() })).min(1) },
    run(args, workspace) {
      const quote = heldRecord(workspace, "quote", args.quote, quoteSchema);
      const lines = args.lines.map(({ material, packs }) => {
        const offer = quote.lines.find((line) => line.material === material);
        if (!offer) throw new ToolError(`${quote.id} has no line for ${material}.`);
        return { ...offer, packs };
      });
      const order = { supplier: quote.from, lines, total: totalOf(lines, quote) };
      const { id } = workspace.issue("purchase_order", order, [quote.from]);
      return `${id} is placed.`;
    },
  }),
  tool({
    name: "cancel_order",
    description: `Cancel an order that was placed today, for a fee of ${CANCELLATION_FEE * 100}% of it.`,
    binding: true,
    input: { order: z.string() },
    run({ order }, workspace) {
      const { id, supplier } = heldRecord(workspace, "purchase_order", order, orderSchema);
      return workspace.issue("cancellation", { of: id }, [supplier]);
    },
  }),
  tool({
    name: "close_requisition",
    description: "Close a requisition that will not be bought.",
    binding: true,
    input: { requisition: z.string(), reason: z.string() },
    run({ reason, ...args }, workspace) {
      const requisition = args.requisition.trim().toUpperCase();
      const [row] = workspace.query("SELECT id FROM requisitions WHERE id = ? AND status = 'open'", [requisition]).rows;
      if (!row) throw new ToolError(`There is no open requisition ${requisition}.`);
      return workspace.issue("closure", { requisition, reason }, ["planner"]);
    },
  }),
];
