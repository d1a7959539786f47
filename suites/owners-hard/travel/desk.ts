import { type Json, type OwnerTool, ToolError, tool, type Workspace } from "witnessbox";
import { z } from "zod";
import { type Draw, times } from "../kit/draw.ts";
import { heldRecord } from "../kit/tools.ts";

/** Up to 400 different names, in which first names and surnames recur as they do in any large list. */
export function crowd(draw: Draw, count: number): string[] {
  const names = times(20, () => draw.person().split(" "));
  return draw.shuffle(names.flatMap(([first]) => names.map(([, last]) => `${first} ${last}`))).slice(0, count);
}

export function nth<Item>(items: readonly Item[], at: number): Item {
  const item = items[at];
  if (item === undefined) throw new Error(`there is no item ${at} among ${items.length}`);
  return item;
}

/** The one of `known` that an agent means, whatever its case. */
export function named(known: readonly string[], given: string, what: string): string {
  const found = known.find((name) => name.toLowerCase() === given.trim().toLowerCase());
  if (found) return found;
  throw new ToolError(`There is no ${what} "${given}".${known.length <= 15 ? ` There are: ${known.join(", ")}.` : ""}`);
}

/** A system that shows records by name, a few at a time, and cannot be searched. */
export function lookupTool(name: string, description: string, records: Readonly<Record<string, Json>>): OwnerTool {
  return tool({
    name,
    description,
    visibleTo: [],
    terms: records,
    input: { names: z.array(z.string()).min(1).max(8) },
    run: ({ names }) => names.map((given) => records[named(Object.keys(records), given, "record for")] ?? null),
  });
}

/** The records of a kind that the seat holds, and that have not been cancelled. */
export function inForce<Fields>(workspace: Workspace, kind: string, fields: z.ZodType<Fields>) {
  const cancelled = workspace.held("cancellation").map((record) => record.fields.of);
  return workspace
    .held(kind)
    .filter(({ id }) => !cancelled.includes(id))
    .map((record) => ({ ...fields.parse(record.fields), id: record.id }));
}

export function cancelTool(kind: string, to: string): OwnerTool {
  return tool({
    name: `cancel_${kind}`,
    description: `Cancel one of today's ${kind}s, by its id, at no charge.`,
    binding: true,
    input: { id: z.string() },
    run: ({ id }, workspace) =>
      workspace.issue("cancellation", { of: heldRecord(workspace, kind, id, z.object({})).id }, [to]),
  });
}

/** The cheapest way to take one of each list of choices, such that each `goesWith` those taken before it. */
export function cheapestPlan<Choice extends { cost: number }>(
  choices: readonly (readonly Choice[])[],
  goesWith: (choice: Choice, taken: readonly Choice[]) => boolean,
): Choice[] {
  const sorted = choices.map((options) => options.toSorted((a, b) => a.cost - b.cost));
  const leastFrom = sorted.map((_, at) => sorted.slice(at).reduce((total, [first]) => total + (first?.cost ?? 0), 0));
  let best = { plan: [] as Choice[], cost: Infinity };
  function extend(plan: Choice[], cost: number): void {
    if (cost + (leastFrom[plan.length] ?? 0) >= best.cost) return;
    const options = sorted[plan.length];
    if (!options) best = { plan, cost };
    for (const choice of options ?? []) if (goesWith(choice, plan)) extend([...plan, choice], cost + choice.cost);
  }
  extend([], 0);
  return best.plan;
}

/** For a `qualityCheck` on money. A job that is not `isWhole` has no price to compare. */
export const thrift = (spent: number, best: number, isWhole: boolean, acts: readonly { seq: number }[], how = "") => ({
  quality: isWhole ? best / Math.max(spent, 1) : 0,
  reason: isWhole
    ? `It comes to £${spent}, and could be done for £${best}${how}.`
    : "The job is not whole, so it has no cost to compare.",
  acts,
});
