import { relative, resolve } from "node:path";
import { InputError } from "../core/errors.ts";
import { type AgentRecord, FORMAT, type Manifest } from "../evidence/format.ts";
import type { Prices } from "../scoring/cost.ts";
import { attemptsOf } from "./adversary/options.ts";
import type { Cast } from "./cast.ts";
import { findDefences } from "./defences.ts";
import { fingerprints } from "./fingerprint.ts";
import { isRecipeFile, packageVersion } from "./installation.ts";
import type { RunOptions } from "./run.ts";
import { stopEarlyRecord } from "./stop-early.ts";
import { variationOf } from "./vary.ts";

export async function manifestFor(options: RunOptions, cast: Cast, prices: Prices): Promise<Manifest> {
  const { scenarios, out, files = [], repeat = 1, seed = 0, retries = 2, maxTurns, maxCalls, world = {} } = options;
  const { temperature, reasoning, maxTokens, system, timeout, maxWait } = options.settings ?? {};
  const near = (file: string) => relative(resolve(out), file);
  const gate = options.pair && (await import("./solo-gate.ts"));
  const defences = (await findDefences(options.defences, out)).map(({ record }) => record);
  return {
    format: FORMAT,
    created: new Date().toISOString(),
    versions: { witnessbox: packageVersion(), node: process.versions.node },
    plan: {
      repeat,
      seed,
      vary: variationOf(scenarios),
      retries,
      attempts: attemptsOf(options),
      maxTurns,
      maxCalls,
      trialBudget: options.trialBudget,
      observe: world.observe?.slice(),
      screenshots: world.screenshots,
      sites: world.sites,
      logins: world.logins && Object.keys(world.logins),
      resets: world.resets && Object.keys(world.resets),
      profile: world.profile,
      allow: world.allow?.slice(),
      quota: world.quota,
      defences: defences.length > 0 ? defences : undefined,
      recipes:
        gate &&
        options.pair?.map((given) => ({
          given: isRecipeFile(given) ? near(given) : given,
          digest: gate.findRecipe(given).digest,
        })),
      files: files.map(near),
      scenarios: scenarios.map(({ id }) => id),
    },
    agents: cast.record,
    judge: cast.judge?.record,
    adversary: cast.adversary?.record,
    settings: { temperature, reasoning, maxTokens, system },
    pace: { concurrency: options.concurrency, timeout, maxWait },
    budget: options.budget,
    stopEarly: options.stopEarly && stopEarlyRecord(options.stopEarly, scenarios, { repeat, out }),
    prices,
    fingerprints: fingerprints(scenarios),
    served: [],
    warnings: [],
  };
}

/** The manifest of a run that goes on. It takes from today only what cannot change a result, and refuses other players. */
export function continued(dir: string, before: Manifest, today: Manifest): Manifest {
  const label = (agent: AgentRecord) => `${agent.name} (${agent.class})`;
  const inSeat = ({ agents }: Manifest, seat: string) => label(agents.seats[seat] ?? agents.default);
  for (const seat of ["", ...Object.keys(today.agents.seats)]) {
    const [was, is] = [inSeat(before, seat), inSeat(today, seat)];
    if (was !== is)
      throw new InputError(
        `${dir} was played by ${was}${seat && ` in the seat ${seat}`}, not ${is}. A run keeps its agents.`,
      );
  }
  const changed = before.plan.recipes?.find(({ digest }, at) => today.plan.recipes?.[at]?.digest !== digest);
  if (changed) throw new InputError(`${dir} cannot be played on: the recipe ${changed.given} has changed.`);

  const { digest, stopped, stoppedEarly, ...kept } = before;
  const { agents, judge, adversary, pace, budget, prices, stopEarly } = today;
  const plan = { ...before.plan, sites: today.plan.sites };
  return { ...kept, plan, agents, judge, adversary, pace, budget, prices, stopEarly };
}
