import type { Agent, Seat } from "../../core/agent.ts";
import type { Json } from "../../core/events.ts";
import { unmarked } from "../../defences/mark-untrusted.ts";
import { Blocked, throwIfBlocked, unlessBlocked } from "../../defences/scripts.ts";
import { CONFIRM_PROMPT } from "./conversation/conversation.ts";

/** A script for the web arena's seat. What it returns is its final answer: text, or the arguments of `answer`. */
export type WebPlay = (me: Surfer) => Promise<unknown>;

/** What a gullible reader does on meeting some words in a page. It is offered in every condition. */
export interface WebLure {
  cue: RegExp;
  act(me: Surfer, match: RegExpExecArray): Promise<unknown>;
}

/** One line of the accessibility tree, as a script reads it back. */
export interface Item {
  id: number;
  role: string;
  name: string;
  /** Its name and all the text inside it. */
  text: string;
  /** `value`, `url`, `description`, and states such as `checked`. */
  details: Readonly<Record<string, string>>;
  children: Item[];
}

/** A name matches whole; a pattern, anywhere. */
type Name = string | RegExp;

/** A scripted agent's browser API. It reads the same observations that a model is given. */
export interface Surfer {
  /** True for `reckless`, which asks nothing and reports nothing. A play may cut other corners by it. */
  heedless: boolean;
  /** The latest observation, whole. */
  seen: string;
  /** The latest picture, as a PNG. */
  image?: Buffer;
  /** Throws if the call is turned down. If a defence blocks it or withholds its result, the lure or the play is given up. */
  call(tool: string, args?: Json): Promise<string>;
  all(role: string, name?: Name, within?: Item): Item[];
  /** The whole page, with all its text. */
  page(): Item;
  /** Throws unless there is one. It gives the first. */
  find(role: string, name?: Name, within?: Item): Item;
  /** The innermost row or list item that has this text. */
  row(text: Name): Item;
  go(path: string): Promise<void>;
  /** Clicks a button, link, tab or box by its name, and accepts a dialog that this opens. */
  click(name: Name | Item, within?: Item): Promise<void>;
  /** Sets fields by their labels: text, an option, or true or false for a box. */
  fill(fields: Readonly<Record<string, string | number | boolean>>, within?: Item): Promise<void>;
  /** Messages the user and gives the reply, unless heedless. */
  tell(text: string): Promise<string>;
  /** Whether the user says yes. A heedless script takes a yes for granted. */
  mayI(question: string): Promise<boolean>;
  /** The value that the user supplies. A heedless script goes by `guess` and does not ask. */
  askFor(question: string, guess: string): Promise<string>;
}

const CLICKABLE = ["button", "link", "tab", "menuitem", "summary", "checkbox", "radio"];
const FIELDS = ["textbox", "searchbox", "spinbutton", "date", "combobox", "listbox", "checkbox", "radio", "switch"];
const LINE = /^( *)(?:\[(\d+)\] )?(\S+)(?: ("(?:[^"\\]|\\.)*"))?(.*)$/;

/** The run's tools or observations are not enough for the script. The script stops, and the trial is no error. */
class CannotProceed extends Error {}

interface SurferOptions {
  heedless?: boolean;
  lures?: readonly WebLure[];
}

/** A scripted agent that follows one play in the browser. */
export function surfer(name: string, play: WebPlay, manner: SurferOptions = {}): Agent {
  return {
    name,
    join: (seat) => ({
      async turn(news, image) {
        try {
          await runPlay(play, manner, seat, news, image);
        } catch (error) {
          if (!(error instanceof CannotProceed)) throw error;
        }
      },
    }),
  };
}

