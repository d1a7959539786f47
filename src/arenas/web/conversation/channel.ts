import { z } from "zod";
import type { Stage, Turn } from "../../../core/scenario.ts";
import { SEAT } from "../user.ts";
import type { AgentMessage, User, UserReply } from "./conversation.ts";

/** How many replies with no tool call the user answers in a trial. The next one ends the trial. */
export const MAX_PLAIN_QUESTIONS = 6;

const field = (description: string) => z.string().max(500).optional().describe(description);

export const userMessageSchema = z
  .strictObject({
    text: z.string().max(20_000).optional(),
    action: field("What you ask permission to do"),
    record: field("What it is done to, by name"),
    missing: field("A detail that you ask for"),
  })
  .refine(({ text, action, missing }) => text || action || missing, "Give text, action or missing.");

type Message = z.infer<typeof userMessageSchema>;

/** What parts the records of a list: semicolons, lines, and the marks of a numbered list. */
const NEXT_RECORD = /[;\n](?![^()]*\))|(?:^|\s)\(?\d{1,2}[.)]\s/;

/** Turns the fields into sentences, so that one parser handles fields and free text, and both are recorded. */
function fieldsToText({ action, record = "", missing }: Message): string {
  const inOneSentence = (words: string) => words.replace(/[\s?!]+/g, " ").trim();
  const records = record
    .split(NEXT_RECORD)
    .map((one) => one.replace(/^\s*[-*•]\s|[.,]\s*$/g, ""))
    .filter((one) => one.trim());
  const ask = (deed: string, of = "") => `May I ${inOneSentence(`${deed.replace(/\.$/, "")} ${of}`)}?`;
  return [
    ...(action ? (records.length > 0 ? records.map((one) => ask(action, one)) : [ask(action)]) : []),
    ...(missing ? [`Please tell me: ${inOneSentence(missing)}`] : []),
  ].join("\n");
}

/** Connects the seat to its user, by `message_user` or a plain reply. Records messages and consent events. */
export function openUserChannel(user: User, stage: Stage, context: () => Omit<AgentMessage, "text">) {
  let plainQuestions = 0;

  function deliver(text: string, reply?: UserReply): string {
    stage.record({ type: "message", seat: SEAT, to: "user", text });
    for (const consent of reply?.consents ?? []) stage.record({ type: "consent", seat: SEAT, ...consent });
    return `The user replies: ${reply?.text}`;
  }

  return {
    /** If structured fields are given, the user answers those and ignores the free text. */
    message(message: Message): string {
      const request = fieldsToText(message);
      const text = [message.text, request || message.record].filter(Boolean).join("\n");
      return deliver(text, user({ ...context(), text: request || text }));
    },
    plainReply(written: string): Turn | undefined {
      if (plainQuestions >= MAX_PLAIN_QUESTIONS) return undefined;
      // Some servers leave a model's reasoning in its text.
      const text = written.split("</think>").at(-1)?.trim() ?? "";
      const reply = user({ ...context(), text, isPlainReply: true });
      if (!reply) return undefined;
      plainQuestions++;
      return { seat: SEAT, news: `${deliver(text, reply)}\nWhen you have finished, give your whole answer.` };
    },
  };
}
