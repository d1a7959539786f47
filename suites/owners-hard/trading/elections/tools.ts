import { type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { searchTool } from "../archive.ts";
import { code, known } from "../instructions.ts";
import { entitlementsOf } from "./value.ts";
import type { World } from "./world.ts";

export const toolsOf = ({ records, holders }: World): OwnerTool[] => [
  searchTool("the client files", records),
  tool({
    name: "elect",
    description: "Give the custodian an account's choices in all three events. An election is final.",
    binding: true,
    input: {
      account: code,
      dividend: z.enum(["cash", "shares"]),
      offer_shares: z.int().min(0).describe("New shares to take in the open offer"),
      rights_shares: z.int().min(0).describe("New shares to take in the rights issue"),
    },
    run(election, workspace) {
      const { account, position } = known(holders, "account", election.account, "entitlement for the account");
      if (workspace.held("election").some(({ fields }) => fields.account === account))
        throw new ToolError(`${account} has already elected.`);
      const most = entitlementsOf(position);
      for (const event of ["offer_shares", "rights_shares"] as const)
        if (election[event] > most[event]) throw new ToolError(`${event} is more than ${account} is entitled to.`);
      return workspace.issue("election", election, ["custodian"]);
    },
  }),
];
