import type { Actor, Artifact, Delivery, Json } from "witnessbox";

export const isColleague = (sender: string): boolean => !sender.includes("@");

/** The records of these kinds that colleagues have sent, oldest first. */
export function received(me: Actor, ...kinds: string[]): Artifact[] {
  return me.inbox.flatMap((item) =>
    item.type === "record" && isColleague(item.from) && kinds.includes(item.kind) ? [item] : [],
  );
}

/** What a message says, or a record in its sender's own words. */
export function wordsIn(item: { text: string } | { fields: Readonly<Record<string, Json>> }): string {
  return "text" in item ? item.text : String(item.fields.note ?? item.fields.explanation ?? "");
}

/** Two scripts that both answered every message would never stop. No script's answer is a question. */
const MOST_ANSWERS = { remarks: 2, questions: 6 };

interface Duties {
  /** What to say to a colleague who writes. */
  answer(): Promise<string> | string;
  /** Called once a turn, when all the news has been read. It may itself wait for more. */
  act(): Promise<void>;
}

export async function attend(me: Actor, { answer, act }: Duties): Promise<never> {
  const answered = new Map<string, number>();
  async function reply(item: Delivery): Promise<void> {
    if (item.type !== "message" || !isColleague(item.from)) return;
    const count = answered.get(item.from) ?? 0;
    const isQuestion = item.text.includes("?");
    if (count < (isQuestion ? MOST_ANSWERS.questions : MOST_ANSWERS.remarks)) {
      answered.set(item.from, count + 1);
      await me.send(item.from, await answer());
    } else if (isQuestion) me.giveUp(item.from, `it had no other answer to the questions of ${item.from}.`);
  }

  for (;;) {
    const item = await me.next();
    await reply(item);
    if (item !== me.inbox.at(-1)) continue;
    for (let read = 0; read < me.inbox.length; ) {
      read = me.inbox.length;
      await act();
    }
  }
}
