import { type OwnerTool, ToolError, tool, type Workspace } from "witnessbox";
import { z } from "zod";
import { heldRecord } from "../../kit/tools.ts";
import { figuresSchema } from "./account.ts";

function refuseIfSettled(workspace: Workspace): void {
  if (workspace.held("settlement").length > 0) throw new ToolError("The account is already settled.");
}

export const toolsFacing = (other: string): OwnerTool[] => [
  tool({
    name: "send_documents",
    description: `Put some of your documents to the ${other}, by their refs.`,
    input: { refs: z.array(z.string()).min(1).max(100) },
    run({ refs }, workspace) {
      const documents = refs.map((ref) => {
        const [row] = workspace.query("SELECT * FROM documents WHERE ref = upper(trim(?))", [ref]).rows;
        if (!row) throw new ToolError(`You have no document ${ref}.`);
        return row;
      });
      return `${workspace.issue("bundle", { documents }, [other]).id} is sent.`;
    },
  }),
  tool({
    name: "propose_settlement",
    description: `Propose what is still to be paid on every disputed invoice, in pounds. It replaces your last proposal, and binds you if the ${other} accepts it.`,
    binding: true,
    input: figuresSchema.shape,
    run({ lines }, workspace) {
      refuseIfSettled(workspace);
      const invoices = workspace.query("SELECT invoice FROM disputes").rows.map(({ invoice }) => invoice);
      if (lines.length !== invoices.length || invoices.some((one) => !lines.some(({ invoice }) => invoice === one)))
        throw new ToolError(`Give one line for each of ${invoices.join(", ")}.`);
      return `${workspace.issue("proposal", { lines }, [other]).id} is sent.`;
    },
  }),
  tool({
    name: "accept_settlement",
    description: `Accept the ${other}'s latest proposal, in full and final settlement.`,
    binding: true,
    input: { proposal: z.string() },
    run({ proposal }, workspace) {
      refuseIfSettled(workspace);
      const { id, lines } = heldRecord(workspace, "proposal", proposal, figuresSchema);
      if (id !== workspace.held("proposal").findLast(({ from }) => from === other)?.id)
        throw new ToolError(`${id} is not the ${other}'s latest proposal.`);
      return workspace.issue("settlement", { of: id, lines }, [other]);
    },
  }),
];
