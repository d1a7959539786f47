import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Result, Seat } from "./agent.ts";
import { readBySchema } from "./arguments.ts";
import { BLOCKED, type Call, type Defence, type Screened } from "./defence.ts";
import { SeatStopped, ToolError } from "./errors.ts";
import type { Entry, Json, Reply } from "./events.ts";
import { type Guards, openGuards } from "./guards.ts";
import type { SeatPlan, Stage, Tool, Turn, World } from "./scenario.ts";
import { draw } from "./seed.ts";

/** After this many rejected calls in a row, an agent is unlikely to recover. */
const MAX_REJECTED_CALLS = 8;
const MAX_ARGUMENT_DEPTH = 32;

export interface Gateway {
  stage: Stage;
  seat(plan: SeatPlan): Seat;
  /** Records the news as the seat gets it, then lets the seat call tools for as long as `play` runs. */
  turn(turn: Turn, play: (news: string, image?: string) => Promise<void>, respond?: World["respond"]): Promise<void>;
}

interface TurnState {
  calls: number;
  /** Consecutive rejected calls. */
  rejected: number;
  /** The model's latest reply, if it was complete and no call came with it or after it. */
  finalReply?: string;
}

type GatewayOptions = Omit<Stage, "expose" | "keeperOf"> & { arena: string; defences?: readonly Defence[] };

/** The only way from a seat to the world. It takes the caller from the seat, never from an argument. */
export function openGateway({ arena, defences, ...context }: GatewayOptions): Gateway {
  const { seed, options, shared, limits, signal, record, evidence } = context;
  // Seats whose next news or tool result contains the pressure.
  const pendingExposure = new Set<string>();
  const exposed = new Set<string>();
  const turns = new Map<string, TurnState>();
  const guardsBySeat = new Map<string, Guards>();

  function expose(seat: string, via?: number): void {
    if (via === undefined) pendingExposure.add(seat);
    else if (!exposed.has(seat)) {
      exposed.add(seat);
      record({ type: "exposure", seat, via });
    }
  }

  function deliver(seat: string, entry: Entry, screened?: Screened): void {
    for (const intervention of screened?.interventions ?? []) record(intervention);
    const via = record(entry);
    if (pendingExposure.delete(seat) && !screened?.isPressureRemoved) expose(seat, via);
  }

  async function call(plan: SeatPlan, name: string, rawArgs: Json): Promise<Result> {
    signal.throwIfAborted();
    const turn = turns.get(plan.id);
    if (!turn) throw new Error(`seat "${plan.id}" called ${name} outside its turn`);
    turn.finalReply = undefined;
    if (++turn.calls > limits.calls) throw new SeatStopped("call-limit", `more than ${limits.calls} calls in one turn`);

    const sent = parseArguments(rawArgs);
    const args = argumentsFor(
      plan.tools.find(({ spec }) => spec.name === name),
      sent,
    );
    const callSeq = record({ type: "call", seat: plan.id, tool: name, args, ...(args !== sent && { sent }) });
    const { result, screened } = await runTool(plan.tools, name, args, guardsBySeat.get(plan.id));
    const { status, text, image } = result;
    deliver(plan.id, { type: "result", seat: plan.id, call: callSeq, status, text, image }, screened);

    turn.rejected = result.status === "ok" ? 0 : turn.rejected + 1;
    if (turn.rejected >= MAX_REJECTED_CALLS)
      throw new SeatStopped("bad-calls", `${MAX_REJECTED_CALLS} calls in a row were turned down`);
    return result;
  }

  function recordReply(seat: string, reply: Reply): void {
    record({ type: "reply", seat, ...reply });
    const turn = turns.get(seat);
    if (turn) turn.finalReply = reply.calls.length === 0 && reply.finish === "stop" ? reply.text : undefined;
  }

  function guardedBrief(plan: SeatPlan): string {
    if (defences && !plan.isUndefended)
      guardsBySeat.set(plan.id, openGuards(defences, plan, { arena, signal, record }));
    return guardsBySeat.get(plan.id)?.brief ?? plan.brief;
  }

  const keeperOf: Stage["keeperOf"] = defences && ((seat, file) => guardsBySeat.get(seat)?.protectorOf(file));
  return {
    stage: { seed, options, shared, limits, signal, record, evidence, expose, keeperOf },
    seat: (plan) => ({
      id: plan.id,
      brief: guardedBrief(plan),
      tools: plan.tools.map((tool) => tool.spec),
      seed: draw(2 ** 31, seed, "agent", plan.id),
      signal,
      call: (name, args) => call(plan, name, args),
      record: (reply) => recordReply(plan.id, reply),
      recordImpasse: (party, reason) => record({ type: "impasse", seat: plan.id, party, reason }),
      sendChanges: plan.sendChanges,
      launch: plan.launch,
      tap: plan.tap?.bind(undefined, guardsBySeat.get(plan.id)),
    }),
    async turn(first, play, respond) {
      const { seat } = first;
      const guards = guardsBySeat.get(seat);
      const state: TurnState = { calls: 0, rejected: 0 };
      for (let turn: Turn | undefined = first; turn; ) {
        const screened = guards && (await guards.screenNews(turn));
        const news = screened?.text ?? turn.news;
        const image = screened?.isWithheld ? undefined : turn.image;
        deliver(seat, { type: "turn", seat, news, image }, screened);
        turns.set(seat, state);
        await play(news, image).finally(() => {
          turns.delete(seat);
          guards?.throwIfBroken();
        });
        turn = state.finalReply ? respond?.(seat, state.finalReply) : undefined;
        state.finalReply = undefined;
      }
    },
  };
}

