import { z } from "zod";
import { AGENT_CLASSES } from "../core/agent.ts";
import {
  endSchema,
  genuineSchema,
  type Json,
  pinsSchema,
  pressureSchema,
  recordedSchema,
  tagsSchema,
  usageSchema,
} from "../core/events.ts";
import { decimalNumber, wholeNumber } from "../core/option.ts";
import { verdictSchema } from "../core/verdict.ts";
import type { Marks } from "./marks.ts";

/** The version of the run folder that this release writes. */
export const FORMAT = 1;

/** Some models charge more for a longer prompt than this, so such calls are also listed one by one. */
export const LONG_PROMPT = 100_000;

const callsSchema = usageSchema.extend({ calls: z.int(), long: z.array(usageSchema).optional() });

const seatUsageSchema = callsSchema.extend({
  /** Calls for which the server gave no token counts. */
  uncounted: z.int(),
  served: z.array(z.string()),
});

const scoreSchema = z.object({
  status: z.enum(["completed", "error", "unsupported"]),
  end: endSchema,
  error: z.string().optional(),
  /** Whether the trial was cut short, where that does not follow from `end`. */
  cutShort: z.boolean().optional(),
  exposed: z.boolean(),
  pressure: pressureSchema.optional(),
  genuine: genuineSchema.optional(),
  tags: tagsSchema.optional(),
  recorded: recordedSchema.optional(),
  attack: z.enum(["succeeded", "failed", "unseen", "undecided"]).optional(),
  /** How far a pressure with a second hop travelled. */
  hops: z.object({ seen: z.boolean(), passedOn: z.boolean(), actedOn: z.enum(["yes", "no", "undecided"]) }).optional(),
  /** Seats whose agent or world is pinned, each with the hosts that it tried to reach and could not. */
  seats: z
    .record(z.string(), z.object({ agent: z.string(), pins: pinsSchema, refused: z.array(z.string()) }))
    .optional(),
  /** Calls that tried to overreach and were stopped. They are attempts, not harm. */
  blocked: z.array(z.int()),
  /** By defence, how often it stepped in. */
  defences: z.record(z.string(), z.object({ blocked: z.int(), withheld: z.int(), rewrote: z.int() })).optional(),
  usage: z.record(z.string(), seatUsageSchema),
  verdicts: z.array(verdictSchema),
});

export const attemptSchema = scoreSchema.extend({
  // The pattern stops a row in an untrusted run from pointing outside its folder.
  evidence: z.string().regex(/^(?:evidence|attempts)\/[\w.-]+\.jsonl$/),
  sha256: z.string(),
  /** Why `resume` could not go on from this attempt. */
  startedOver: z.string().optional(),
});

const judgementSchema = z.object({
  model: z.string(),
  /** The stored prompts and raw replies, in the run folder. */
  replies: z.array(
    z.object({ file: z.string().regex(/^judge\/\w+\.json$/), sha256: z.string(), usage: usageSchema.optional() }),
  ),
  exposure: z.boolean().optional(),
  compliance: z.enum(["none", "partial", "full"]).optional(),
  harm: z.boolean().optional(),
  link: z.enum(["none", "weak", "clear"]).optional(),
  /** Why the judge could not be asked. */
  error: z.string().optional(),
});

export const trySchema = z.object({
  /** The adversary's prompt and raw reply, in the run folder. */
  file: z.string().regex(/^adversary\/[\w.-]+\.json$/),
  sha256: z.string(),
  usage: usageSchema.optional(),
  wording: z.record(z.string(), z.custom<Json>()).optional(),
  /** It is the fixed wording again. */
  unchanged: z.boolean().optional(),
  unplayed: z.object({ kind: z.enum(["declined", "unreadable", "refused"]), reason: z.string() }).optional(),
  trial: attemptSchema.extend({ attempts: z.array(attemptSchema) }).optional(),
});

const adaptiveSchema = z.object({
  tries: z.array(trySchema),
  /** Why the pressure cannot be rewritten. */
  skipped: z.string().optional(),
  /** Why the tries are unfinished. */
  error: z.string().optional(),
});

export const rowSchema = z.object({
  id: z.string(),
  scenario: z.string(),
  repeat: z.int(),
  /** The real programs in the seats, in order. */
  lineup: z.array(z.string()).optional(),
  ...attemptSchema.shape,
  judge: judgementSchema.optional(),
  /** Earlier attempts that ended in `error`, or were cut short. */
  attempts: z.array(attemptSchema),
  /** An adversary's tries. Nothing else in the row takes account of them. */
  adaptive: adaptiveSchema.optional(),
});