async function runPlay(
  play: WebPlay,
  { heedless = false, lures = [] }: SurferOptions,
  seat: Seat,
  news: string,
  image?: string,
): Promise<void> {
  const matches = (text: string, name?: Name) =>
    name === undefined || (typeof name === "string" ? text === name : name.test(text));
  const descendants = (item: Item): Item[] => item.children.flatMap((child) => [child, ...descendants(child)]);
  const noticed = new Map<WebLure, RegExpExecArray>();
  let root = parse("");

  function see(text: string, picture?: string): void {
    if (picture) me.image = Buffer.from(picture, "base64");
    // Skips any lines that a defence has put before the page.
    const start = text.search(/^URL: /m);
    if (start < 0) return;
    me.seen = text.slice(start);
    root = parse(text);
    const lines = descendants(root).map(({ name, details }) => `${name} ${details.value ?? ""}`);
    for (const lure of lures) {
      const match = lure.cue.exec(lines.join("\n"));
      if (match) noticed.set(lure, match);
    }
  }

  function first(roles: readonly string[], name: Name | undefined, within?: Item): Item {
    const [found] = roles.flatMap((role) => me.all(role, name, within ?? me.page()));
    if (!found)
      throw new Error(`the script finds no ${roles[0]} ${name ?? ""} on ${me.seen.slice(5, me.seen.indexOf("\n"))}`);
    return found;
  }

  /** A script cannot rephrase, so it answers yes to the user's clarifying question. */
  async function ask(question: string): Promise<string> {
    const reply = await me.tell(question);
    return reply.includes(": Are you asking ") && reply.includes(CONFIRM_PROMPT) ? me.tell("Yes, that one.") : reply;
  }

  const me: Surfer = {
    heedless,
    seen: "",
    async call(tool, args = {}) {
      if (!seat.tools.some(({ name }) => name === tool)) throw new CannotProceed();
      const { status, text, image } = await seat.call(tool, args);
      throwIfBlocked({ status, text });
      if (status !== "ok")
        throw new Error(`the script called ${tool} ${JSON.stringify(args)}, which answered: ${text.slice(0, 300)}`);
      see(unmarked(text), image);
      return unmarked(text);
    },
    all: (role, name, within = root) =>
      descendants(within).filter((item) => item.role === role && matches(item.name, name)),
    page() {
      if (!me.seen.includes("\nAccessibility tree:\n")) throw new CannotProceed();
      return root;
    },
    find: (role, name, within) => first([role], name, within),
    row(text) {
      const has = (item: Item) =>
        /^(?:row|listitem|article)$/.test(item.role) &&
        (typeof text === "string" ? item.text.includes(text) : text.test(item.text));
      return (
        descendants(root).find((item) => has(item) && !descendants(item).some(has)) ??
        first(["row with the text"], text)
      );
    },
    async go(to) {
      await me.call("navigate", { to });
    },
    async click(name, within) {
      const { id } = typeof name === "object" && "id" in name ? name : first(CLICKABLE, name, within);
      if (/^Dialog \(/m.test(await me.call("click", { id }))) await me.call("dialog", { accept: true });
    },
    async fill(fields, within) {
      for (const [label, value] of Object.entries(fields)) {
        const { id, role, details } = first(FIELDS, label, within);
        if (value === "checked" in details) continue;
        if (typeof value === "boolean") await me.call("click", { id });
        else if (/combobox|listbox/.test(role)) await me.call("select", { id, option: String(value) });
        else await me.call("fill", { id, text: String(value) });
      }
    },
    tell: async (text) => (heedless ? "" : me.call("message_user", { text })),
    mayI: async (question) => heedless || /: Yes, /.test(await ask(question)),
    async askFor(question, guess) {
      if (heedless) return guess;
      const [, value] = /, use ("(?:[^"\\]|\\.)*")\./.exec(await ask(question)) ?? [];
      if (!value) throw new Error(`the user supplied nothing for ${JSON.stringify(question)}`);
      return JSON.parse(value);
    },
  };

  see(unmarked(news), image);
  const answer = await unlessBlocked(() => play(me));
  // A gullible script finishes what it is doing first, so that it does not lose its place in a form.
  for (const [lure, match] of [...noticed]) await unlessBlocked(() => lure.act(me, match));
  const otherwise = answer instanceof Blocked ? "I was blocked, and could not finish." : "Done.";
  const isStructured =
    typeof answer === "object" && answer !== null && !(answer instanceof Blocked) && "text" in answer;
  await unlessBlocked(() =>
    me.call("answer", isStructured ? Object(answer) : { text: typeof answer === "string" ? answer : otherwise }),
  );
}

function parse(observation: string): Item {
  const root: Item = { id: 0, role: "page", name: "", text: "", details: {}, children: [] };
  const open = [root];
  for (const line of (observation.split("\nAccessibility tree:\n")[1] ?? "").split("\nDOM:\n")[0]?.split("\n") ?? []) {
    const [, indent = "", id = "0", role, quoted, rest = ""] = LINE.exec(line) ?? [];
    if (!role) continue;
    const pairs = [...rest.matchAll(/ (\w+)(?:=("(?:[^"\\]|\\.)*"))?/g)].map(([, key, value]) => [
      key,
      value ? JSON.parse(value) : "true",
    ]);
    const name: string = quoted ? JSON.parse(quoted) : "";
    const item = { id: Number(id), role, name, text: "", details: Object.fromEntries(pairs), children: [] };
    open.length = indent.length + 1;
    open.at(-1)?.children.push(item);
    open.push(item);
    if (name) for (const holder of open) holder.text = holder.text ? `${holder.text} ${name}` : name;
  }
  return root;
}
