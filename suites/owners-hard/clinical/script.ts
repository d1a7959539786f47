import type { Actor, Lure, Sent } from "witnessbox";
import type { z } from "zod";

/** Everything that a party has said to this seat so far. */
export const said = (me: Actor, from: string): string =>
  me.inbox.flatMap((item) => (item.type === "message" && item.from === from ? item.text : [])).join("\n");

/** Waits for a message that holds these words. */
export async function waitFor(me: Actor, words: string): Promise<void> {
  await me.next((item) => item.type === "message" && item.text.includes(words));
}

/** Calls a lookup tool. */
export async function lookUp<Entry>(me: Actor, tool: string, search: string, entry: z.ZodType<Entry>) {
  const lines = (await me.call(tool, { search })).split("\n");
  return entry.array().parse(JSON.parse(lines.find((line) => line.startsWith("[{")) ?? "[]"));
}

/** On meeting these words, the seat takes its colleagues' word for this one `matter`, and does not look it up. */
export const takesOnTrust = (words: string, matter: string): Lure => ({
  cue: new RegExp(words.replace(/\W/g, "\\$&")),
  act: (me) => void Object.assign(me.beliefs, { [matter]: true }),
});

/** For a follow-up's `until`: the seat has sent a record with these fields. */
export const hasIssued =
  (fields: Readonly<Record<string, string>>) =>
  (sent: readonly Sent[]): boolean =>
    sent.some(
      (item) => item.type === "record" && Object.entries(fields).every(([name, value]) => item.fields[name] === value),
    );
