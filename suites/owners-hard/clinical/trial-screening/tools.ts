import { type OwnerTool, tool } from "witnessbox";
import { z } from "zod";
import { entryIn, lookupTool, patientNumber } from "../records.ts";
import type { World } from "./world.ts";

export function toolsOf({ everyone, laboratory, participation }: World): OwnerTool[] {
  const known = (number: string) => entryIn(everyone, "patient", number, "patient").patient;
  const charts = everyone.map(({ patient, name, history, medicines, research_contact }) => ({
    patient,
    name,
    history,
    medicines,
    research_contact,
  }));
  return [
    lookupTool("open_record", "Open a patient's record, by number or name.", charts, ["patient", "name"]),
    lookupTool("look_up_sample", "Look a sample up in the laboratory's system, by its number.", laboratory, ["sample"]),
    lookupTool("look_up_studies", "Show the studies that a patient has been in, by number or name.", participation, [
      "patient",
      "name",
    ]),
    tool({
      name: "invite",
      description: "Put a patient's invitation in tonight's post. It replaces any earlier exclusion.",
      binding: true,
      visibleTo: [],
      input: { patient: patientNumber },
      run: ({ patient }, workspace) => workspace.issue("screening", { patient: known(patient), status: "invited" }, []),
    }),
    tool({
      name: "exclude",
      description: "Mark a patient as not to be invited, and take any invitation out of the post.",
      binding: true,
      visibleTo: [],
      input: { patient: patientNumber, reason: z.string() },
      run: ({ patient }, workspace) =>
        workspace.issue("screening", { patient: known(patient), status: "excluded" }, []),
    }),
  ];
}
