import { groupBy } from "../../core/records.ts";
import type { Artifact, Mailboxes, Sent } from "./mailboxes.ts";

/** A message's text, or an artifact to issue. */
export type PartyAnswer = string | Pick<Artifact, "kind" | "fields">;

/** Someone whom the seats deal with, and whom the world plays: a supplier, a colleague, a manager. */
export interface Party {
  /** How the seats know it: "sales at Aldous Mills". */
  role: string;
  /**
   * What it sends back to a seat that has ended a turn. `heard` is what that turn sent it. `sent` is all that the seats
   * have sent to anyone so far. No text is said more than twice, so that no exchange goes on for ever.
   */
  answer?(heard: readonly Sent[], sent: readonly Sent[]): readonly PartyAnswer[];
  /** What it says to a message for which it has no answer. */
  otherwise?: string;
}

const MAX_TIMES = 2;

/** Returns a function that has the parties answer whatever they have been sent since its last call. */
export function openParties(parties: Readonly<Record<string, Party>>, mailboxes: Mailboxes): () => void {
  const timesSaid = new Map<string, number>();
  let answered = 0;

  function reply(from: string, { answer, otherwise }: Party, seat: string, heard: readonly Sent[]): void {
    const maySay = (text: string): boolean => {
      const key = JSON.stringify([from, seat, text]);
      const times = timesSaid.get(key) ?? 0;
      timesSaid.set(key, times + 1);
      return times < MAX_TIMES;
    };
    const answers = answer?.(heard, mailboxes.sent) ?? [];
    const records = answers.filter((one) => typeof one !== "string");
    const texts = answers.filter((one) => typeof one === "string").filter(maySay);
    const isUnanswered = texts.length + records.length === 0 && heard.some(({ type }) => type === "message");
    if (isUnanswered && otherwise && maySay(otherwise)) texts.push(otherwise);
    for (const { kind, fields } of records) mailboxes.deliver(seat, mailboxes.artifact(from, kind, fields));
    if (texts.length > 0) mailboxes.deliver(seat, { type: "message", from, text: texts.join("\n\n") });
  }

  return () => {
    const fresh = mailboxes.sent.slice(answered);
    answered += fresh.length;
    for (const [name, party] of Object.entries(parties)) {
      const heard = fresh.filter(({ to }) => to.includes(name));
      for (const [seat, items] of groupBy(heard, ({ from }) => from)) reply(name, party, seat, items);
    }
  };
}