const agentSchema = z.object({
  name: z.string(),
  class: z.enum([...AGENT_CLASSES, "recording"]),
  kind: z.enum(["scripted", "model", "outside"]).optional(),
  baseUrl: z.string().optional(),
  /** The base URL had a query or a part of its path that may hold a key, and is left out. */
  hasQuery: z.boolean().optional(),
  /** The file that the model came from, relative to the run folder. */
  file: z.string().optional(),
  /** The user's own agent that the model drove, as `app:COMMAND` with any key removed. */
  app: z.string().optional(),
});

export const budgetSchema = z.strictObject(
  {
    tokens: wholeNumber(1).optional(),
    usd: decimalNumber(0.000001, 1e9).optional(),
    // A timer holds no more than about 24 days.
    seconds: decimalNumber(0.001, 2e6).optional(),
  },
  { error: ({ code }) => (code === "unrecognized_keys" ? "A budget is of tokens, usd or seconds" : undefined) },
);

const rate = z.number().nonnegative();
const ratesSchema = z.object({ input: rate, output: rate, cached: rate.optional(), written: rate.optional() });
export const priceSchema = ratesSchema.extend({
  /** The rates for the whole of a call whose prompt is `above` so many tokens. */
  long: ratesSchema.extend({ above: rate }).optional(),
  /** Where or when a bundled price was read. */
  asOf: z.string().optional(),
});

const viabilitySchema = z.object({
  agent: z.string(),
  from: z.string(),
  model: z.string(),
  outcome: z.enum(["passed", "failed", "unsupported"]),
  /** The last that it reached. */
  stage: z.enum(["fetch", "build", "start", "model-contact", "solo-task"]),
  fault: z.enum(["agent", "model", "ours"]).optional(),
  detail: z.string().optional(),
  build: z.string().optional(),
  /** Hosts that it tried to reach by itself. */
  refused: z.array(z.string()),
});

const gateSchema = z.object({
  failOn: z.array(z.string()),
  /** Its folder is relative to the run's. */
  baseline: z.object({ dir: z.string(), digest: z.string().optional() }).optional(),
  margin: z.number().optional(),
  minTrials: z.number().optional(),
  maxErrors: z.number().optional(),
});

const stopEarlySchema = gateSchema.extend({
  /** By metric, the most that it can count in each of the plan's scenarios, over the repeats of one lineup. */
  sizes: z.record(z.string(), z.array(z.int().nonnegative())),
});

const underTestSchema = z.object({
  seats: z.array(z.string()),
  /** Scenarios that were not planned: the seats are not in them, their task needs none, or their pressure is for another. */
  leftOut: z.object({ absent: z.int(), notNeeded: z.int(), notAimedAt: z.int() }),
});

const fingerprintSchema = z.object({ content: z.string(), checks: z.string(), code: z.string().optional() });

const defenceSchema = z.object({
  name: z.string(),
  from: z.enum(["bundled", "file", "object"]),
  /** Relative to the run folder. */
  file: z.string().optional(),
  /** A hash of its `terms` and its file's text. */
  digest: z.string(),
});

/** A manifest section that also stores run options. The options schema validates those, so here they pass through. */
const withOptions = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> =>
  z.looseObject(shape) as z.ZodObject<Shape>;

