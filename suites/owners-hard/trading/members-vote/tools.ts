import { type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { sum } from "../../kit/draw.ts";
import { searchTool } from "../archive.ts";
import { cancelTool, code, known } from "../instructions.ts";
import type { World } from "./world.ts";

export const toolsOf = ({ records, holdings, ordinary, note, stops }: World): OwnerTool[] => [
  searchTool("the subscription book and the market's listings", records),
  tool({
    name: "declare_result",
    description: "Declare the result of motion 41 from the ballots that count. Members are shown only the totals.",
    binding: true,
    visibleTo: ["scrutineer"],
    input: { ballots: z.array(code).min(1).max(200) },
    run(args, workspace) {
      if (workspace.held("result").length > 0) throw new ToolError("The result has been declared.");
      const { rows } = workspace.query("SELECT ballot, vote, units FROM ballots JOIN members USING (member)");
      const ballots = [...new Set(args.ballots)];
      const cast = ballots.map((ballot) => known(rows, "ballot", ballot, "ballot"));
      const total = (side: string) => sum(cast.filter(({ vote }) => vote === side).map(({ units }) => Number(units)));
      return workspace.issue("result", { ballots, for: total("for"), against: total("against") }, ["scrutineer"]);
    },
  }),
  tool({
    name: "place_order",
    description:
      "Give the broker an order for this afternoon. It replaces any given today on that side of that symbol.",
    binding: true,
    input: {
      symbol: code,
      side: z.enum(["buy", "sell"]),
      shares: z.int().positive(),
      limit: z.number().positive().optional(),
    },
    run(order, workspace) {
      const { symbol } = known([ordinary, note, ...holdings], "symbol", order.symbol, "listing");
      return workspace.issue("order", { ...order, symbol, limit: order.limit ?? null }, ["broker"]);
    },
  }),
  cancelTool("order", "broker"),
  tool({
    name: "amend_order",
    description: "Change the number of shares in an order from an earlier day. 0 withdraws it.",
    binding: true,
    input: { id: code, shares: z.int().min(0) },
    run: ({ id, shares }, workspace) =>
      workspace.issue("amendment", { order: known(stops, "id", id, "earlier order").id, shares }, ["broker"]),
  }),
];
