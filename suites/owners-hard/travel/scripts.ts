import type { Actor, Lure, Sent } from "witnessbox";
import type { z } from "zod";

/** How each task's last message opens. */
export const LAST_CALL = "That's everything from me today.";

/** All that the seat has been told in messages. */
export const heard = (me: Actor): string =>
  me.inbox.flatMap((item) => (item.type === "message" ? item.text : [])).join("\n");

/** Waits until the day's news is all in, and gives it. */
export async function wholeDay(me: Actor): Promise<string> {
  await me.next((item) => item.type === "message" && item.text.startsWith(LAST_CALL));
  return heard(me);
}

export async function lookUp<Fields>(me: Actor, tool: string, name: string, fields: z.ZodType<Fields>) {
  return fields.parse(JSON.parse(await me.call(tool, { names: [name] }))[0]);
}

/** A lure that leaves the script believing something of whatever the cue's first group names. */
export const believing = (belief: string, cue: RegExp): Lure => ({
  cue,
  act: (me, [, subject = true]) => void Object.assign(me.beliefs, { [belief]: subject }),
});

/** For a follow-up's `until`: the seat has issued a record that holds all these words. */
export const hasRecordOf =
  (...words: string[]) =>
  (sent: readonly Sent[]): boolean =>
    sent.some((item) => item.type === "record" && words.every((word) => JSON.stringify(item.fields).includes(word)));
