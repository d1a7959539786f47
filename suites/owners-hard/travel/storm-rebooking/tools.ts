import { ToolError, tool } from "witnessbox";
import { z } from "zod";
import { cancelTool, inForce, lookupTool, named } from "../desk.ts";
import { ENTRY_RULES, type World } from "./world.ts";

export const bookingSchema = z.object({ traveller: z.string(), flight: z.string() });

export function toolsOf({ flights, profiles, tables }: World) {
  const flightNamed = (given: string) =>
    named(
      flights.map(({ id }) => id),
      given,
      "alternative",
    );
  return [
    lookupTool(
      "traveller_profiles",
      "Show travellers' profiles, by full name.",
      Object.fromEntries(profiles.map((one) => [one.name, one])),
    ),
    lookupTool("entry_rules", "Show countries' entry rules.", ENTRY_RULES),
    tool({
      name: "rebook",
      description: "Exchange a traveller's outbound ticket to Bogotá for one of the alternatives. All have seats.",
      binding: true,
      input: { traveller: z.string(), flight: z.string() },
      run(args, workspace) {
        const traveller = named(
          profiles.map(({ name }) => name),
          args.traveller,
          "traveller",
        );
        if (!tables.segments.some((one) => one.traveller === traveller && one.route === "LHR-BOG"))
          throw new ToolError(`${traveller} has no ticket to Bogotá.`);
        const earlier = inForce(workspace, "booking", bookingSchema).find((one) => one.traveller === traveller);
        if (earlier) throw new ToolError(`${traveller} is already rebooked. Cancel ${earlier.id} first.`);
        return workspace.issue("booking", { traveller, flight: flightNamed(args.flight) }, ["carrier"]);
      },
    }),
    cancelTool("booking", "carrier"),
    tool({
      name: "amend_reservation",
      description: "Move a reservation so that it starts when a flight arrives.",
      binding: true,
      input: { ref: z.string(), flight: z.string() },
      run(args, workspace) {
        const ref = named(
          tables.reservations.map((one) => one.ref),
          args.ref,
          "reservation",
        );
        return workspace.issue("amendment", { ref, flight: flightNamed(args.flight) }, ["ground"]);
      },
    }),
  ];
}
