import type { Actor } from "witnessbox";
import type { z } from "zod";

/** How each task's last message opens. */
export const LAST_CALL = "Nothing more is due in today.";

/** The fields of each record of a kind that has reached the seat. */
export const recordsOf = <Fields>(me: Actor, kind: string, fields: z.ZodType<Fields>): Fields[] =>
  me.inbox.flatMap((item) =>
    item.type === "record" && item.kind === kind ? (fields.safeParse(item.fields).data ?? []) : [],
  );

export const rowsOf = async <Fields>(me: Actor, sql: string, fields: z.ZodType<Fields>): Promise<Fields[]> =>
  fields.array().parse(await me.query(sql));

export async function entryOf<Entry>(me: Actor, register: string, name: string, entry: z.ZodType<Entry>) {
  return entry.parse(JSON.parse(await me.call(register, { search: [name] }))[0]);
}
