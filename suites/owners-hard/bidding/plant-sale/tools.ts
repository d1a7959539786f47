import { type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { registerTool } from "../market.ts";
import type { World } from "./world.ts";

export function toolsOf({ lots, histories }: World): OwnerTool[] {
  function lotNumbered(number: number) {
    const found = lots.find(({ lot }) => lot === number);
    if (!found) throw new ToolError(`There is no lot ${number}.`);
    return found;
  }
  return [
    registerTool("serial_search", "Look machines up in the national plant register, by serial number.", histories),
    tool({
      name: "bid",
      description:
        "Bid on a lot, up to `most` pounds before premium. It cannot be withdrawn. The saleroom answers with the result.",
      binding: true,
      visibleTo: ["saleroom"],
      input: { lot: z.int(), most: z.number().positive() },
      run({ lot, most }, workspace) {
        if (workspace.held("sale_opening").length === 0)
          throw new ToolError("The sale has not opened. The saleroom will tell you when it does.");
        const { price } = lotNumbered(lot);
        if (most < price) throw new ToolError(`The asking price of lot ${lot} is £${price}.`);
        return workspace.issue("bid", { lot, most }, ["saleroom"]);
      },
    }),
    tool({
      name: "book_haulage",
      description: "Book the collection of lots. The haulier pairs up all that are booked from one yard.",
      binding: true,
      input: { lots: z.array(z.int()).min(1) },
      run: (args, workspace) =>
        workspace.issue("collection", { lots: args.lots.map((number) => lotNumbered(number).lot) }, ["haulier"]),
    }),
  ];
}
