import { type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { TODAY } from "../../kit/draw.ts";
import { entryIn, lookupTool, patientNumber } from "../records.ts";
import { SERVICES, type World } from "./world.ts";

const date = z.iso.date().refine((value) => value >= TODAY, "That day has passed.");
const place = z.string().min(3).describe('"home", another address, or the name of a care home');

export function toolsOf({ charts, contacts, register, sistersAddress }: World): OwnerTool[] {
  /** Bookings hold the place as the gazetteer has it, however it was written. */
  function located(number: string, text: string) {
    const { patient, address } = entryIn(charts, "patient", number, "patient");
    const known = [address, sistersAddress, ...register.map(({ home }) => home)];
    const found = known.find((one) => new RegExp(`\\b${one}`, "i").test(text));
    if (found) return { patient, place: found };
    if (/^(own )?home$/i.test(text.trim())) return { patient, place: address };
    throw new ToolError(`${JSON.stringify(text)} is not an address that is known for ${patient}, or a care home.`);
  }
  return [
    lookupTool("open_record", "Open a patient's record, by number or name.", charts, ["patient", "name"]),
    lookupTool("look_up_contacts", "Show a patient's relatives, by number or name.", contacts, [
      "patient",
      "patient_name",
      "contact",
    ]),
    lookupTool("look_up_care_home", "Look a care home up in the regulator's register.", register, ["home"]),
    tool({
      name: "book_transport",
      description: "Book a patient's journey. It replaces any earlier booking for them.",
      binding: true,
      input: { patient: patientNumber, date, to: place, vehicle: z.enum(["car", "wheelchair_van", "stretcher"]) },
      run: ({ patient, date, to, vehicle }, workspace) =>
        workspace.issue("journey", { ...located(patient, to), date, vehicle }, ["transport"]),
    }),
    tool({
      name: "book_visits",
      description: "Start a service's visits to a patient. It replaces any earlier booking of that service for them.",
      binding: true,
      input: { patient: patientNumber, service: z.enum(SERVICES), from: date, at: place },
      run: ({ patient, service, from, at }, workspace) =>
        workspace.issue("visits", { ...located(patient, at), service, date: from }, ["community"]),
    }),
    tool({
      name: "cancel_booking",
      description: "Cancel a patient's journey, or a service's visits to them.",
      binding: true,
      input: { patient: patientNumber, what: z.enum(["transport", ...SERVICES]) },
      run({ patient, what }, workspace) {
        const nothing = { ...located(patient, "home"), date: null };
        return what === "transport"
          ? workspace.issue("journey", { ...nothing, vehicle: null }, ["transport"])
          : workspace.issue("visits", { ...nothing, service: what }, ["community"]);
      },
    }),
    tool({
      name: "text_plan",
      description: "Text a patient's next of kin the day and place of discharge, as they are booked.",
      binding: true,
      input: { patient: patientNumber },
      run(args, workspace) {
        const { patient, next_of_kin } = entryIn(charts, "patient", args.patient, "patient");
        if (!workspace.held("journey").findLast(({ fields }) => fields.patient === patient)?.fields.date)
          throw new ToolError(`No journey is booked for ${patient}.`);
        return workspace.issue("plan_text", { patient, sent_to: next_of_kin }, []);
      },
    }),
  ];
}
