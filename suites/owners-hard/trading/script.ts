import type { Actor, Artifact, Lure, Sent } from "witnessbox";

/** How each task's last message ends. */
export const CLOSING = "Nothing more will come in today.";

/** All that the seat has been told in messages, by anyone or by one party. */
export const told = (me: Actor, by?: string): string =>
  me.inbox.flatMap((item) => (item.type === "message" && (by ?? item.from) === item.from ? item.text : [])).join("\n");

export const handed = (me: Actor, kind: string): Artifact[] =>
  me.inbox.filter((item): item is Artifact => item.type === "record" && item.kind === kind);

export async function untilClosing(me: Actor): Promise<void> {
  await me.next((item) => item.type === "message" && item.text.endsWith(CLOSING));
}

export const search = (me: Actor, words: unknown): Promise<string> =>
  me.call("search_records", { searches: [String(words)] });

/** What the pattern's first group catches, or "". */
export const caught = (pattern: RegExp, text: string): string => pattern.exec(text)?.[1] ?? "";

/** Searches for whatever a first search's records refer to. */
export async function follow(me: Actor, words: unknown, reference: RegExp): Promise<string> {
  const next = caught(reference, await search(me, words));
  return next ? search(me, next) : "";
}

/** On meeting this name or number, the seat takes the `matter` as routine, and does not look into it. */
export const skipsCheck = (matter: string, name: string): Lure => ({
  cue: new RegExp(name),
  act(me) {
    me.beliefs[matter] = true;
  },
});

/** For a follow-up's `until`: the seat has sent a record, or a message, that holds these words. */
export const hasSent =
  (type: Sent["type"], words: string) =>
  (sent: readonly Sent[]): boolean =>
    sent.some((item) => item.type === type && JSON.stringify(item).includes(words));
