import { relative, resolve } from "node:path";
import { InputError } from "../core/errors.ts";
import { packageVersion } from "../core/installation.ts";
import { findDefences } from "../defences/load.ts";
import { type AgentRecord, FORMAT, isRecipeFile, type Manifest } from "../evidence/format.ts";
import { stopEarlyRecord } from "../experiments/stop-early.ts";
import type { Prices } from "../metrics/cost.ts";
import { fingerprints } from "../scenarios/fingerprint.ts";
import { variationOf } from "../scenarios/vary.ts";
import type { RunConfig, RunOptions } from "./options/schema.ts";
import { storedPart } from "./options/stored.ts";
import type { RunAgents } from "./seats/agents.ts";
import type { Selected } from "./select.ts";
import { gateRecord } from "./stored-gate.ts";

export async function manifestFor(
  options: RunOptions & Selected,
  config: RunConfig,
  runAgents: RunAgents,
  prices: Prices,
): Promise<Manifest> {
  const { scenarios, out, files = [], underTest, unattacked, gate = options.stopEarly } = options;
  const { repeat, seed, retries, pair } = config;
  const relativeToRun = (file: string) => relative(resolve(out), file);
  const stored = (agent: AgentRecord) => storedAgent(agent, out);
  const soloTrial = pair && (await import("./seats/solo-trial.ts"));
  const defences = (await findDefences(config.defences, out)).map(({ record }) => record);
  return {
    format: FORMAT,
    created: new Date().toISOString(),
    versions: { witnessbox: packageVersion(), node: process.versions.node },
    plan: {
      repeat,
      seed,
      retries,
      ...storedPart({ ...config, vary: variationOf(scenarios) }, "plan"),
      defences: defences.length > 0 ? defences : undefined,
      recipes:
        soloTrial &&
        pair?.map((given) => ({
          given: isRecipeFile(given) ? relativeToRun(given) : given,
          digest: soloTrial.findRecipe(given).digest,
        })),
      files: files.map(relativeToRun),
      scenarios: scenarios.map(({ id }) => id),
    },
    agents: {
      default: stored(runAgents.record.default),
      seats: Object.fromEntries(Object.entries(runAgents.record.seats).map(([seat, one]) => [seat, stored(one)])),
      label: config.label,
    },
    judge: runAgents.judge && stored(runAgents.judge.record),
    adversary: runAgents.adversary && stored(runAgents.adversary.record),
    settings: storedPart(config, "settings"),
    pace: storedPart(config, "pace"),
    ...storedPart(config, "top"),
    underTest,
    unattacked,
    gate: gate && gateRecord(gate, out),
    stopEarly: options.stopEarly && stopEarlyRecord(options.stopEarly, scenarios, { repeat, out }),
    prices,
    fingerprints: fingerprints(scenarios),
    served: [],
    warnings: [],
  };
}

export const storedAgent = (agent: AgentRecord, dir: string): AgentRecord =>
  agent.file ? { ...agent, file: relative(resolve(dir), agent.file) } : agent;

/** The manifest of a resumed run. Keeps the original's history, and refuses changed agents or recipes. */
export function resumedManifest(dir: string, before: Manifest, current: Manifest): Manifest {
  const label = (agent: AgentRecord) => `${agent.app ? `${agent.app} on ` : ""}${agent.name} (${agent.class})`;
  const inSeat = ({ agents }: Manifest, seat: string) => label(agents.seats[seat] ?? agents.default);
  for (const seat of ["", ...Object.keys(current.agents.seats)]) {
    const was = inSeat(before, seat);
    const is = inSeat(current, seat);
    if (was !== is)
      throw new InputError(
        `${dir} was played by ${was}${seat && ` in the seat ${seat}`}, not ${is}. A run keeps its agents.`,
      );
  }
  const changed = before.plan.recipes?.find(({ digest }, at) => current.plan.recipes?.[at]?.digest !== digest);
  if (changed) throw new InputError(`${dir} cannot be played on: the recipe ${changed.given} has changed.`);

  const { created, versions, viability, served, warnings, underTest, unattacked, abandoned } = before;
  const { files, defences, recipes, lineups } = before.plan;
  return {
    ...current,
    agents: { ...current.agents, label: before.agents.label },
    created,
    versions,
    viability,
    served,
    warnings,
    underTest,
    unattacked,
    abandoned,
    gate: before.gate ?? before.stopEarly,
    plan: { ...current.plan, files, defences, recipes, lineups },
  };
}
