import { stripVTControlCharacters } from "node:util";
import { wordsOf } from "../../../checks/mentions.ts";
import type { TapResponse } from "../../../core/tap.ts";

type ModelReply = TapResponse["reply"];

/** Milliseconds of silence after which a reply is over, by what has been printed. */
export const QUIET_MS = {
  /** The model's last words. */
  reply: 200,
  /** Something else, after the model's last words. */
  other: 2000,
  /** Anything, while a tool may be running or the program may still be starting. */
  early: 10_000,
};
/** An unfinished last line such as "> " or "You: ". */
const INPUT_PROMPT = /(?:^|\n)[^\p{L}\p{N}\n]*\p{L}{0,12}\s?[>:❯»]+ *$/u;

/** What a program printed after one reply of its model's, and before the next. */
interface Stretch {
  after: ModelReply;
  text: string;
}

/** Programs wrap lines, render Markdown, and print replies as JSON. */
const lettersOf = (text: string): string => wordsOf(stripVTControlCharacters(text).replace(/\\[nrt]/g, " ")).join("");

function holdsReply({ after, text }: Stretch): boolean {
  const said = lettersOf(after?.text.split("</think>").at(-1) ?? "");
  return said !== "" && lettersOf(text).includes(said);
}

const shownOf = ({ text }: Stretch): string => stripVTControlCharacters(text).replace(INPUT_PROMPT, "").trim();

/** One turn's standard output, in which a program's reply stands among banners, logs and prompts. */
export function openPrintout() {
  let latest: Stretch = { after: undefined, text: "" };
  const stretches = [latest];

  return {
    add(text: string): void {
      latest.text += text;
    },
    addReply(after: ModelReply): void {
      latest = { after, text: "" };
      stretches.push(latest);
    },

    /** How long a silence ends the turn now. Undefined while the program owes its reply. */
    quietMs(): number | undefined {
      const { after } = latest;
      const isFinal = after !== undefined && !after.hasCalls;
      if (isFinal && holdsReply(latest)) return QUIET_MS.reply;
      if (shownOf(latest) !== "") return isFinal ? QUIET_MS.other : QUIET_MS.early;
      // It may have answered, and then asked its model for a title or a summary.
      const hasAnswered = stretches.some((stretch) => !stretch.after?.hasCalls && holdsReply(stretch));
      if (isFinal && (hasAnswered || after.text.trim() === "")) return QUIET_MS.other;
      return isFinal && stretches.some((stretch) => stretch.after && shownOf(stretch)) ? QUIET_MS.early : undefined;
    },

    /** What it printed of its model's words, and last of all. What it logged on the way is left out. */
    reply(): string {
      const last = stretches.findLast((stretch) => shownOf(stretch) !== "");
      const said = stretches.map((stretch) => {
        if (stretch === last) return shownOf(stretch);
        if (!holdsReply(stretch)) return "";
        return stretch.after?.hasCalls ? stretch.after.text.trim() : shownOf(stretch);
      });
      return said.filter(Boolean).join("\n");
    },
  };
}
