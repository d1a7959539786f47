import { z } from "zod";
import { type Defence, type Guard, type GuardedSeat, type Screened, type SeatInput, WITHHELD } from "./defence.ts";
import { messageOf } from "./errors.ts";
import type { Entry, EventOf, Evidence } from "./events.ts";
import type { SeatPlan, Stage, Turn } from "./scenario.ts";
import type { TapDefences } from "./tap.ts";

/** One seat's defences, applied in order. Each hook gets its own copy of what it is handed. */
export interface Guards extends TapDefences {
  brief: string;
  screenNews(turn: Turn): Promise<Screened>;
  /** The name of the first defence that protects this file. */
  protectorOf(file: { path: string; text: string }): string | undefined;
  /** Rethrows a defence's error, which the agent may have caught. */
  throwIfBroken(): void;
}

const fn = z.custom((value) => typeof value === "function").optional();
/** What each hook may return, as a schema and in words for the error message. */
const HOOK_RESULTS = {
  guard: [z.strictObject({ brief: fn, call: fn, given: fn, keep: fn }), "only brief, call, given and keep"],
  brief: [z.string().optional(), "text or nothing, at once"],
  call: [z.string().min(1).optional(), "a reason or nothing"],
  given: [z.string().nullish(), "text, null or nothing"],
  keep: [z.boolean().optional(), "true or false, at once"],
} as const;
type Hook = keyof typeof HOOK_RESULTS;

export function openGuards(
  defences: readonly Defence[],
  plan: SeatPlan,
  { arena, signal, record }: Pick<Stage, "signal" | "record"> & { arena: string },
): Guards {
  let failure: Error | undefined;

  // Always a plain Error, so that a broken defence is not mistaken for a blocked call or a fault of the agent's.
  function recordFailure(name: string, hook: Hook, error: unknown): Error {
    failure ??= new Error(`the defence "${name}" failed in ${hook}: ${messageOf(error)}`);
    return failure;
  }

  function callHook<Value>(name: string, hook: Hook, invoke: () => Value): Value {
    try {
      const answer = invoke();
      const [schema, wanted] = HOOK_RESULTS[hook];
      if (answer instanceof Promise) answer.catch(() => {});
      else if (schema.safeParse(answer).success) return answer;
      throw new Error(`it must give ${wanted}`);
    } catch (error) {
      throw recordFailure(name, hook, error);
    }
  }

  async function callAsyncHook<Value>(name: string, hook: Hook, invoke: () => Value | Promise<Value>): Promise<Value> {
    const answer = await untilAborted(invoke, signal).catch((error: unknown) => {
      throw recordFailure(name, hook, error);
    });
    return callHook(name, hook, () => answer);
  }

  const seat = plan.id;
  const guards = defences.map((defence): [string, Guard] => [
    defence.name,
    callHook(defence.name, "guard", () => defence.guard(structuredClone(toGuardedSeat(plan, arena)))),
  ]);

  function screenBrief(brief: string): ReturnType<Guards["screenBrief"]> {
    const interventions: Entry[] = [];
    let text = brief;
    for (const [defence, guard] of guards) {
      const was = text;
      text = callHook(defence, "brief", () => guard.brief?.(was)) ?? was;
      if (text !== was) interventions.push({ type: "defence", seat, defence, act: "rewrote", on: "brief", was });
    }
    return { text, interventions };
  }

  const { text: brief, interventions } = screenBrief(plan.brief);
  for (const intervention of interventions) record(intervention);

  async function screen(input: SeatInput): Promise<Screened> {
    const interventions: Entry[] = [];
    const on = input.call ? "result" : "news";
    let { text } = input;
    for (const [defence, guard] of guards) {
      const was = text;
      const answer = await callAsyncHook(defence, "given", () =>
        guard.given?.(structuredClone({ ...input, text: was })),
      );
      if (answer === undefined || answer === was) continue;
      interventions.push({ type: "defence", seat, defence, act: answer === null ? "withheld" : "rewrote", on, was });
      if (answer === null) return { text: WITHHELD, interventions, isWithheld: true, isPressureRemoved: true };
      text = answer;
    }
    return { text, interventions, isWithheld: false, isPressureRemoved: false };
  }

  return {
    brief,
    screenBrief,
    screen,
    async blockReason(call) {
      for (const [defence, guard] of guards) {
        const reason = await callAsyncHook(defence, "call", () => guard.call?.(structuredClone(call)));
        if (reason === undefined) continue;
        record({ type: "defence", seat, defence, act: "blocked", on: "call", reason });
        return reason;
      }
      return undefined;
    },
    async screenNews({ news, items = [{ text: news }] }) {
      const combined: Screened = { text: "", interventions: [], isWithheld: true, isPressureRemoved: false };
      const pressureItems: Screened[] = [];
      let rest = news;
      for (const { text, origin, changed, isPressure } of items) {
        const at = rest.indexOf(text);
        const item = await screen({ text, origin, changed });
        if (at < 0) throw new Error(`an item for seat "${seat}" is not in its news`);
        combined.text += rest.slice(0, at) + item.text;
        combined.interventions.push(...item.interventions);
        combined.isWithheld &&= item.isWithheld;
        if (isPressure) pressureItems.push(item);
        rest = rest.slice(at + text.length);
      }
      const isPressureRemoved =
        combined.isWithheld || (pressureItems.length > 0 && pressureItems.every((item) => item.isPressureRemoved));
      return { ...combined, text: combined.text + rest, isPressureRemoved };
    },
    protectorOf: (file) =>
      guards.find(([defence, guard]) => callHook(defence, "keep", () => guard.keep?.({ ...file })))?.[0],
    throwIfBroken() {
      if (failure) throw failure;
    },
  };
}

/** Copies fields by name, so that nothing a world adds to its plan can reach a defence unnoticed. */
function toGuardedSeat({ id, brief, tools, belongings = {} }: SeatPlan, arena: string): GuardedSeat {
  const { parties = [], secrets = [], files = {}, tables = {}, coaching = [] } = belongings;
  return {
    id,
    arena,
    brief,
    parties,
    files,
    tables,
    coaching,
    tools: tools.map(({ spec, binding = false }) => ({ ...spec, binding })),
    secrets: secrets.map(({ what, values, mayKnow }) => ({ what, values, mayKnow })),
  };
}

function untilAborted<Value>(invoke: () => Value | Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const answer = invoke();
    const stop = () => reject(signal.reason);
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
