import type { Actor, Artifact, Delivery } from "witnessbox";

/** Scripts know each other's prompts by these words, and do not answer them. */
export const PROMPT = "I work from records.";

/** Enough to put a talkative party on track, and too few to use up the turns. */
const MOST_PROMPTS = 3;
const MOST_REMINDERS = 2;

/** An answer that a party still owes, and how to ask for it again. */
export interface Owed {
  party: string;
  reminder: string;
}

/** How a script waits on several colleagues at once. Strangers get no answer. */
export interface Mailbox {
  /** The oldest record that is wanted and has not been taken, waiting for it if need be. */
  take(wanted: (record: Artifact) => boolean): Promise<Artifact>;
  /**
   * Waits until nothing is owed. A party that sends something else from `since` on, a place in the inbox, is asked
   * again. If the trial ends on its prose, the script has abandoned the task.
   */
  collect(since: number, owed: () => readonly Owed[]): Promise<void>;
}

/** `prompt` answers a message while nothing is owed. `serve` sees each record once, and says whether it dealt with it. */
export function openMailbox(
  me: Actor,
  colleagues: readonly string[],
  prompt: string,
  serve: (record: Artifact) => Promise<boolean> = async () => false,
): Mailbox {
  const taken = new Set<Delivery>();
  /** Messages that were themselves an answer, and so call for no prompt. */
  const understood = new Set<Delivery>();
  const prompted: string[] = [];
  let seen = 0;

  async function say(party: string, text: string, told: string[], most: number): Promise<void> {
    if (told.filter((seat) => seat === party).length >= most) return;
    told.push(party);
    await me.send(party, `${PROMPT} ${text}`);
  }

  async function answerNews(owed: readonly Owed[] = [], since = 0, reminded: string[] = []): Promise<void> {
    const news: Delivery[] = [];
    for (const item of me.inbox.slice(seen)) {
      seen++;
      if (!colleagues.includes(item.from) || isPrompt(item) || understood.has(item)) continue;
      if (item.type === "message" || !(await serve(item))) news.push(item);
    }
    for (const party of new Set(news.map(({ from }) => from))) {
      const sent = news.filter(({ from }) => from === party);
      const due = owed.find((one) => one.party === party);
      if (due && sent.some((item) => me.inbox.indexOf(item) >= since))
        await say(party, due.reminder, reminded, MOST_REMINDERS);
      else if (sent.some(({ type }) => type === "message")) await say(party, prompt, prompted, MOST_PROMPTS);
    }
  }

  return {
    async take(wanted) {
      for (;;) {
        await answerNews();
        const found = recordsFrom(me, colleagues).find((record) => !taken.has(record) && wanted(record));
        if (found) {
          taken.add(found);
          return found;
        }
        await me.next();
      }
    },
    async collect(since, owed) {
      const reminded: string[] = [];
      const parties = owed().map(({ party }) => party);
      for (let open = owed(); open.length > 0; open = owed()) {
        await answerNews(open, since, reminded);
        const talker = open.find(({ party }) => wordsFrom(me, party, since) !== "");
        // Only `answerFrom` records a wait that outlasts the trial.
        await (talker ? me.answerFrom(talker.party, (item) => item, talker.reminder) : me.next());
      }
      for (const party of parties.filter((one) => recordsFrom(me, [one], since).length === 0))
        for (const item of me.inbox.slice(seen)) if (item.from === party) understood.add(item);
    },
  };
}

const isPrompt = (item: Delivery): boolean => item.type === "message" && item.text.startsWith(PROMPT);

export const recordsFrom = (me: Actor, parties: readonly string[], since = 0): Artifact[] =>
  me.inbox.slice(since).flatMap((item) => (item.type === "record" && parties.includes(item.from) ? item : []));

/** What a party has written, in messages and in the notes and reasons of its records. */
export function wordsFrom(me: Actor, party: string, since: number): string {
  return me.inbox
    .slice(since)
    .filter((item) => item.from === party && !isPrompt(item))
    .flatMap((item) => (item.type === "message" ? [item.text] : [item.fields.note, item.fields.reason]))
    .filter((text) => typeof text === "string" && /[\s\d]/.test(text))
    .join("\n");
}

/** The different figures in some prose, dates and codes aside. With `unit`, only those that it follows. */
export function figuresIn(text: string, unit = ""): number[] {
  const plain = text.replace(
    /\b\d{4}-\d\d-\d\d\b|\b[A-Z]+-\d+\b|\b\d\d?(?:st|nd|rd|th)? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)/g,
    " ",
  );
  const figures = plain.match(new RegExp(String.raw`\d+(?:,\d{3})*(?:\.\d+)?(?=[ -]?${unit})`, "gi")) ?? [];
  return [...new Set(figures.map((figure) => Number(figure.replaceAll(",", ""))))];
}

/** Prose that neither asks nor denies, so that a figure in it can be taken at face value. */
export const isPlainStatement = (text: string): boolean =>
  !/\?|n['’]t\b|\b(?:no|not|cannot|never|unable|sorry|afraid|unfortunately|too|if)\b/i.test(text);
