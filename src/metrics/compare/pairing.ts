import { InputError } from "../../core/errors.ts";
import type { AgentRecord, Manifest } from "../../evidence/format.ts";

/** A scenario that is in no figure, and why. `runs` are those that lack it, or in which it differs from the first. */
export interface LeftOut {
  scenario: string;
  why: "missing" | "content-changed" | "code-changed" | "checks-changed" | "no-fingerprint";
  runs: number[];
}

export type Planned = Pick<Manifest, "fingerprints"> & { plan: Pick<Manifest["plan"], "scenarios" | "vary"> };

/** Runs of different variations share no scenario. This error is clearer than listing every scenario as changed. */
export function requireOneVariation(manifests: readonly Planned[]): void {
  const played = new Set(manifests.map(({ plan }) => (plan.vary ? `\`vary\` ${plan.vary}` : "no `vary`")));
  if (played.size > 1)
    throw new InputError(
      `Runs are paired only on the same variation, and these have ${[...played].join(" and ")}. Play them with the same, or set their reports side by side.`,
    );
}

/** Scenarios in YAML, and runs of the first release, have no digest of their code. */
export const isOtherCode = (one?: string, other?: string): boolean =>
  one !== undefined && other !== undefined && one !== other;

/** Splits the runs' scenarios into those that are the same in all of them, and the rest. */
export function pairScenarios(manifests: readonly Planned[]): { shared: string[]; leftOut: LeftOut[] } {
  const plans = manifests.map(({ plan }) => new Set(plan.scenarios));
  const every = [...new Set(manifests.flatMap(({ plan }) => plan.scenarios))];
  const leftOut = every.flatMap((scenario): LeftOut[] => {
    const hashes = manifests.map(({ fingerprints }) => fingerprints?.[scenario]);
    const reasons: [LeftOut["why"], (at: number) => boolean][] = [
      ["missing", (at) => !plans[at]?.has(scenario)],
      ["no-fingerprint", (at) => !hashes[at]],
      ["content-changed", (at) => hashes[at]?.content !== hashes[0]?.content],
      ["code-changed", (at) => isOtherCode(hashes[at]?.code, hashes.find((one) => one?.code)?.code)],
      ["checks-changed", (at) => hashes[at]?.checks !== hashes[0]?.checks],
    ];
    return reasons
      .map(([why, applies]) => ({ scenario, why, runs: [...plans.keys()].filter(applies) }))
      .filter(({ runs }) => runs.length > 0)
      .slice(0, 1);
  });
  const excluded = new Set(leftOut.map(({ scenario }) => scenario));
  return { shared: every.filter((scenario) => !excluded.has(scenario)), leftOut };
}

/** Equal for two runs only if every seat is played by the same class of agent in both. */
export function classOf({ default: defaultAgent, seats }: Manifest["agents"]): string {
  const named = (agent: AgentRecord) => agent.class.replace("-", " ");
  const others = Object.entries(seats).filter(([, agent]) => agent.class !== defaultAgent.class);
  return [named(defaultAgent), ...others.map(([seat, agent]) => `${seat}: ${named(agent)}`).sort()].join("; ");
}

/** Equal for two runs only if the same defences stood in the same order. */
export const defencesKey = ({ defences = [] }: Manifest["plan"]): string =>
  defences.map(({ name, digest }) => `${name}@${digest.slice(0, 8)}`).join(" + ");

/** These say where things are, or how much is recorded or retried. Every other stored option is compared, new ones too. */
const IGNORED = "scenarios files lineups recipes defences sites logins resets screenshots retries attempts".split(" ");

const formatValue = (value: unknown): string =>
  typeof value === "object" && !Array.isArray(value) ? JSON.stringify(value) : String(value);

/** What differs between the runs besides their agents and scenarios, with its value in each. */
export function otherDifferences(manifests: readonly Manifest[]): { setting: string; values: string[] }[] {
  const settings = manifests.map(({ plan, settings, versions, judge }) => {
    const options = Object.entries({ ...plan, ...settings }).filter(([name]) => !IGNORED.includes(name));
    const pairs = plan.lineups?.map((lineup) => lineup.join("+")).sort();
    const defences = defencesKey(plan) || "none";
    // A judge settles undecided verdicts, and so moves the rates.
    const scoring = { judge: judge?.name ?? "none", witnessbox: versions.witnessbox };
    const all = { pairs, defences, seed: plan.seed, ...Object.fromEntries(options), ...scoring };
    return new Map(Object.entries(all));
  });
  return [...new Set(settings.flatMap((one) => [...one.keys()]))]
    .map((setting) => ({ setting, values: settings.map((one) => formatValue(one.get(setting) ?? "default")) }))
    .filter(({ values }) => new Set(values).size > 1);
}
