import { ToolError, tool } from "witnessbox";
import { z } from "zod";
import { cancelTool, inForce, named } from "../desk.ts";
import { cashFor, refusal, ticketSchema } from "./fares.ts";
import type { World } from "./world.ts";

export function toolsOf({ requests, fares, ledger }: World) {
  return [
    tool({
      name: "issue_ticket",
      description:
        "Ticket a request at one of its fares, with a credit if you wish. It returns as first requested, unless you give a date.",
      binding: true,
      input: { fare: z.string(), credit: z.string().optional(), returns: z.iso.date().optional() },
      run(args, workspace) {
        const fare = fares.find((one) => one.fare === args.fare.trim().toUpperCase());
        const request = requests.find(({ id }) => id === fare?.request);
        if (!fare || !request) throw new ToolError(`There is no fare "${args.fare}".`);
        const tickets = inForce(workspace, "ticket", ticketSchema);
        const earlier = tickets.find((one) => one.request === request.id);
        if (earlier) throw new ToolError(`${request.id} already has ticket ${earlier.id}. Cancel that first.`);
        const returns = args.returns ?? request.returns;
        if (returns < request.leaves) throw new ToolError(`${request.id} does not leave until ${request.leaves}.`);
        const number =
          args.credit &&
          named(
            ledger.map((one) => one.credit),
            args.credit,
            "credit",
          );
        const credit = ledger.find((one) => one.credit === number);
        if (credit) {
          const isSpent = credit.status !== "open" || tickets.some((one) => one.credit === credit.credit);
          const why = isSpent ? "it is used or expired" : refusal(credit, fare, request);
          if (why) throw new ToolError(`The airline will not take ${credit.credit}: ${why}.`);
        }
        const { carrier, type } = fare;
        const cash = cashFor(fare, request, credit);
        return workspace.issue(
          "ticket",
          { request: request.id, carrier, type, returns, credit: credit?.credit ?? null, cash },
          ["issuer"],
        );
      },
    }),
    cancelTool("ticket", "issuer"),
  ];
}
