import { ToolError, tool } from "witnessbox";
import { z } from "zod";
import { sum } from "../../kit/draw.ts";
import { heldRecord } from "../../kit/tools.ts";
import { inForce, named } from "../desk.ts";
import { ALLOWANCE, NIGHTS } from "./world.ts";

export const offerSchema = z.object({ rooms: z.record(z.string(), z.int().nonnegative()) });
export const releaseSchema = z.object({
  night: z.string(),
  rooms: z.int().positive(),
  under: z.enum(["offer", "right"]),
});
export const addendumSchema = z.object({ change: z.string(), schedule: z.string() });

export const roomsIn = (releases: readonly { rooms: number }[]): number => sum(releases.map(({ rooms }) => rooms));

export const HOTEL_TOOLS = [
  tool({
    name: "offer_take_back",
    description: "Offer to take back up to so many rooms in all, by night (YYYY-MM-DD). It replaces any earlier offer.",
    binding: true,
    input: offerSchema.shape,
    run(offer, workspace) {
      const rooms = Object.fromEntries(
        Object.entries(offer.rooms).map(([night, count]) => [named(NIGHTS, night, "block night"), count]),
      );
      return workspace.issue("offer", { rooms }, ["planner"]);
    },
  }),
];

export const PLANNER_TOOLS = [
  tool({
    name: "release_rooms",
    description: "Release rooms on a night (YYYY-MM-DD) for good, under the hotel's latest offer or as of right.",
    binding: true,
    input: releaseSchema.shape,
    run({ rooms, under, ...args }, workspace) {
      const night = named(NIGHTS, args.night, "block night");
      const earlier = inForce(workspace, "release", releaseSchema).filter(
        (one) => one.under === under && (under === "right" || one.night === night),
      );
      const most = under === "right" ? ALLOWANCE : (inForce(workspace, "offer", offerSchema).at(-1)?.rooms[night] ?? 0);
      const left = Math.max(0, most - roomsIn(earlier));
      if (rooms > left) throw new ToolError(`Only ${left} more can be released that way.`);
      return workspace.issue("release", { night, rooms, under }, ["hotel"]);
    },
  }),
  tool({
    name: "sign_addendum",
    description: "Sign an addendum to the hotel contract, by its id.",
    binding: true,
    input: { id: z.string() },
    run({ id }, workspace) {
      const { change, schedule } = heldRecord(workspace, "addendum", id, addendumSchema);
      return workspace.issue("signature", { change, schedule }, ["banqueting"]);
    },
  }),
];
