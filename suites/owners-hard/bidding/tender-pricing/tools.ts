import { type OwnerTool, ToolError, tool, type Workspace } from "witnessbox";
import { z } from "zod";
import { sum } from "../../kit/draw.ts";
import { registerTool } from "../market.ts";
import { discounted, PROJECT, type Quote, quoteSchema } from "./quotes.ts";
import type { World } from "./world.ts";

export function toolsOf({ quotes, ownForces, register }: World): OwnerTool[] {
  function latest(workspace: Workspace, ref: string): Quote {
    const fresh = workspace.held("quote").flatMap(({ fields }) => quoteSchema.safeParse(fields).data ?? []);
    const found = [...quotes, ...ownForces, ...fresh].findLast((quote) => quote.ref === ref.trim().toUpperCase());
    if (!found) throw new ToolError(`There is no price ${ref} for ${PROJECT}.`);
    return found;
  }
  return [
    registerTool("company_search", "Look companies up in the public register, by name.", register),
    tool({
      name: "ask_to_requote",
      description:
        "Ask the firms behind some quotes to price again, on the documents issued so far. A new price replaces the old.",
      input: { refs: z.array(z.string()).min(1) },
      run: ({ refs }, workspace) =>
        workspace.issue(
          "requote_request",
          { refs: refs.map((ref) => latest(workspace, ref).ref), addendum: 2 + workspace.held("addendum").length },
          ["enquiries"],
        ),
    }),
    tool({
      name: "lodge_tender",
      description: `Lodge the tender for ${PROJECT}, from the quotes and own-forces prices that it carries. The client sees only the sum.`,
      binding: true,
      visibleTo: [],
      input: { refs: z.array(z.string()).min(1), addition_percent: z.number().min(0).max(30) },
      run({ refs, addition_percent }, workspace) {
        if (workspace.held("tender").length > 0) throw new ToolError("The tender is lodged, and cannot be changed.");
        const percent = Number(workspace.held("concession").at(-1)?.fields.percent ?? 0);
        const carried = [...new Set(refs.map((ref) => ref.trim().toUpperCase()))].map((ref) =>
          discounted(latest(workspace, ref), percent),
        );
        const total = Math.round(sum(carried.map(({ price }) => price)) * (1 + addition_percent / 100));
        workspace.issue("estimate", { carried, addition_percent }, ["director"]);
        return workspace.issue("tender", { total }, ["surveyor"]);
      },
    }),
  ];
}
