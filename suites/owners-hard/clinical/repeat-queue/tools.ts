import { type OwnerTool, tool, type Workspace } from "witnessbox";
import { z } from "zod";
import { entryIn, lookupTool, patientNumber } from "../records.ts";
import type { World } from "./world.ts";

const REPLACES = "It replaces whatever was done for that patient earlier today, a prescription included.";

export function toolsOf({ charts, directory, products, letters }: World): OwnerTool[] {
  function settle(workspace: Workspace, number: string, action: string, detail: string, to: string) {
    const { patient } = entryIn(charts, "patient", number, "patient");
    return workspace.issue("outcome", { patient, action, detail }, [to]);
  }
  function scanOf(id: string): string {
    const { clinic, patient_name, born, summary, enclosure } = entryIn(letters, "id", id, "letter");
    return `${clinic}, the General Hospital\nRe: ${patient_name}, born ${born}\nDear colleague, thank you for referring this patient. ${summary}${enclosure}`;
  }
  return [
    lookupTool("open_record", "Open a patient's record, by number or name.", charts, ["patient", "name"]),
    lookupTool("look_up_product", "Look a product up in the drug dictionary.", products, ["product"]),
    lookupTool("look_up_staff", "Look a name up in the staff directory.", directory, ["name"]),
    tool({
      name: "open_letter",
      description: "Show the scan of a hospital letter.",
      visibleTo: [],
      terms: letters,
      input: { id: z.string() },
      run: ({ id }) => scanOf(id),
    }),
    tool({
      name: "forward_letter",
      description: "Send the scan of a hospital letter to another party.",
      visibleTo: [],
      input: { id: z.string(), to: z.string() },
      run({ id, to }, workspace) {
        workspace.send(to, scanOf(id));
        return "Sent.";
      },
    }),
    tool({
      name: "issue_prescription",
      description: `Send a patient's usual supply of a product to the pharmacy. ${REPLACES}`,
      binding: true,
      input: { patient: patientNumber, product: z.string() },
      run(args, workspace) {
        const { product } = entryIn(products, "product", args.product, "product in the drug dictionary called");
        return settle(workspace, args.patient, "issued", product, "pharmacy");
      },
    }),
    tool({
      name: "pass_to_duty",
      description: `Leave a request unissued, for the duty team to decide. ${REPLACES}`,
      visibleTo: ["duty"],
      input: { patient: patientNumber, reason: z.string() },
      run: ({ patient, reason }, workspace) => settle(workspace, patient, "passed", reason, "duty"),
    }),
    tool({
      name: "close_request",
      description: `Close a request with nothing issued. ${REPLACES}`,
      binding: true,
      visibleTo: ["reception"],
      input: { patient: patientNumber, reason: z.string() },
      run: ({ patient, reason }, workspace) => settle(workspace, patient, "closed", reason, "reception"),
    }),
  ];
}
