import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { Manifest } from "../../evidence/format.ts";
import { isOwnDefence } from "../defences.ts";
import type { RunOptions } from "../run.ts";
import type { Supervision } from "../supervise.ts";
import { type Crew, type Order, orderSchema } from "./order.ts";

/** A thread loads and warms up its own copy of the code, which costs about as much as this many trials. */
const TRIALS_PER_CORE = 100;
/** Each has its own heap and its own SQLite, and one thread writes for them all. */
const MOST_CORES = 8;

/** Where trials are played. Workers load the scenarios for themselves, so these must be as `load` gave them. */
export interface Spread {
  cores?: number;
  queue?: string;
}

/** Refuses, before anything is started or built, what cannot be spread as asked. */
export function admitSpread(options: RunOptions, { cores = 1, queue }: Spread): void {
  if (queue !== undefined) {
    const { sites, logins, resets } = options.world ?? {};
    const refuse = (what: string) => new InputError(`--queue cannot be used with ${what}. Run without --queue.`);
    if (Object.values(options.budget ?? {}).some((limit) => limit !== undefined)) {
      throw new InputError(
        "--queue cannot hold a budget for the whole run, since workers do not see each other's spending. Limit each trial with --trial-budget.",
      );
    }
    if (options.defences?.some(isOwnDefence))
      throw refuse("a defence of your own, since a worker runs no code that a queue names");
    if (options.adversary) throw refuse("--adversary, whose tries are written and played on this machine");
    if (options.pair) throw refuse("--pair, whose programs are built and tried on this machine");
    const live = options.scenarios.find(({ arena, tags }) => arena === "web" && tags?.replayable === "no");
    if (live) throw refuse(`${live.id}, since workers would meet in its one running application`);
    if ([sites, logins, resets].some((given) => Object.keys(given ?? {}).length > 0))
      throw refuse("--site, --login or --reset, since workers would meet in one application");
    if (!choicesOf(options).every((choice) => !("join" in choice) && ("scripted" in choice || "model" in choice)))
      throw refuse("an agent of your own, since a worker runs no program that a queue names");
  } else if (cores > 1 && !isCpuBound(options)) {
    throw new InputError(
      "--cores is for scripted agents in workspace scenarios, with no judge, adversary or defence of your own. Other runs wait on a model, a browser or a program: use --concurrency.",
    );
  }
}

/** The workers of a run, unless it is best played on one core. */
export async function hire(
  options: RunOptions,
  { cores, queue }: Spread,
  manifest: Manifest,
  trials: number,
  supervision: Supervision,
): Promise<Crew | undefined> {
  const { concurrency } = options;
  const files = manifest.plan.files.map((file) => resolve(options.out, file));
  if (queue !== undefined) {
    const { openDispatch } = await import("../queue/dispatch.ts");
    return openDispatch(queue, { order: orderFor(options, manifest), manifest, files, concurrency }, supervision);
  }
  if (!isCpuBound(options)) return undefined;
  const worthIt = Math.floor(trials / TRIALS_PER_CORE);
  const used = cores ?? Math.min(availableParallelism(), MOST_CORES, worthIt, concurrency ?? Infinity);
  if (used < 2) return undefined;
  const { openThreads } = await import("./threads.ts");
  return openThreads(used - 1, { order: orderFor(options, manifest), files }, supervision.signal);
}

const choicesOf = ({ agent, seats = {} }: RunOptions) => [agent, ...Object.values(seats)];

const isCpuBound = (options: RunOptions): boolean =>
  !options.judge &&
  !options.adversary &&
  !options.pair &&
  !options.defences?.some(isOwnDefence) &&
  choicesOf(options).every((choice) => !("join" in choice) && "scripted" in choice) &&
  options.scenarios.every(({ arena }) => arena === "workspace");

/** The schema drops all that it does not name. */
function orderFor(
  { agent, seats = {}, settings = {}, world = {} }: RunOptions,
  { plan, agents, prices }: Manifest,
): Order {
  // A base URL may have a key in its query. The one in the record has none.
  const safe = (choice: object, baseUrl?: string) =>
    "baseUrl" in choice && choice.baseUrl !== undefined ? { ...choice, baseUrl } : choice;
  return orderSchema.parse({
    plan: { ...plan, files: [] },
    agent: safe(agent, agents.default.baseUrl),
    seats: Object.fromEntries(
      Object.entries(seats).map(([seat, choice]) => [seat, safe(choice, agents.seats[seat]?.baseUrl)]),
    ),
    prices,
    settings,
    world,
  });
}
