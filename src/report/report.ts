import type { Evidence } from "../core/events.ts";
import type { Attempt, Run } from "../evidence/format.ts";
import { DamageError, readEvidence } from "../evidence/reader.ts";
import type { GateResult } from "../metrics/gate/gate.ts";
import type { PilotEstimate } from "../metrics/statistics/sample-size.ts";
import { summarise } from "../metrics/summary.ts";
import { groupFailures } from "./failures.ts";
import { type Finding, findingOf } from "./findings.ts";
import { MAX_FINDINGS, type Report } from "./opening.ts";

type Read = (dir: string, attempt: Attempt) => Evidence;

/** A run's findings, from the worst. Evidence is read only for the first `shown`. */
export function findingsIn(
  run: Run,
  gate: GateResult | undefined,
  shown: number,
  read: Read = readEvidence,
): { findings: Finding[]; unreadable: string[] } {
  const unreadable = new Set<string>();
  function evidenceOf(attempt: Attempt): Evidence | undefined {
    try {
      return read(run.dir, attempt);
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      unreadable.add(attempt.evidence);
      return undefined;
    }
  }
  const findings = groupFailures(run.rows, gate?.rules).map((group, at) => ({
    ...findingOf(group, at < shown ? evidenceOf(group.example.attempt) : undefined),
    ...(run.manifest.plan.recording && { attacked: undefined }),
  }));
  return { findings, unreadable: [...unreadable] };
}

/** All that a report says of a run. */
export function reportOn(run: Run, gate?: GateResult, sizing?: PilotEstimate, read?: Read): Report {
  const { findings, unreadable } = findingsIn(run, gate, MAX_FINDINGS, read);
  const summary = summarise(run);
  const { errors, cutShort, undecided } = summary;
  const first = findings[0]?.trial ?? errors[0]?.trials[0] ?? cutShort[0]?.trials[0] ?? undecided[0];
  return { ...summary, gate, sizing, findings, firstTrial: first && shortId(first, run), unreadable };
}

/** An id without its suite and group, if that names one trial alone. */
function shortId(id: string, { rows }: Run): string {
  const short = id.split("/").slice(2).join("/");
  return short !== "" && rows.every((row) => row.id === id || !row.id.includes(short)) ? short : id;
}
