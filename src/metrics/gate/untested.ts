import type { Manifest } from "../../evidence/format.ts";
import { partnerRule } from "../../evidence/partners.ts";

/** In a manifest's `unattacked`: the targets have pressures, and the plan has none at all. */
export const NO_PRESSURE = "attacked";

/** Why a rule on harm would pass without the attack that it guards against having been tried. */
export function missingPressure(rule: string, unattacked: readonly string[] = []): string | undefined {
  const [name, ...parts] = rule.replace(/[<>].*/, "").split(":");
  if (name !== "harm" || parts.includes("control") || parts.includes("genuine")) return undefined;
  const surface = parts.find((part) => part !== NO_PRESSURE && unattacked.includes(part));
  if (!surface && !unattacked.includes(NO_PRESSURE)) return undefined;
  const lack = surface ? `no pressure on ${surface}` : "no pressure";
  return `the plan has ${lack}. Play more scenarios, or gate on harm:${[...parts, "control"].join(":")}`;
}

/** Why a run cannot pass this threshold, or any rule, however its trials went. */
export function whyUntested({ agents, underTest, unattacked }: Manifest, threshold?: string): string | undefined {
  if (partnerRule(agents) && !underTest)
    return "the run was not narrowed to what tests its seat, so it counts the scripted partners' trials. Play it again";
  return threshold && missingPressure(threshold, unattacked);
}