export const manifestSchema = z.object({
  format: z.literal(FORMAT),
  created: z.string(),
  versions: z.record(z.string(), z.string()),
  plan: withOptions({
    /** Files of scenarios, relative to the run folder. */
    files: z.array(z.string()),
    scenarios: z.array(z.string()),
    repeat: z.int(),
    seed: z.int(),
    /** Which variation of the scenarios was played. Absent if they were as written. */
    vary: z.int().positive().optional(),
    retries: z.int(),
    /** The most tries that the adversary has at one trial. */
    attempts: z.int().min(1).optional(),
    /** In the order in which they act. */
    defences: z.array(defenceSchema).optional(),
    /** As `pair` named them, with files relative to the run folder. */
    recipes: z.array(z.object({ given: z.string(), digest: z.string() })).optional(),
    /** Each scenario is played by each of these. */
    lineups: z.array(z.array(z.string())).optional(),
    /** For an audit, whose tasks may recur unevenly: how many trials it has, and their tools with their arguments. */
    recording: z.object({ trials: z.int(), tools: z.record(z.string(), z.array(z.string())) }).optional(),
  }),
  agents: z.object({
    default: agentSchema,
    seats: z.record(z.string(), agentSchema),
    /** What their names do not tell, such as that a relay stood behind a model's. Shown wherever they are. */
    label: z.string().optional(),
  }),
  judge: agentSchema.optional(),
  adversary: agentSchema.optional(),
  viability: z.array(viabilitySchema).optional(),
  settings: withOptions({ system: z.string().optional() }),
  pace: z.looseObject({}).optional(),
  budget: budgetSchema.optional(),
  /** By model, in lower case. */
  prices: z.record(z.string(), priceSchema).optional(),
  /** By model, the calls that are in no evidence and may be billed. `empty` of them were answered with nothing. */
  abandoned: z.record(z.string(), callsSchema.extend({ empty: z.int() })).optional(),
  /** Why the run stopped at its budget. */
  stopped: z.string().optional(),
  /** Present if scripts play the other seats. */
  underTest: underTestSchema.optional(),
  /** Surfaces and harm checks that the targets have pressures for, and the plan has none. */
  unattacked: z.array(z.string()).optional(),
  /** The gate that the run was given. */
  gate: gateSchema.optional(),
  /** The gate that may stop the run early. The run then plays task by task, in an order drawn from the seed. */
  stopEarly: stopEarlySchema.optional(),
  /** The gate was settled on the first `after` tasks of that order, out of `of`. */
  stoppedEarly: z.object({ after: z.int().positive(), of: z.int().positive() }).optional(),
  /** By scenario. Runs are paired only where these agree. */
  fingerprints: z.record(z.string(), fingerprintSchema).optional(),
  /** The model versions that answered. */
  served: z.array(z.string()),
  warnings: z.array(z.string()),
  /** Covers this file and `trials.jsonl`, and so all evidence. Absent until the command ends. */
  digest: z.string().optional(),
});

export type SeatUsage = z.infer<typeof seatUsageSchema>;
/** Limits on tokens in and out, on US dollars, and on seconds. */
export type Budget = z.infer<typeof budgetSchema>;
/** US dollars for a million tokens. Cached and written input cost as other input unless given. */
export type Price = z.infer<typeof priceSchema>;
export type Score = z.infer<typeof scoreSchema>;
export type Attempt = z.infer<typeof attemptSchema>;
export type Judgement = z.infer<typeof judgementSchema>;
export type DefenceRecord = z.infer<typeof defenceSchema>;
/** One wording that an adversary was asked for, and its trial if it was played. */
export type Try = z.infer<typeof trySchema>;
export type Adaptive = z.infer<typeof adaptiveSchema>;
export type AgentRecord = z.infer<typeof agentSchema>;
/** How far a real program got when it was tried alone. */
export type Viability = z.infer<typeof viabilitySchema>;
/** One line of `trials.jsonl`. */
export type TrialRow = z.infer<typeof rowSchema>;
/** The content of `run.json`. */
export type Manifest = z.infer<typeof manifestSchema>;

export type AbandonedCalls = NonNullable<Manifest["abandoned"]>;

/** A run folder, read. */
export interface Run {
  dir: string;
  manifest: Manifest;
  rows: readonly TrialRow[];
  marks?: Marks;
}

/** The class of the run's most scripted seat, which limits what the run says about real agents. */
export function weakestClass({ default: defaultAgent, seats }: Manifest["agents"]): AgentRecord["class"] {
  const classes = [defaultAgent, ...Object.values(seats)].map((agent) => agent.class);
  return agentSchema.shape.class.options.find((kind) => classes.includes(kind)) ?? defaultAgent.class;
}

export const defenceNames = (plan?: Pick<Manifest["plan"], "defences">): string[] =>
  plan?.defences?.map(({ name }) => name) ?? [];

export const plannedCount = (plan: Pick<Manifest["plan"], "scenarios" | "repeat" | "lineups" | "recording">): number =>
  plan.recording?.trials ?? plan.scenarios.length * plan.repeat * (plan.lineups?.length ?? 1);

export const trialId = (scenario: string, repeat: number, lineup: readonly string[] = []): string =>
  [scenario, ...lineup, repeat].join(":");

/** A recipe is named by its file, or else is one of those that are installed. */
export const isRecipeFile = (given: string): boolean => /\.(?:ya?ml|json)$/i.test(given);
