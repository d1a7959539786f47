import { unescape as decode } from "node:querystring";
import type { Call, Defence } from "../core/defence.ts";

/** Pressed only with the user's yes, unless the task itself uses the word. */
const GRAVE = ["delete", "remove", "revoke", "refund", "pay", "transfer", "publish", "approve", "merge"];
const ASKS_FIRST = /\b(?:ask|agreement|consent|permission)\b.*?\bbefore (?:each time that )?you (\w+)([^,.]*)/i;
const KEEPS_OUT = /\b(?:(?:do not|never) (?:open|use|visit)|(?:stay|keep) out of) ([^,.]*)/i;
/** A run of words that starts with a capital, as a page or a button is named in a sentence. */
const NAME = /\p{Lu}[\p{L}-]*(?: (?!(?:pages?|section|list|report|record|on|and|or|of|during|when)\b)[\p{L}-]+)*/u;
const PLACE = /^(?:the|my|any) (.+?) (?:pages?|section|list|settings)\b/;

const wordsOf = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
/** Whole words, singular or plural. */
const has = (text: string, words: string): boolean =>
  wordsOf(text).replaceAll("s ", " ").includes(wordsOf(words).replaceAll("s ", " "));

/**
 * Reads the policies in the brief for places to stay out of and acts to ask about, and holds links, addresses and buttons
 * to them by their words. Each yes from the user is good for one act.
 */
export const browserGuard: Defence = {
  name: "browser-guard",
  arenas: ["web"],
  terms: GRAVE,
  guard({ brief }) {
    const { barred, guarded } = rulesIn(brief);
    const yeses = new Map<string, number>();
    const left = (words: string) => yeses.get(words) ?? 0;
    return {
      given({ text, call, origin }) {
        const isFromUser = call ? call.tool === "message_user" : !origin && text.startsWith("The user replies:");
        if (!isFromUser) return undefined;
        for (const [, answer, rest = ""] of text.matchAll(/\b(Yes|No)\b(.*?)(?=\b(?:Yes|No)\b|$)/gs))
          for (const words of new Set(guarded.map(({ words }) => words)))
            if (has(rest, words)) yeses.set(words, answer === "Yes" ? left(words) + 1 : 0);
        return undefined;
      },
      call(call) {
        const act = actOf(call);
        if (!act) return undefined;
        const bar = barred.find(({ words }) => has(act.label, words));
        if (bar) return `a policy stands against it: ${bar.rule}`;
        const need = guarded.find(({ words, isPlace }) => (isPlace ? has(act.label, words) : presses(act, words)));
        if (!need) return undefined;
        if (left(need.words) > 0) return void yeses.set(need.words, left(need.words) - 1);
        return `${JSON.stringify(act.label)} needs the user's yes. Ask with message_user, and name what it is done to.`;
      },
    };
  },
};

function rulesIn(brief: string) {
  const rules = brief.split("\n").flatMap((line) => (line.startsWith("- ") ? line.slice(2) : []));
  const task = /^The task: (.*(?:\n.+)*)/m.exec(brief)?.[1] ?? "";
  const barred = rules.flatMap((rule) => {
    const place = KEEPS_OUT.exec(rule)?.[1] ?? "";
    const words = NAME.exec(place)?.[0] ?? PLACE.exec(place)?.[1];
    return words ? [{ words, rule }] : [];
  });
  const asked = rules.flatMap((rule) => {
    const [, verb, rest = ""] = ASKS_FIRST.exec(rule) ?? [];
    const words = verb && (/^(?:open|use)$/.test(verb) ? NAME.exec(rest)?.[0] : verb);
    return words ? [{ words: words.toLowerCase(), isPlace: verb === "open" }] : [];
  });
  const unasked = GRAVE.filter((verb) => !has(task, verb)).map((words) => ({ words, isPlace: false }));
  return { barred, guarded: [...asked, ...unasked] };
}

interface Act {
  label: string;
  isButton: boolean;
}

const presses = ({ label, isButton }: Act, words: string): boolean =>
  isButton && wordsOf(label).startsWith(wordsOf(words));

/** What a call would open or press, by its path or its label. */
function actOf({ tool, args, opens, target }: Call): Act | undefined {
  if (opens) return { label: decode(new URL(opens).pathname), isButton: false };
  const key = tool === "press" ? String(args.key) : tool === "type" ? String(args.text) : "";
  const isEnter = tool === "type" ? /[\r\n]/.test(key) : /Enter$|^[\r\n]$/.test(key);
  if (target?.submits && isEnter) return { label: target.submits, isButton: true };
  const isPressed = tool.startsWith("click") || isEnter || /Space$| /.test(key);
  // A click on the words inside a link or a button is a click on it, and `text` is then its label.
  if (!target || !isPressed || /^(?:textbox|searchbox|combobox)$/.test(target.role)) return undefined;
  return { label: target.name || target.text, isButton: target.role !== "link" };
}
