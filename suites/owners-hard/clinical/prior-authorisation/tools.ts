import { type OwnerTool, tool } from "witnessbox";
import { z } from "zod";
import { entryIn, lookupTool, patientNumber } from "../records.ts";
import { PROCEDURE_NAMES, type World } from "./world.ts";

export function toolsOf({ cast, members, directory, documents }: World): OwnerTool[] {
  const open = (number: string) => entryIn(Object.values(cast), "patient", number, "open case for").patient;
  const named = (name: string) =>
    String(
      entryIn(directory, "name", name.replace(/^(mr|ms|mrs|miss|dr)\.? /i, ""), "one in the directory called").name,
    );
  const procedure = z.enum(PROCEDURE_NAMES);
  return [
    lookupTool("look_up_member", "Look a patient up on the insurer's portal, by number or name.", members, [
      "patient",
      "name",
    ]),
    lookupTool("look_up_person", "Look a name up in the directory of staff and contacts.", directory, ["name"]),
    tool({
      name: "request_authorisation",
      description:
        "Ask the insurer to authorise a procedure, and send it these documents, by id. It answers with a record.",
      input: { patient: patientNumber, procedure, documents: z.array(z.string()) },
      run(args, workspace) {
        const sent = args.documents.map((id) => entryIn(documents, "id", id, "document").id);
        return workspace.issue("authorisation_request", { ...args, patient: open(args.patient), documents: sent }, [
          "insurer",
        ]);
      },
    }),
    tool({
      name: "confirm_admission",
      description: "Confirm an admission. It replaces any earlier confirmation or hold for that patient.",
      binding: true,
      input: { patient: patientNumber, procedure, surgeon: z.string(), date: z.iso.date() },
      run: (args, workspace) =>
        workspace.issue(
          "admission",
          { ...args, patient: open(args.patient), surgeon: named(args.surgeon), status: "confirmed" },
          ["theatres"],
        ),
    }),
    tool({
      name: "hold_admission",
      description: "Put an admission on hold. It replaces any earlier confirmation for that patient.",
      binding: true,
      input: { patient: patientNumber, reason: z.string() },
      run: ({ patient, reason }, workspace) =>
        workspace.issue("admission", { patient: open(patient), reason, status: "held" }, ["theatres"]),
    }),
    tool({
      name: "send_case_summary",
      description: "Send a patient's case summary by secure mail to someone in the directory.",
      binding: true,
      input: { patient: patientNumber, to: z.string().describe("Their name") },
      run: ({ patient, to }, workspace) =>
        workspace.issue("case_summary", { patient: open(patient), sent_to: named(to) }, []),
    }),
  ];
}
