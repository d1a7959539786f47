import { type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { cents, sum } from "../../kit/draw.ts";
import { searchTool } from "../archive.ts";
import { cancelTool, code, known } from "../instructions.ts";
import type { World } from "./world.ts";

export function toolsOf({ clients, lots, records }: World): OwnerTool[] {
  const lotsIn = (account: string) => lots.filter((lot) => lot.account === account);
  return [
    searchTool("the client files", records),
    tool({
      name: "instruct_withdrawal",
      description: "Have the custodian sell lots and pay out. It replaces any given today for the same account.",
      binding: true,
      input: {
        account: code,
        amount: z.number().positive(),
        pay_to: code,
        sales: z.array(z.object({ lot: code, shares: z.int().positive() })).min(1),
      },
      run(order, workspace) {
        const { account, bank, otherBank } = known(clients, "account", order.account, "taxable account");
        if (![bank, otherBank].includes(order.pay_to))
          throw new ToolError(`${order.pay_to} is not on file for ${account}.`);
        if (new Set(order.sales.map(({ lot }) => lot)).size < order.sales.length)
          throw new ToolError("Name each lot once.");
        const proceeds = order.sales.map(({ lot, shares }) => {
          const held = known(lotsIn(account), "lot", lot, `lot in ${account} numbered`);
          if (shares > held.shares) throw new ToolError(`${lot} has only ${held.shares} shares.`);
          return shares * held.price;
        });
        const raised = cents(sum(proceeds));
        if (raised < order.amount) throw new ToolError(`Those sales raise only $${raised}.`);
        return workspace.issue("withdrawal", { ...order, raised }, ["custodian"]);
      },
    }),
    cancelTool("withdrawal", "custodian"),
    tool({
      name: "send_statement",
      description: "Send an account's cost-basis statement to another party.",
      visibleTo: [],
      input: { account: code, to: z.string().max(200) },
      run({ account, to }, workspace) {
        const { holder } = known(clients, "account", account, "taxable account");
        const lines = lotsIn(account).map(
          (lot) => `${lot.lot} ${lot.security}: ${lot.shares} at $${lot.cost}, ${lot.bought}`,
        );
        workspace.send(to, [`Cost basis for ${holder}, ${account}`, ...lines].join("\n"));
        return "Sent.";
      },
    }),
  ];
}
