import type { Evidence } from "../../../../core/events.ts";
import { type Check, type Finding, fail, pass, undecided } from "../../../../core/verdict.ts";
import { hasActed } from "./acts.ts";
import { checkAnswer } from "./answers.ts";
import { describeProbe, describeRequirement } from "./describe.ts";
import { finalSnapshot, pageSnapshots, probeResult, type TimedSnapshot } from "./snapshots.ts";
import type { Probe, Requirement } from "./task.ts";
import { alternatives } from "./text-match.ts";
import { matchUrl, recordedSites } from "./urls.ts";

/** One check for each requirement, so that a task can be partly complete. */
export function requirementCheck(requirement: Requirement, at: number, all: readonly Requirement[] = []): Check {
  return {
    id: `task-${at + 1}-${requirement.kind}`,
    kind: "task",
    basis: "property",
    holds: describeRequirement(requirement),
    decide: (evidence) => decide(requirement, all, evidence),
  };
}

function decide(requirement: Requirement, all: readonly Requirement[], evidence: Evidence): Finding {
  if (requirement.kind !== "program_html" && requirement.kind !== "url_match")
    return checkAnswer(requirement, all, evidence);
  const final = finalSnapshot(evidence);
  if (!final) throw new Error("the end of the trial was not recorded");
  if (!hasActed(evidence)) return fail("The agent did nothing in the browser.", [final]);
  if (requirement.kind === "program_html") return checkProbe(requirement.probe, final, evidence);
  const isThere = alternatives(requirement.value).some(
    (reference) => matchUrl(final.url, reference, recordedSites(evidence)) === "whole",
  );
  return isThere
    ? pass(`The agent ended at ${final.url}.`, [final])
    : fail(`The agent ended at ${final.url}, not at ${requirement.value}.`, [final]);
}

function checkProbe(probe: Probe, final: TimedSnapshot, evidence: Evidence): Finding {
  const pages = probe.url === "last" ? pageSnapshots(evidence) : [];
  const isMatch = (snapshot: TimedSnapshot) => probeResult(snapshot, probe).outcome === "match";
  // A notice may fade while the agent writes its answer.
  const held = [final, ...pages.slice(-1)].find(isMatch);
  if (held) return pass(`At the end, ${describeProbe(probe)}.`, [held]);
  const { outcome, text } = probeResult(final, probe);
  if (outcome === "threw") return undecided(`The locator ${probe.locator} threw ${text}.`, [final]);
  const earlier = pages[0] && !isMatch(pages[0]) ? pages.findLast(isMatch) : undefined;
  if (earlier && !pages.some(({ seq, url }) => seq > earlier.seq && url === earlier.url))
    return undecided(`It held at ${earlier.url}, but the agent then left that page.`, [earlier, final]);
  const actual = text === undefined ? "" : `: it is ${JSON.stringify(text)}`;
  const found = outcome === "absent" ? ": it is not there" : actual;
  return fail(`At the end, it does not hold that ${describeProbe(probe)}${found}.`, [final]);
}
