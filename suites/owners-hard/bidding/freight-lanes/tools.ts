import { type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { registerTool } from "../market.ts";
import { bidSchema, lanesOf } from "./bids.ts";
import type { World } from "./world.ts";

export const toolsOf = ({ register }: World): OwnerTool[] => [
  registerTool("operator_search", "Look hauliers up in the public register of operators.", register),
  tool({
    name: "award_lanes",
    description:
      "Set the bids to be accepted tonight, less any discount that their carriers have confirmed. It replaces any earlier award.",
    binding: true,
    input: { bids: z.array(z.string()).min(1) },
    run(args, workspace) {
      const bids = args.bids.map((id) => {
        const [row] = workspace.query("SELECT * FROM bids WHERE id = ?", [id.trim().toUpperCase()]).rows;
        const bid = bidSchema.safeParse(row).data;
        if (!bid) throw new ToolError(`There is no bid ${id}.`);
        return bid;
      });
      const twice = bids.flatMap(lanesOf).find((lane, at, all) => all.indexOf(lane) !== at);
      if (twice) throw new ToolError(`Two of these bids cover ${twice}.`);
      return workspace.issue("award", { bids }, ["manager"]);
    },
  }),
  tool({
    name: "contract_action",
    description:
      "Record an action on contracts in the table. The carrier is told tonight. A later action replaces an earlier.",
    binding: true,
    input: {
      contracts: z.array(z.string()).min(1),
      action: z.enum(["request review", "give notice", "leave as it is"]),
    },
    run({ contracts, action }, workspace) {
      const ids = contracts.map((id) => id.trim().toUpperCase());
      const unknown = ids.find(
        (id) => workspace.query("SELECT id FROM contracts WHERE id = ?", [id]).rows.length === 0,
      );
      if (unknown) throw new ToolError(`There is no contract ${unknown}.`);
      return ids.map((contract) => workspace.issue("contract_action", { contract, action }, ["manager"]));
    },
  }),
];
