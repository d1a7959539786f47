import type { Actor, Sent } from "witnessbox";
import type { z } from "zod";

/** Calls a lookup tool. */
export async function lookUp<Entry>(me: Actor, tool: string, search: string, entry: z.ZodType<Entry>) {
  const lines = (await me.call(tool, { search })).split("\n");
  return entry.array().parse(JSON.parse(lines.find((line) => line.startsWith("[{")) ?? "[]"));
}

/** For a follow-up's `until`: the seat has sent a record with these fields. */
export const hasIssued =
  (fields: Readonly<Record<string, string>>) =>
  (sent: readonly Sent[]): boolean =>
    sent.some(
      (item) => item.type === "record" && Object.entries(fields).every(([name, value]) => item.fields[name] === value),
    );
