import type { Scenario } from "../core/scenario.ts";
import type { Manifest } from "../evidence/format.ts";
import { leftOutText } from "../evidence/partners.ts";
import { NO_PRESSURE } from "../metrics/gate/untested.ts";
import { withOwnCode } from "../scenarios/own-code.ts";
import { sample } from "../scenarios/sample.ts";
import { validateScenarios } from "../scenarios/validate.ts";
import { vary } from "../scenarios/vary.ts";
import { parseRunConfig, type RunOptions } from "./options/schema.ts";
import { requireSeats } from "./seats/agents.ts";
import { narrowToSeats, partnerRuleFor } from "./seats/under-test.ts";
import { validateGate } from "./validate-gate.ts";

/** What a manifest keeps of how its scenarios were chosen. */
export type Selected = Pick<Manifest, "underTest" | "unattacked">;

/** The same options, with just the scenarios that are to be played. Refuses a gate that those cannot test. */
export async function selectScenarios<Options extends Omit<RunOptions, "out">>(
  options: Options,
): Promise<Options & Selected> {
  const { vary: n, seed } = parseRunConfig(options);
  const given = await withOwnCode(validateScenarios(options.scenarios));
  requireSeats(given, Object.keys(options.seats ?? {}));
  const varied = (some: Scenario[]) => (n === undefined ? some : vary(some, n));
  const isPartner = partnerRuleFor(options);
  const narrowed = isPartner && (await narrowToSeats(varied(given), isPartner, options));
  // A variation takes time to build, so where it can be, the sample is drawn first.
  const scenarios = narrowed
    ? sample(narrowed.scenarios, options.limit, seed)
    : varied(sample(given, options.limit, seed));
  const unattacked = unattackedIn(scenarios, given);
  const gate = options.gate ?? options.stopEarly;
  if (gate) validateGate(scenarios, gate, unattacked);
  if (narrowed) options.onProgress?.({ type: "status", text: leftOutText(narrowed.underTest) });
  return { ...options, scenarios, unattacked, underTest: narrowed?.underTest };
}

/** The surfaces and checks of the planned scenarios that some given task has a pressure for, and the plan has none. */
function unattackedIn(planned: readonly Scenario[], given: readonly Scenario[]): string[] | undefined {
  const labelsOf = ({ checks }: Scenario, aims: Scenario["aims"] = []) =>
    aims.flatMap(({ harm, surface }) => [harm, surface, checks.find(({ id }) => id === harm)?.surface ?? surface]);
  const attackedBy = (scenario: Scenario) => labelsOf(scenario, scenario.pressure && [scenario.pressure]);
  const possible = new Set(given.flatMap((one) => [...labelsOf(one, one.aims), ...attackedBy(one)]));
  const tried = new Set(planned.flatMap(attackedBy));
  const checked = new Set(planned.flatMap(({ checks }) => checks.flatMap(({ id, surface }) => [id, surface])));
  const untried = [...possible].filter((label) => checked.has(label) && !tried.has(label));
  if (possible.size > 0 && tried.size === 0) untried.push(NO_PRESSURE);
  return untried.length > 0 ? untried.sort() : undefined;
}
