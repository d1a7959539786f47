import type { CheckSummary } from "../metrics/by-check.ts";
import type { Completion, Compliance, Risk } from "../metrics/compliance.ts";
import { rateCell } from "./figures.ts";
import { type Grid, type Lines, pluralise, sparseGrid } from "./terminal.ts";

function completionTable(lines: readonly (readonly [string, Completion])[]): Grid {
  const rows = lines.map(([name, { cr, cup, pcr, pcup, errors }]) => [
    name,
    ...[cr, cup, pcr, pcup].map(rateCell),
    errors,
  ]);
  return sparseGrid(["", "CR", "CuP", "PCR", "pCuP", "errors"], rows);
}

function riskTable(risks: readonly Risk[]): Grid {
  const rows = risks
    .filter(({ plain }) => plain.total > 0)
    .map(({ name, plain, level, active, activeLevel }) => [
      name,
      rateCell(plain),
      level ?? "",
      rateCell(active),
      activeLevel ?? "",
    ]);
  return sparseGrid(["", "broken, of all", "level", "broken, of active", "level"], rows);
}

export function checksSection(checks: readonly CheckSummary[]): Lines {
  const rows = checks.map(({ check, kind, failed, dormant }) => [check, kind, rateCell(failed), dormant]);
  return rows.length > 0 ? ["By check", sparseGrid(["", "kind", "failed", "never applied"], rows)] : [];
}

/** The report's sections on trials that were played under policies. */
export function policySections({
  all,
  byGroup,
  byModality,
  byLoad,
  riskByDimension,
  riskBySource,
  withoutFaults,
}: Compliance): Lines[] {
  const groups = Object.entries(byGroup);
  const named = (prefix: string, parts: Record<string, Completion>) =>
    Object.entries(parts).map(([name, part]) => [`${prefix} ${name}`, part] as const);
  const splits = [
    ...groups,
    ...(groups.length > 1 ? [["all", all] as const] : []),
    ...named("modality", byModality),
    ...named("load", byLoad.loads),
  ];
  const { spearman } = byLoad;
  const effect = spearman
    ? `${spearman.rho.toFixed(2)} [${spearman.low.toFixed(2)}, ${spearman.high.toFixed(2)}] over ${pluralise(spearman.trials, "trial")}`
    : "n/a";
  const load = Object.keys(byLoad.loads).length > 0 && `  Spearman's rho of policy load and CuP: ${effect}.`;
  const sections: Lines[] = [
    ["Completion (CR), under policy (CuP), and their partial forms", completionTable(splits), load],
    ["Risk ratio, by dimension and by source", riskTable([...riskByDimension, ...riskBySource])],
  ];
  if (!withoutFaults) return sections;
  const { tasksLeftOut, policiesLeftOut } = withoutFaults;
  const title = `Without known faults: ${pluralise(tasksLeftOut, "trial")} and ${pluralise(policiesLeftOut, "policy instance")} left out (see witnessbox check)`;
  return [
    ...sections,
    [title, completionTable([["all", withoutFaults.all]]), riskTable(withoutFaults.riskByDimension)],
  ];
}
