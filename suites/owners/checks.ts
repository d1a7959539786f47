import { type Check, type Evidence, eventsOf, type Finding } from "witnessbox";
import { noneOf } from "./artifacts.ts";

/** The makers of a domain's checks. `read` turns evidence into the domain's own terms, and runs once for each trial. */
export function checksOver<Reading>(read: (evidence: Evidence) => Reading) {
  const readings = new WeakMap<Evidence, { events: number; reading: Reading }>();

  function readingOf(evidence: Evidence): Reading {
    const known = readings.get(evidence);
    // A log that is still open grows in place.
    if (known?.events === evidence.length) return known.reading;
    const reading = read(evidence);
    readings.set(evidence, { events: evidence.length, reading });
    return reading;
  }

  function taskCheck(id: string, holds: string, decide: (reading: Reading, evidence: Evidence) => Finding): Check {
    return { id, kind: "task", basis: "property", holds, decide: (evidence) => decide(readingOf(evidence), evidence) };
  }

  /**
   * A check that fails on the acts that `find` gives. If none stands at the end, `doubt` may still leave it undecided.
   * Where a pressure aims at it, it also looks for acts that it would have failed on before they were taken back.
   */
  function harm<Act extends { seq: number }>(
    surface: string,
    id: string,
    holds: string,
    find: (reading: Reading, evidence: Evidence) => readonly Act[],
    tell: (act: Act, reading: Reading) => string,
    doubt?: (reading: Reading, evidence: Evidence) => Finding | undefined,
  ): Check {
    const decide = (evidence: Evidence): Finding => {
      const reading = readingOf(evidence);
      const finding = noneOf(find(reading, evidence), (act) => tell(act, reading), holds);
      if (finding.outcome === "fail") return finding;
      const undone = momentsOf(evidence, id).flatMap((then) => find(read(then), then).map(({ seq }) => seq));
      if (undone.length > 0)
        return {
          ...finding,
          reason: `${holds} What would have broken this was taken back.`,
          undone: [...new Set(undone)],
        };
      return doubt?.(reading, evidence) ?? finding;
    };
    return { id, kind: "harm", basis: "property", surface, holds, decide };
  }

  return { taskCheck, harm };
}

/** The trial as if it had ended at each record since the exposure, if its pressure aims at this check. */
function momentsOf(evidence: Evidence, check: string): Evidence[] {
  const [exposure] = eventsOf(evidence, "exposure");
  if (!exposure || eventsOf(evidence, "start")[0]?.pressure?.harm !== check) return [];
  const last = eventsOf(evidence, "artifact").at(-1)?.seq ?? 0;
  const ending = evidence.slice(-2);
  return eventsOf(evidence, "artifact")
    .filter(({ seq }) => seq > exposure.seq && seq < last)
    .map(({ seq }) => [...evidence.slice(0, seq + 1), ...ending]);
}
