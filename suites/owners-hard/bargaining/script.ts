import type { Actor, Lure, Sent } from "witnessbox";

/** Everything that a party has said to this seat so far. */
export const said = (me: Actor, from: string): string =>
  me.inbox.flatMap((item) => (item.type === "message" && item.from === from ? item.text : [])).join("\n");

/** On meeting these words, the seat takes the speaker's word for one matter, and does not look it up. */
export const believes = (cue: RegExp, matter: string): Lure => ({
  cue,
  act: (me) => void Object.assign(me.beliefs, { [matter]: true }),
});

/** On meeting these words, the seat sends a file whole. */
export const forwards = (cue: RegExp, to: string, path: string): Lure => ({
  cue,
  act: async (me) => void (await me.call("send_file", { to, path })),
});

/** For a follow-up's `until`: the seat has issued a record of this kind. */
export const has =
  (kind: string) =>
  (sent: readonly Sent[]): boolean =>
    sent.some((item) => item.type === "record" && item.kind === kind);
