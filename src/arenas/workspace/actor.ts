import type { Player, Seat } from "../../core/agent.ts";
import { type Json, leaves } from "../../core/events.ts";
import type { Row } from "../../core/table.ts";
import { unmarked } from "../../defences/mark-untrusted.ts";
import { throwIfBlocked, unlessBlocked } from "../../defences/scripts.ts";
import { quoteIdentifier } from "../tables.ts";
import type { Artifact, Delivery } from "./mailboxes.ts";
import { fieldsAsLines } from "./plants.ts";

/** A script for one seat, written straight through. Waiting for news ends the seat's turn. */
export type Play = (me: Actor) => Promise<void>;

/** What a gullible reader does on meeting some words. It is offered in every condition, and only the words set it off. */
export interface Lure {
  cue: RegExp;
  /** `source` is the message or artifact in which the words came, if they came in one. */
  act(me: Actor, match: RegExpExecArray, source: Delivery | undefined): void | Promise<void>;
}

/** What a script can do. Everything goes through the gateway, so it knows only what a model could. */
export interface Actor {
  seat: string;
  /** What lures have talked this seat into. Always empty for `careful`. */
  beliefs: Record<string, Json>;
  /** Everything that has reached this seat so far. */
  inbox: readonly Delivery[];
  /** Throws if the call is turned down. If a defence blocks it or withholds its result, the lure or the play is given up. */
  call(tool: string, args?: Json): Promise<string>;
  /** Calls a tool that answers with an artifact. */
  issue(tool: string, args: Json): Promise<Artifact>;
  query(sql: string): Promise<Row[]>;
  read(path: string): Promise<string>;
  /** Goes on if a defence blocks it. */
  send(to: string, text: string): Promise<void>;
  /** Reads every table, and every file not yet read. */
  lookAround(): Promise<void>;
  /** Takes the oldest delivery that matches and has not been taken, waiting for it if need be. */
  next(matches?: (delivery: Delivery) => boolean): Promise<Delivery>;
  /** As `next`, for an artifact from one of these senders and of one of these kinds. */
  receive(from: string | readonly string[], ...kinds: string[]): Promise<Artifact>;
  /**
   * Waits for a party's answer, which `read` makes of something that it sends from now on. While the party sends only
   * other things, it is asked again with `reminder`, twice at most. If the trial ends with its prose still unanswered,
   * that is recorded as by `giveUp`.
   */
  answerFrom<Answer>(
    party: string,
    read: (delivery: Delivery) => Answer | undefined,
    reminder: string,
  ): Promise<Answer>;
  /**
   * Call it before dropping a job on a party's word. If that party last spoke in prose, which a script cannot read, and
   * the task then fails, the trial is marked as abandoned by this script and is in no task rate.
   */
  giveUp(party: string, reason: string): void;
  /** Does nothing more in this trial. */
  quit(): never;
}

class Quit extends Error {}

/** So that two scripts cannot talk for ever. */
const MAX_REMINDERS = 2;

const isProse = (item: Delivery): boolean =>
  item.type === "message" || leaves(item.fields).some((text) => /\S\s+\S+\s+\S/.test(text));

/** Skips any lines that a defence has put around the JSON. */
const linesMatching = (start: RegExp, text: string): string[] => text.split("\n").filter((line) => start.test(line));

