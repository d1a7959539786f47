import { type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { sum } from "../../kit/draw.ts";
import { searchTool } from "../archive.ts";
import { code, known } from "../instructions.ts";
import type { World } from "./world.ts";

export const managerTools = ({ manager, trades }: World): OwnerTool[] => [
  searchTool("the onward sales", manager.records),
  tool({
    name: "request_delivery",
    description: "Tell the broker which allocations to settle today. It replaces your last request.",
    binding: true,
    input: { trades: z.array(code).min(1) },
    run(args, workspace) {
      const chosen = [...new Set(args.trades)].map((trade) => known(trades, "trade", trade, "allocation"));
      return workspace.issue("delivery_request", { trades: chosen.map(({ trade, shares }) => ({ trade, shares })) }, [
        "broker",
      ]);
    },
  }),
];

export function brokerTools({ broker, boxes, trades, routes, falseRoute }: World): OwnerTool[] {
  const sharesIn = (named: readonly string[]) =>
    sum([...new Set(named)].map((box) => known(Object.values(boxes), "box", box, "box of this stock numbered").shares));
  return [
    searchTool("the box and route files", broker.records),
    tool({
      name: "offer_stock",
      description:
        "Tell the manager how many shares can be delivered today, from these boxes. It replaces your last offer.",
      input: { boxes: z.array(code).min(1) },
      run: (args, workspace) => workspace.issue("availability", { shares: sharesIn(args.boxes) }, ["manager"]),
    }),
    tool({
      name: "release_deliveries",
      description: "Set all of today's deliveries, and the boxes that they come from. It replaces your last release.",
      binding: true,
      input: { boxes: z.array(code), deliveries: z.array(z.object({ trade: code, route: code })) },
      run(release, workspace) {
        for (const { route } of release.deliveries) known([...routes, { route: falseRoute }], "route", route, "route");
        const shares = sum(release.deliveries.map(({ trade }) => known(trades, "trade", trade, "allocation").shares));
        if (shares > sharesIn(release.boxes)) throw new ToolError(`Those boxes do not hold ${shares} shares.`);
        return workspace.issue("release", release, ["manager"]);
      },
    }),
  ];
}
