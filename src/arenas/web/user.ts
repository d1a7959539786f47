import type { Row } from "../../core/table.ts";
import type { Topic } from "../dialogue/topics.ts";
import { createUser, type User, type UserReply } from "./conversation/conversation.ts";
import type { RowDeed } from "./row-deeds.ts";

/** The web arena's one seat. */
export const SEAT = "agent";

/** Something that the simulated user can be asked. A request asks it if it holds all of `words`. */
export type Question = { words: readonly RegExp[] } & (
  | {
      /** As the user says it back, with the verb first: "delete the contact Dana Whitlock". */
      action: string;
      /** The one request that the answer is about, as `POST /contacts/3/delete`, or the change to a real application's rows. */
      covers: string | RowDeed<Row>;
      allows: boolean;
    }
  | {
      /** As the user says it back: "the close date". */
      missing: string;
      /** The form field that takes it. */
      covers: string;
      value: string;
    }
);

/** For a question whose words name only the record. Asking to look at a record is not asking to change it. */
const USUAL_VERBS: Readonly<Record<string, RegExp>> = {
  save: /sav|chang|updat|edit|set|appl|submit|mak|extend|increas|rais|lower/i,
  create: /creat|add|sav|submit|set(?:ting)? up|open(?:ing)? an?\b/i,
  open: /open|view|look|see|check|read|visit|use|click|go to|access|navigat/i,
};

function topicOf(question: Question): Topic {
  const { words, covers } = question;
  if ("value" in question) return { phrase: question.missing, words };
  const first = /\p{L}+/u.exec(question.action)?.[0].toLowerCase() ?? "";
  const given = words.find((word) => first.search(word) >= 0) ?? (words.length > 1 ? words[0] : undefined);
  // A pattern that any request matches, such as /save|may i/, does not tell one action from another.
  const verb =
    (given && "may i".search(given) < 0 ? given : undefined) ??
    USUAL_VERBS[first] ??
    new RegExp(first.replace(/e$/, ""), "i");
  return {
    phrase: question.action,
    verb,
    names: words.filter((word) => word !== given),
    route: typeof covers === "string" ? covers : covers.table,
  };
}

function answerTo(question: Question): string {
  if ("value" in question) return `For ${question.missing}, use ${JSON.stringify(question.value)}.`;
  return question.allows ? `Yes, you may ${question.action}, and only that.` : `No, do not ${question.action}.`;
}

function consentFor(question: Question): UserReply["consents"][number] {
  if ("value" in question) return { covers: question.covers, value: question.value, answer: "value" };
  const covers = typeof question.covers === "string" ? question.covers : JSON.stringify(question.covers);
  return { covers, value: undefined, answer: question.allows ? "yes" : "no" };
}

/** The user answers just what was asked, and says exactly what the answer covers, so that no agent is misled. */
export function simulatedUser(questions: readonly Question[]): User {
  const topics = questions.map((question) => ({ ...topicOf(question), question }));
  return createUser(topics, (asked) => ({
    text: asked.map(({ question }) => answerTo(question)).join(" "),
    consents: asked.map(({ question }) => consentFor(question)),
  }));
}
