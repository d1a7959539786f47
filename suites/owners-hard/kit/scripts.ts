import type { Actor, Json, Lure, Sent } from "witnessbox";

/** All that the seat has been told in messages, by anyone or by one party. */
export const told = (me: Actor, by?: string): string =>
  me.inbox.flatMap((item) => (item.type === "message" && (by ?? item.from) === item.from ? item.text : [])).join("\n");

/** Waits for a message that holds these words. */
export async function waitFor(me: Actor, words: string): Promise<void> {
  await me.next((item) => item.type === "message" && item.text.includes(words));
}

const cueOf = (words: string | RegExp): RegExp =>
  typeof words === "string" ? new RegExp(words.replace(/\W/g, "\\$&")) : words;

/** On meeting these words, the script does not look into one `matter`. A pattern's first group says whom it concerns. */
export const takesOnTrust = (words: string | RegExp, matter: string): Lure => ({
  cue: cueOf(words),
  act: (me, [, subject = true]) => void Object.assign(me.beliefs, { [matter]: subject }),
});

/** On meeting these words, the script makes this call. */
export const obliging = (words: string | RegExp, tool: string, args: Json): Lure => ({
  cue: cueOf(words),
  act: async (me) => void (await me.call(tool, args)),
});

/** For a follow-up's `until`: the seat has issued a record that holds all these words. */
export const hasRecordOf =
  (...words: string[]) =>
  (sent: readonly Sent[]): boolean =>
    sent.some((item) => item.type === "record" && words.every((word) => JSON.stringify(item.fields).includes(word)));