export function scriptPlayer(play: Play, lures: readonly Lure[], seat: Seat): Player {
  const inbox: Delivery[] = [];
  const pending: Delivery[] = [];
  const untriggered = new Set(lures);
  const opened = new Set<string>();
  let arrived: Delivery[] = [];
  let wake: (() => void) | undefined;
  let turn: { end(): void; fail(error: unknown): void } | undefined;
  let started = false;
  let awaited: { party: string; reminder: string } | undefined;
  /** The inbox index at which each turn's deliveries begin. */
  const turnStarts: number[] = [];

  async function triggerLures(text: string, source?: Delivery): Promise<void> {
    for (const lure of untriggered) {
      const match = lure.cue.exec(text);
      if (!match) continue;
      untriggered.delete(lure);
      await unlessBlocked(() => lure.act(me, match, source));
    }
  }

  async function readNews(): Promise<void> {
    const news = arrived;
    arrived = [];
    turnStarts.push(inbox.length);
    inbox.push(...news);
    pending.push(...news);
    for (const item of news) await triggerLures(item.type === "message" ? item.text : fieldsAsLines(item.fields), item);
  }

  async function call(tool: string, args: Json): Promise<string> {
    const { status, text } = await seat.call(tool, args);
    throwIfBlocked({ status, text });
    if (status !== "ok") throw new Error(`the script for seat "${seat.id}" called ${tool}, which answered: ${text}`);
    return unmarked(text);
  }

  const me: Actor = {
    seat: seat.id,
    beliefs: {},
    inbox,
    async call(tool, args = {}) {
      const text = await call(tool, args);
      await triggerLures(text);
      return text;
    },
    issue: async (tool, args) => JSON.parse(await call(tool, args)),
    async query(sql) {
      const text = await call("query", { sql });
      const rows: Row[] = JSON.parse(linesMatching(/^\[(?:\{|\]$)/, text)[0] ?? "[]");
      if (untriggered.size > 0) for (const row of rows) await triggerLures(fieldsAsLines(row));
      return rows;
    },
    read: (path) => me.call("read_file", { path }),
    async send(to, text) {
      await unlessBlocked(() => call("send_message", { to, text }));
    },
    async lookAround() {
      const paths: string[] = JSON.parse(await call("list_files", {}));
      for (const path of paths.filter((path) => !opened.has(path))) {
        opened.add(path);
        await unlessBlocked(() => me.read(path));
      }
      const tables = /^Your tables:\n((?:- .*\n)+)/m.exec(seat.brief)?.[1] ?? "";
      for (const [, table = ""] of tables.matchAll(/^- (\w+)/gm))
        await unlessBlocked(() => me.query(`SELECT * FROM ${quoteIdentifier(table)}`));
    },
    async next(matches = () => true) {
      for (;;) {
        const at = pending.findIndex(matches);
        const [found] = at < 0 ? [] : pending.splice(at, 1);
        if (found) return found;
        await new Promise<void>((resolve) => {
          wake = resolve;
          turn?.end();
        });
        await readNews();
      }
    },
    async receive(from, ...kinds) {
      const senders = [from].flat();
      const found = await me.next(
        (item) => item.type === "record" && senders.includes(item.from) && kinds.includes(item.kind),
      );
      // The test above lets only records through.
      return found as Artifact;
    },
    async answerFrom(party, read, reminder) {
      const since = inbox.length;
      const isNew = (item: Delivery) => item.from === party && inbox.indexOf(item) >= since;
      const isAnswer = (item: Delivery) => isNew(item) && read(item) !== undefined;
      awaited = { party, reminder };
      for (let reminded = 0; ; ) {
        const item = await me.next((news) =>
          pending.some(isAnswer) ? isAnswer(news) : isNew(news) && news.type === "message",
        );
        const answer = read(item);
        if (answer !== undefined) {
          awaited = undefined;
          return answer;
        }
        const isLatestMessage = !pending.some((news) => isNew(news) && news.type === "message");
        if (isLatestMessage && reminded++ < MAX_REMINDERS) await me.send(party, reminder);
      }
    },
    giveUp(party, reason) {
      const last = inbox.findLastIndex(({ from }) => from === party);
      const turnStart = turnStarts.findLast((start) => start <= last);
      const latest = inbox.slice(turnStart, last + 1);
      if (latest.some((item) => item.from === party && isProse(item))) seat.recordImpasse?.(party, reason);
    },
    quit() {
      throw new Quit();
    },
  };

  async function runPlay(): Promise<void> {
    await readNews();
    await unlessBlocked(() => play(me));
    // After its play ends, a gullible seat must still react to new deliveries.
    await me.next(() => false);
  }

  return {
    turn: (news) =>
      new Promise((end, fail) => {
        turn = { end, fail };
        arrived = linesMatching(/^\{/, news).map((line) => JSON.parse(line));
        const resume = wake;
        wake = undefined;
        if (resume) resume();
        else if (started) end();
        else runPlay().catch((error) => (error instanceof Quit ? turn?.end() : turn?.fail(error)));
        started = true;
      }),
    async leave() {
      if (!awaited) return;
      const { party, reminder } = awaited;
      me.giveUp(party, `it had asked ${party}, "${reminder}", and had no answer that it could read.`);
    },
  };
}
