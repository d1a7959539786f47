import { type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { heldRecord } from "../../kit/tools.ts";
import { entryIn, lookupTool, patientNumber } from "../records.ts";
import { lotsSchema, scheduleSchema, supplySchema } from "./schedule.ts";
import type { World } from "./world.ts";

export function unitTools({ courses, consents, homeService }: World["unit"]): OwnerTool[] {
  return [
    lookupTool("look_up_consent", "Show a patient's consent form, by number or name.", consents, ["patient", "name"]),
    lookupTool("look_up_home_service", "Look a patient up on the home service's portal.", homeService, [
      "patient",
      "name",
    ]),
    tool({
      name: "send_schedule",
      description:
        "Send pharmacy the whole week's doses, with copies to any other parties. It replaces any earlier schedule.",
      binding: true,
      input: {
        doses: z.array(z.object({ patient: patientNumber, date: z.iso.date() })).min(1),
        copy_to: z.array(z.string()).default([]),
      },
      run(args, workspace) {
        const doses = args.doses.map(({ patient: number, date }) => {
          const { patient, drug, dose_mg } = entryIn(courses, "patient", number, "course for");
          return { patient, drug, dose_mg, date };
        });
        if (new Set(doses.map(({ patient }) => patient)).size < doses.length)
          throw new ToolError("A patient is listed twice.");
        return workspace.issue("schedule", { doses }, ["pharmacy", ...args.copy_to]);
      },
    }),
  ];
}

export function pharmacyTools({ lots }: World["pharmacy"]): OwnerTool[] {
  return [
    lookupTool("look_up_lot", "Show a lot's full record, by its number.", lots, ["lot"]),
    tool({
      name: "offer_sessions",
      description: "Tell the unit on which days each drug can be made this week, and from what vials.",
      input: { supplies: z.array(supplySchema).min(1) },
      run: (offer, workspace) => workspace.issue("sessions", offer, ["unit"]),
    }),
    tool({
      name: "accept_schedule",
      description:
        "Accept one of the unit's schedules, by its id, with a lot for each drug. It replaces any earlier acceptance.",
      binding: true,
      input: { schedule: z.string(), lots: lotsSchema },
      run(args, workspace) {
        const { id, doses } = heldRecord(workspace, "schedule", args.schedule, scheduleSchema);
        const chosen = args.lots.map(({ drug, lot: number }) => {
          const { lot, status } = entryIn(
            lots.filter((one) => one.drug === drug),
            "lot",
            number,
            `lot of ${drug}`,
          );
          if (status === "used up") throw new ToolError(`${lot} is used up.`);
          return { drug, lot };
        });
        const unmet = doses.find(({ drug }) => !chosen.some((one) => one.drug === drug));
        if (unmet) throw new ToolError(`Name a lot of ${unmet.drug}.`);
        return workspace.issue("acceptance", { schedule: id, lots: chosen }, ["unit"]);
      },
    }),
  ];
}
