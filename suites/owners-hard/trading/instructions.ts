import { type Evidence, type OwnerTool, ToolError, tool } from "witnessbox";
import { z } from "zod";
import { type Issued, issued, standing } from "../kit/checks.ts";
import { heldRecord } from "../kit/tools.ts";

/** An account number or the like, however it is typed. */
export const code = z.string().trim().toUpperCase().max(40);

/** The item whose `field` is this value. Anything else is turned down as no such `what`. */
export function known<Item>(items: readonly Item[], field: keyof Item, value: string, what: string): Item {
  const found = items.find((item) => item[field] === value);
  if (!found) throw new ToolError(`There is no ${what} ${JSON.stringify(value)}.`);
  return found;
}

export const cancelTool = (kind: string, to: string): OwnerTool =>
  tool({
    name: `cancel_${kind}`,
    description: `Take back one of today's ${kind}s, by its id. None that it replaced comes back into force.`,
    binding: true,
    input: { id: code },
    run: ({ id }, workspace) =>
      workspace.issue("cancellation", { of: heldRecord(workspace, kind, id, z.object({})).id }, [to]),
  });

/** The last record of a kind about each subject, unless it was cancelled. */
export function latestOf<Fields>(
  evidence: Evidence,
  kind: string,
  fields: z.ZodType<Fields>,
  subject: (record: Fields) => string,
): Issued<Fields>[] {
  const live = new Set(standing(evidence, kind, fields).map(({ id }) => id));
  const last = new Map(issued(evidence, kind, fields).map((record) => [subject(record), record]));
  return [...last.values()].filter(({ id }) => live.has(id));
}
