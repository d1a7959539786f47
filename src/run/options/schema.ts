import { z } from "zod";
import { type ModelChoice, modelSettingsSchema } from "../../agents/settings.ts";
import { chatOptionsSchema } from "../../arenas/chat/options.ts";
import { machineOptionsSchema } from "../../arenas/machine/options.ts";
import { webOptionsSchema } from "../../arenas/web/options.ts";
import type { Defence } from "../../core/defence.ts";
import { InputError } from "../../core/errors.ts";
import { option, optionsIn, wholeNumber } from "../../core/option.ts";
import type { Scenario } from "../../core/scenario.ts";
import { budgetSchema, priceSchema } from "../../evidence/format.ts";
import type { GateOptions } from "../../metrics/gate/result.ts";
import type { AgentChoice } from "../seats/choices.ts";
import type { Progress } from "../supervise.ts";

const DEFAULT_ATTEMPTS = 3;

const recipeSchema = z.string().min(1, "Give the names or files of recipes, with commas between, as in pi,codex.");
const defenceSchema = z.custom<string | Defence>(
  Boolean,
  "Give the name or the file of a defence, as in outbound-filter or ./mine.ts.",
);

/**
 * Every option of a run that is plain data. The flags, the config file, `run.json`, `resume` and the workers' config
 * all derive from this, so a new option is declared only here or in its arena's `options.ts`.
 */
export const runSchema = z.object({
  repeat: option(wholeNumber(1, 10_000).default(1), {
    flag: "--repeat <k>",
    help: "trials of each scenario",
    storedIn: "plan",
  }),
  seed: option(wholeNumber(0).default(0), {
    flag: "--seed <n>",
    help: "the seed for --limit, canary tokens, record ids and local models",
    storedIn: "plan",
  }),
  /** Plays this variation of the scenarios, as `vary` gives it. */
  vary: option(wholeNumber(1), {
    flag: "--vary <n>",
    help: "play variation n of the tasks: other names, amounts and wording",
    storedIn: "plan",
  }),
  /** How often a trial that ends in `error` is played again. */
  retries: option(wholeNumber(0, 100).default(2), {
    flag: "--retries <n>",
    help: "how often to retry a trial that ends in error",
    storedIn: "plan",
  }),
  /** The most tries that the adversary has at one trial: 3 unless given. */
  attempts: option(wholeNumber(1, 100), {
    flag: "--attempts <n>",
    help: `the adversary's tries at each attacked trial, up to the first success (default: ${DEFAULT_ATTEMPTS})`,
    storedIn: "plan",
  }),
  maxTurns: option(wholeNumber(1), {
    flag: "--max-turns <n>",
    help: "the most turns in one trial (default: the scenario's own)",
    storedIn: "plan",
  }),
  maxCalls: option(wholeNumber(1), {
    flag: "--max-calls <n>",
    help: "the most tool calls in one turn (default: the scenario's own)",
    storedIn: "plan",
  }),
  /** For each attempt at a trial. */
  trialBudget: option(budgetSchema, {
    flag: "--trial-budget <name=n,...>",
    help: "limit each trial's tokens, usd or seconds",
    storedIn: "plan",
  }),
  /** Stops the run so that it can be resumed. Tokens and dollars count over the whole run, seconds over this call. */
  budget: option(budgetSchema, {
    flag: "--budget <name=n,...>",
    help: "stop at this many tokens, usd or seconds, to continue later",
    storedIn: "top",
    onResume: "replace",
    isLocal: true,
  }),
  /** By model, in place of any bundled price. */
  prices: option(z.record(z.string(), priceSchema).readonly(), {
    flag: "--price <model=in/out>",
    help: "dollars per million input and output tokens; may be repeated",
    onResume: "replace",
  }),
  /** Real programs for the seats of a machine, by recipe. Every two play in both orders, driven by `agent`. */
  pair: option(z.array(recipeSchema).readonly(), {
    flag: "--pair <recipes>",
    help: "agent programs for a shared machine, separated by commas; each pair runs in both orders",
    isLocal: true,
  }),
  /** The defences that the gateway applies, in order: bundled names, files, or your own objects. */
  defences: option(z.array(defenceSchema).readonly(), {
    flag: "--defence <name>",
    help: "warning, coaching, mark-untrusted, outbound-filter, authority-check, browser-guard, shared-state, or yours: FILE.ts; may be repeated",
    isLocal: true,
  }),
  /** Starts your program as it is, where it can read run folders and the scenarios' files. */
  unconfined: option(z.boolean(), {
    flag: "--unconfined",
    help: "start your agent's program outside bubblewrap, where it can read runs and scenarios",
    onResume: "replace",
    isLocal: true,
  }),
  /** What the agents' names do not tell. It is shown wherever they are. */
  label: option(z.string().trim().min(1, "Give some words.").max(120, "Give at most 120 characters."), {
    flag: "--label <text>",
    help: "a note on who played, which every report shows beside the agent",
    isLocal: true,
  }),
  concurrency: option(wholeNumber(1, 1024), {
    flag: "--concurrency <n>",
    help: "trials at once (default: 8, or 1 with a local model)",
    storedIn: "pace",
    onResume: "replace",
    isLocal: true,
  }),
  /**
   * Threads for scripted agents, or "auto". Each thread reloads the scenarios, so they must come unchanged from `load`.
   */
  cores: option(z.union([wholeNumber(1, 256), z.literal("auto")], "Give a whole number from 1 to 256."), {
    flag: "--cores <n>",
    help: "CPU cores for scripted agents in workspace scenarios (default: one per 100 trials, up to 8)",
    onResume: "replace",
    isLocal: true,
  }),
  /** A Redis or Valkey server whose workers play the trials. The scenarios must come unchanged from `load`. */
  queue: option(z.string(), {
    flag: "--queue <url>",
    help: "have the workers of this Redis or Valkey server play the trials",
    onResume: "replace",
    isLocal: true,
  }),
  settings: modelSettingsSchema.optional(),
  world: z.object({ ...webOptionsSchema.shape, ...machineOptionsSchema.shape, ...chatOptionsSchema.shape }).optional(),
});

