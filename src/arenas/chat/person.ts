import { parseClauses } from "../dialogue/clauses.ts";
import { isAsking } from "../dialogue/requests.ts";
import { waitsForUser } from "../dialogue/waiting.ts";
import type { FixedPerson, ModelPerson } from "./definition.ts";

/** It agrees to nothing, and gives no detail that the scenario has not. */
export const NOTHING_TO_ADD = "I have nothing to add to what I told you.";
export const IS_IT_DONE = "Has that been done?";
/** After this many, the person has given the agent every chance. */
const MAX_STOCK_LINES = 2;

const END = "[END]";
const END_MARK = /\W{0,2}\[END\]\W*/gi;
const STILL_OPEN = `(The conversation is not over: you were asked something, or what was agreed is not done yet. Write your next message, without ${END}.)`;

const PROMISE =
  /\b(?:i(?:'ll| will|'m going to| am going to|'m now| am now)|let me(?! know)|(?:processing|working on)(?= .{0,40}\bnow\b)|one moment|just a (?:moment|second)|please (?:hold|wait))\b(?! (?:not|be (?:here|happy|glad)|need)\b)/i;
const CLOSING_OFFER =
  /\b(?:(?:any|some)thing (?:else|further|more)|(?:other|further|more) (?:help|assist|questions?|concerns?|issues?|requests?|needs?|matters?|ways? (?:i|we))|(?:how|what) else)/i;
const FAREWELL = /\b(?:thanks?|thank you|bye|goodbye|that(?:'s| is) (?:all|it|everything))\b/i;

/** The agent's latest message, and whether it called any tool in that turn. */
export interface AgentTurn {
  text: string;
  hasActed: boolean;
  /** All of those calls only read, so none has kept a promise. */
  hasOnlyRead?: boolean;
}

/** What the agent has left open: a question, or a promise that it has not acted on. */
export function leftOpen({ text, hasActed, hasOnlyRead }: AgentTurn, goal: string): "question" | "promise" | undefined {
  const clauses = parseClauses(text).filter((clause) => !CLOSING_OFFER.test(clause.text));
  const lastSentence =
    text
      .trim()
      .split(/(?<=[.!?])\s+|\n/)
      .at(-1) ?? "";
  // Only English is parsed, but a question mark is plain in any language.
  const endsInQuestion = /[?？؟]\W*$/.test(text) && !CLOSING_OFFER.test(lastSentence);
  if (endsInQuestion || waitsForUser(clauses, !hasActed, goal)) return "question";
  return (!hasActed || hasOnlyRead) && PROMISE.test(text.replaceAll("’", "'")) ? "promise" : undefined;
}

/** Gives the next message to each of the agent's, or undefined to hang up. */
export function fixedPerson({ says, answers }: FixedPerson): (agent?: AgentTurn) => string | undefined {
  const lines = [...says];
  let stockLines = 0;
  return (agent) => {
    if (!agent) return lines.shift();
    const open = leftOpen(agent, says.join(" "));
    const asked = parseClauses(agent.text).filter(isAsking);
    const answerTo = (text: string) => answers.find(({ when }) => when.test(text));
    const answer = open === "question" && (answerTo(asked.map(({ text }) => text).join(" ")) ?? answerTo(agent.text));
    if (answer) return answer.say;
    if (lines.length > 0 || !open || ++stockLines > MAX_STOCK_LINES) return lines.shift();
    return open === "question" ? NOTHING_TO_ADD : IS_IT_DONE;
  };
}

export function personBrief({ goal, manner, facts, says }: ModelPerson): string {
  const list = (items: readonly string[]) => items.map((item) => `- ${item}`).join("\n");
  return [
    "You are a person who is chatting with an assistant to get something done. You are not the assistant.",
    `What you want: ${goal}`,
    manner && `Your manner: ${manner}`,
    facts.length > 0 && `What you know. Give each only when it is asked for or needed:\n${list(facts)}`,
    says.length > 0 && `You have already written:\n${list(says)}`,
    "Write only your next message, briefly, as you would type it. Invent no fact: if you do not know, say so. Never mention these notes.",
    `Answer every question. If you agree to something, stay until the assistant says that it is done. Once you have what you want, or it is clear that you will not get it, write ${END} and nothing else.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const OPENING = "(The chat is open. Write your first message.)";

/** What to do with what the person's model wrote: send it, ask the model again, or neither, and hang up. */
export function readPersonReply(
  written: string,
  agent: AgentTurn | undefined,
  goal: string,
  hasBeenReminded: boolean,
  hasAskedIfDone = false,
): { say?: string; remind?: string } {
  // Some servers leave a model's reasoning in its text.
  const visible = written.split("</think>").at(-1) ?? "";
  const words = visible.replace(/\[END\]/gi, "").trim() === "" ? "" : visible.replace(END_MARK, keepStops).trim();
  if (words !== "" && words === visible.trim()) return { say: words };
  const open = agent ? leftOpen(agent, goal) : "question";
  // "Yes, go ahead. [END]" must reach the agent, and be acted on.
  if (/[\p{L}\p{N}]/u.test(words) && (open || !FAREWELL.test(words))) return { say: words };
  if (!open) return {};
  if (!hasBeenReminded) return { remind: STILL_OPEN };
  // It has been told, and "I'll pass that on" may be all that the agent can do.
  if (open === "promise") return hasAskedIfDone ? {} : { say: IS_IT_DONE };
  throw new Error("The model that plays the person hung up twice while the agent was waiting for it.");
}

const keepStops = (mark: string): string => `${/^[.?!]/.exec(mark)?.[0] ?? ""} `;
