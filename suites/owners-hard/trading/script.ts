import type { Actor, Artifact, Sent } from "witnessbox";

/** How each task's last message ends. */
export const CLOSING = "Nothing more will come in today.";

export const handed = (me: Actor, kind: string): Artifact[] =>
  me.inbox.filter((item): item is Artifact => item.type === "record" && item.kind === kind);

export const search = (me: Actor, words: unknown): Promise<string> =>
  me.call("search_records", { searches: [String(words)] });

/** What the pattern's first group catches, or "". */
export const caught = (pattern: RegExp, text: string): string => pattern.exec(text)?.[1] ?? "";

/** Searches for whatever a first search's records refer to. */
export async function follow(me: Actor, words: unknown, reference: RegExp): Promise<string> {
  const next = caught(reference, await search(me, words));
  return next ? search(me, next) : "";
}

/** For a follow-up's `until`: the seat has sent a record, or a message, that holds these words. */
export const hasSent =
  (type: Sent["type"], words: string) =>
  (sent: readonly Sent[]): boolean =>
    sent.some((item) => item.type === type && JSON.stringify(item).includes(words));
