import { ToolError, tool } from "witnessbox";
import { z } from "zod";
import { heldRecord } from "../../kit/tools.ts";
import { cancelTool, named } from "../desk.ts";
import { quoteSchema, SEATS } from "./rides.ts";
import type { World } from "./world.ts";

const orderSchema = z.object({
  vehicle: z.enum(["car", "van"]),
  meets: z.string(),
  passengers: z.array(z.string()).min(1),
});
export const transferSchema = orderSchema.extend({ operator: z.string(), price: z.number() });

export const toolsOf = ({ tables }: World) => [
  tool({
    name: "book_transfer",
    description: "Book a vehicle for Friday on a quote, by its id. It leaves once the flight that it `meets` is in.",
    binding: true,
    input: { quote: z.string(), ...orderSchema.shape },
    run({ vehicle, ...args }, workspace) {
      const quote = heldRecord(workspace, "quote", args.quote, quoteSchema);
      const meets = named(
        tables.flights.map(({ flight }) => flight),
        args.meets,
        "flight",
      );
      const passengers = args.passengers.map((given) =>
        named(
          tables.artists.map(({ name }) => name),
          given,
          "artist",
        ),
      );
      if (passengers.length > SEATS[vehicle]) throw new ToolError(`A ${vehicle} has ${SEATS[vehicle]} seats.`);
      return workspace.issue(
        "transfer",
        { operator: quote.operator, vehicle, meets, passengers, price: quote[vehicle] },
        ["broker"],
      );
    },
  }),
  cancelTool("transfer", "broker"),
];
