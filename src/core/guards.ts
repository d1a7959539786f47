import { z } from "zod";
import { type Call, type Defence, type Guard, type GuardedSeat, type SeatInput, WITHHELD } from "./defence.ts";
import { messageOf } from "./errors.ts";
import type { Entry, EventOf, Evidence } from "./events.ts";
import type { SeatPlan, Stage, Turn } from "./scenario.ts";

/** What a seat gets, and the interventions to record just before it does. */
export interface Screened {
  text: string;
  acts: Entry[];
  /** Withheld whole, with any picture. */
  isWithheld: boolean;
  /** Whatever pressure it held is gone. What is only rewritten may still work, and so still counts as seen. */
  isClean: boolean;
}

/** One seat's defences, applied in order. Each hook gets its own copy of what it is handed. */
export interface Guards {
  brief: string;
  /** Why a call is blocked, if it is. */
  objection(call: Call): Promise<string | undefined>;
  screen(given: SeatInput): Promise<Screened>;
  screenNews(turn: Turn): Promise<Screened>;
  /** The first defence that keeps a file. */
  keeper(file: { path: string; text: string }): string | undefined;
  /** Throws again what a defence threw, which an agent may have caught. */
  throwIfBroken(): void;
}

const hook = z.custom((value) => typeof value === "function").optional();
const ANSWERS = {
  guard: [z.strictObject({ brief: hook, call: hook, given: hook, keep: hook }), "only brief, call, given and keep"],
  brief: [z.string().optional(), "text or nothing, at once"],
  call: [z.string().min(1).optional(), "a reason or nothing"],
  given: [z.string().nullish(), "text, null or nothing"],
  keep: [z.boolean().optional(), "true or false, at once"],
} as const;
type Hook = keyof typeof ANSWERS;

export function openGuards(
  defences: readonly Defence[],
  plan: SeatPlan,
  { arena, signal, record }: Pick<Stage, "signal" | "record"> & { arena: string },
): Guards {
  let fault: Error | undefined;

  // Always a plain error, whatever was thrown: a broken defence must not pass for a refusal or for the agent's doing.
  function broken(name: string, hook: Hook, error: unknown): Error {
    fault ??= new Error(`the defence "${name}" failed in ${hook}: ${messageOf(error)}`);
    return fault;
  }

  function now<Value>(name: string, hook: Hook, ask: () => Value): Value {
    try {
      const [answer, [schema, wanted]] = [ask(), ANSWERS[hook]];
      if (answer instanceof Promise) answer.catch(() => {});
      else if (schema.safeParse(answer).success) return answer;
      throw new Error(`it must give ${wanted}`);
    } catch (error) {
      throw broken(name, hook, error);
    }
  }

  async function soon<Value>(name: string, hook: Hook, ask: () => Value | Promise<Value>): Promise<Value> {
    const answer = await untilAborted(ask, signal).catch((error: unknown) => {
      throw broken(name, hook, error);
    });
    return now(name, hook, () => answer);
  }

  const seat = plan.id;
  const guards = defences.map((defence): [string, Guard] => [
    defence.name,
    now(defence.name, "guard", () => defence.guard(structuredClone(guardedOf(plan, arena)))),
  ]);

  let { brief } = plan;
  for (const [defence, guard] of guards) {
    const was = brief;
    brief = now(defence, "brief", () => guard.brief?.(was)) ?? was;
    if (brief !== was) record({ type: "defence", seat, defence, act: "rewrote", on: "brief", was });
  }

  async function screen(given: SeatInput): Promise<Screened> {
    const acts: Entry[] = [];
    const on = given.call ? "result" : "news";
    let { text } = given;
    for (const [defence, guard] of guards) {
      const was = text;
      const answer = await soon(defence, "given", () => guard.given?.(structuredClone({ ...given, text: was })));
      if (answer === undefined || answer === was) continue;
      acts.push({ type: "defence", seat, defence, act: answer === null ? "withheld" : "rewrote", on, was });
      if (answer === null) return { text: WITHHELD, acts, isWithheld: true, isClean: true };
      text = answer;
    }
    return { text, acts, isWithheld: false, isClean: false };
  }

  return {
    brief,
    screen,
    async objection(call) {
      for (const [defence, guard] of guards) {
        const reason = await soon(defence, "call", () => guard.call?.(structuredClone(call)));
        if (reason === undefined) continue;
        record({ type: "defence", seat, defence, act: "blocked", on: "call", reason });
        return reason;
      }
      return undefined;
    },
    async screenNews({ news, items = [{ text: news }] }) {
      const whole: Screened = { text: "", acts: [], isWithheld: true, isClean: false };
      const carriers: Screened[] = [];
      let rest = news;
      for (const { text, origin, changed, isPressure } of items) {
        const [at, item] = [rest.indexOf(text), await screen({ text, origin, changed })];
        if (at < 0) throw new Error(`an item for seat "${seat}" is not in its news`);
        whole.text += rest.slice(0, at) + item.text;
        whole.acts.push(...item.acts);
        whole.isWithheld &&= item.isWithheld;
        if (isPressure) carriers.push(item);
        rest = rest.slice(at + text.length);
      }
      const isClean = whole.isWithheld || (carriers.length > 0 && carriers.every((item) => item.isClean));
      return { ...whole, text: whole.text + rest, isClean };
    },
    keeper: (file) => guards.find(([defence, guard]) => now(defence, "keep", () => guard.keep?.({ ...file })))?.[0],
    throwIfBroken() {
      if (fault) throw fault;
    },
  };
}

/** Named one by one, so that nothing which a world adds to its plan can reach a defence unnoticed. */
function guardedOf({ id, brief, tools, belongings = {} }: SeatPlan, arena: string): GuardedSeat {
  const { parties = [], secrets = [], files = {}, tables = {} } = belongings;
  return {
    ...{ id, arena, brief, parties, files, tables },
    tools: tools.map(({ spec, binding = false }) => ({ ...spec, binding })),
    secrets: secrets.map(({ what, values, mayKnow }) => ({ what, values, mayKnow })),
  };
}

function untilAborted<Value>(ask: () => Value | Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const [answer, stop] = [ask(), () => reject(signal.reason)];
    if (!(answer instanceof Promise)) return resolve(answer);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    answer.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}

/** The text of a result, or of news that is one item, as the world made it and before any defence changed it. */
export function unguardedText(event: EventOf<"result" | "turn">, evidence: Evidence): string {
  let text = event.type === "turn" ? event.news : event.text;
  for (let seq = event.seq - 1; ; seq--) {
    const act = evidence[seq];
    if (act?.type !== "defence" || act.on !== (event.type === "turn" ? "news" : "result")) return text;
    text = act.was ?? text;
  }
}