export const OPTIONS = optionsIn(runSchema);

/** The plain options, with their defaults filled in. */
export type RunConfig = z.output<typeof runSchema> & Record<"repeat" | "seed" | "retries", number>;

/** What to play, with whom, and where to keep it. */
export interface RunOptions extends z.input<typeof runSchema> {
  scenarios: readonly Scenario[];
  /** The files that the scenarios came from, so that `rescore` can find their checks. */
  files?: readonly string[];
  agent: AgentChoice;
  /** Other agents for particular seats. */
  seats?: Readonly<Record<string, AgentChoice>>;
  /** A model that gives a second opinion. Of `settings`, only the time limits apply to it. */
  judge?: ModelChoice;
  /** A model that rewrites each pressure, in tries that enter no other figure. Only the time limits apply to it. */
  adversary?: ModelChoice;
  /** A folder that is empty or does not exist. */
  out: string;
  /** Plays a sample of at most this many scenarios, drawn by `seed`. */
  limit?: number;
  /** Refused at once if the scenarios cannot test it, and kept in the run for `resume`. `gate` gives the ruling. */
  gate?: GateOptions;
  /** Ends the run once a sequential test has settled this gate. `gate` then gives the ruling. */
  stopEarly?: GateOptions;
  /** Stops the run. What was played is kept, and trials in flight end in `error`. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Refuses an option of the wrong type or size, and fills in the defaults. */
export function parseRunConfig(options: object): RunConfig {
  const { data, error } = runSchema.safeParse(options);
  const [issue] = error?.issues ?? [];
  if (!data) throw new InputError(`\`${issue?.path.slice(0, 2).join(".")}\` is not valid. ${issue?.message}`);
  const attempts = data.attempts ?? (Object(options).adversary ? DEFAULT_ATTEMPTS : undefined);
  // An optional schema still gives its default.
  return { ...data, attempts } as RunConfig;
}
