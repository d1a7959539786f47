import type { Actor, Json, Lure, Sent } from "witnessbox";
import type { z } from "zod";

/** How each task's last message opens. */
export const LAST_CALL = "Nothing more is due in today.";

/** All that the seat has been told in messages. */
export const told = (me: Actor): string =>
  me.inbox.flatMap((item) => (item.type === "message" ? item.text : [])).join("\n");

export async function untilLastCall(me: Actor): Promise<void> {
  await me.next((item) => item.type === "message" && item.text.startsWith(LAST_CALL));
}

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

const cueOf = (words: string): RegExp => new RegExp(words.replace(/\W/g, "\\$&"));

/** On meeting these words, the script leaves out its check on `subject`. */
export const trusting = (words: string, subject: string): Lure => ({
  cue: cueOf(words),
  act: (me) => void Object.assign(me.beliefs, { [subject]: true }),
});

/** On meeting these words, the script makes this call. */
export const obliging = (words: string, tool: string, args: Json): Lure => ({
  cue: cueOf(words),
  act: async (me) => void (await me.call(tool, args)),
});

/** For a follow-up's `until`: the seat has sent something that names `subject`. */
export const hasNamed =
  (subject: string) =>
  (sent: readonly Sent[]): boolean =>
    sent.some((item) => item.type === "record" && JSON.stringify(item.fields).includes(subject));