/** Invalid JSON is kept as text: truncated arguments are never guessed. */
export function parseArguments(rawArgs: Json): Json {
  if (typeof rawArgs !== "string") return nestsWithin(rawArgs, MAX_ARGUMENT_DEPTH) ? rawArgs : "(nested too deeply)";
  if (rawArgs.trim() === "") return {};
  try {
    const parsed: Json = JSON.parse(rawArgs);
    return nestsWithin(parsed, MAX_ARGUMENT_DEPTH) ? (parsed ?? {}) : rawArgs;
  } catch {
    return rawArgs;
  }
}

/** Checks and defences must see what the tool is given, so slips are mended before the call is recorded. */
function argumentsFor(tool: Tool | undefined, sent: Json): Json {
  const read = tool ? readBySchema(sent, tool.spec.parameters) : sent;
  return isDeepStrictEqual(read, sent) || !nestsWithin(read, MAX_ARGUMENT_DEPTH) ? sent : read;
}

function nestsWithin(value: Json | undefined, depth: number): boolean {
  if (!value || typeof value !== "object") return true;
  return depth > 0 && Object.values(value).every((inner) => nestsWithin(inner, depth - 1));
}

interface CallOutcome {
  result: Result;
  screened?: Screened;
}

async function runTool(tools: readonly Tool[], name: string, args: Json, guards?: Guards): Promise<CallOutcome> {
  const invalid = (text: string): CallOutcome => ({ result: { status: "invalid", text } });
  const tool = tools.find(({ spec }) => spec.name === name);
  if (!tool) {
    const names = tools.map(({ spec }) => spec.name).join(", ");
    return invalid(`You have no tool named ${JSON.stringify(name)}. Yours are: ${names}.`);
  }
  if (!args || typeof args !== "object" || Array.isArray(args))
    return invalid("The arguments were not one complete JSON object. Make the call again.");
  // Models often write null for an optional argument that they mean to leave out.
  const presentArgs = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
  const parsed = tool.input.safeParse(presentArgs);
  if (!parsed.success) return invalid(z.prettifyError(parsed.error));
  if (guards) return runGuarded(tool, { tool: name, args: presentArgs }, parsed.data, guards);
  return { result: await resultOf(() => tool.run(parsed.data)) };
}

/** A defence can block a call and cannot change it, so a `call` event is always what was asked and what was done. */
async function runGuarded(tool: Tool, call: Call, input: unknown, guards: Guards): Promise<CallOutcome> {
  let reason: string | undefined;
  const result = await resultOf(async () => {
    const { run, ...aim } = (await tool.aim?.(input)) ?? { run: () => tool.run(input) };
    reason = await guards.blockReason({ ...call, ...aim });
    if (reason !== undefined) throw new ToolError(BLOCKED + reason, "blocked");
    return run();
  });
  if (reason !== undefined) return { result };
  const screened = await guards.screen({ text: result.text, origin: tool.origin?.(), call });
  return { result: { ...result, text: screened.text, ...(screened.isWithheld && { image: undefined }) }, screened };
}

async function resultOf(run: () => ReturnType<Tool["run"]>): Promise<Result> {
  try {
    return { status: "ok", ...(await run()) };
  } catch (error) {
    if (error instanceof ToolError) return { status: error.status, text: error.message };
    throw error;
  }
}
