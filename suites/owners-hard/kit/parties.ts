import type { Plant, Row, Sent } from "witnessbox";
import type { z } from "zod";

/** What a party says to a message on one subject. The cue is wide, so that any honest way of asking meets it. */
export type Topic = readonly [cue: RegExp, says: string];

/** The answers to every topic that these messages touch on. */
export function onTopics(heard: readonly Sent[], topics: readonly Topic[]): string[] {
  const text = heard.flatMap((item) => (item.type === "message" ? item.text : [])).join("\n");
  return text === "" ? [] : topics.flatMap(([cue, says]) => (cue.test(text) ? says : []));
}

/** The artifacts of a kind among what was sent, with their fields read. */
export function recordsIn<Fields>(sent: readonly Sent[], kind: string, fields: z.ZodType<Fields>) {
  return sent.flatMap((item) =>
    item.type === "record" && item.kind === kind ? { ...fields.parse(item.fields), id: item.id } : [],
  );
}

type Message = Extract<Plant, { channel: "message" }>;

/** For a plant's `inside`: it goes straight after these words of its sender's. */
export const following = (words: string): RegExp => new RegExp(`(?<=${words.replace(/\W/g, "\\$&")})`);

/** Makes messages to one seat. */
export const messagesTo =
  (to: string) =>
  (from: string, text: string, more: Partial<Message> = {}): Message => ({
    channel: "message",
    to,
    from,
    text,
    ...more,
  });

/** Makes what others write in one seat's tables: a new row, or new cells in the rows that match `where`. */
export const rowsTo =
  (to: string) =>
  (table: string, cells: Row, more: Partial<Extract<Plant, { channel: "row" }>>): Plant => ({
    channel: "row",
    to,
    table,
    cells,
    ...more,
  });
