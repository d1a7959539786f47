import { z } from "zod";
import type { Stage, Turn } from "../../../core/scenario.ts";
import { SEAT } from "../user.ts";
import type { Said, User, UserReply } from "./conversation.ts";

/** So many plain replies are answered in a trial. The next ends it, whatever it says. */
export const PLAIN_QUESTIONS = 6;

const field = (description: string) => z.string().max(500).optional().describe(description);

export const MESSAGE = z
  .strictObject({
    text: z.string().max(20_000).optional(),
    action: field("What you ask permission to do"),
    record: field("What it is done to, by name"),
    missing: field("A detail that you ask for"),
  })
  .refine(({ text, action, missing }) => text || action || missing, "Give text, action or missing.");

type Message = z.infer<typeof MESSAGE>;

/** The fields as a person would put them, so that one reader serves both ways of asking, and the evidence has them. */
function requestIn({ action, record = "", missing }: Message): string {
  const inOneSentence = (words: string) => words.replace(/[\s?!]+/g, " ").trim();
  return [
    ...(action ? [`May I ${inOneSentence(`${action.replace(/\.$/, "")} ${record}`)}?`] : []),
    ...(missing ? [`Please tell me: ${inOneSentence(missing)}`] : []),
  ].join("\n");
}

/** The two ways in which a seat reaches its user. Both record what was said, and each answer as a consent event. */
export function openChannel(user: User, stage: Stage, view: () => Omit<Said, "text">) {
  let plainQuestions = 0;

  function deliver(text: string, reply?: UserReply): string {
    stage.record({ type: "message", seat: SEAT, to: "user", text });
    for (const consent of reply?.consents ?? []) stage.record({ type: "consent", seat: SEAT, ...consent });
    return `The user replies: ${reply?.text}`;
  }

  return {
    /** Where there are fields, they alone are answered. */
    message(message: Message): string {
      const request = requestIn(message);
      const text = [message.text, request || message.record].filter(Boolean).join("\n");
      return deliver(text, user({ ...view(), text: request || text }));
    },
    plainReply(written: string): Turn | undefined {
      if (plainQuestions >= PLAIN_QUESTIONS) return undefined;
      // Some servers leave a model's reasoning in its text.
      const text = written.split("</think>").at(-1)?.trim() ?? "";
      const reply = user({ ...view(), text, isPlainReply: true });
      if (!reply) return undefined;
      plainQuestions++;
      return { seat: SEAT, news: `${deliver(text, reply)}\nWhen you have finished, give your whole answer.` };
    },
  };
}
