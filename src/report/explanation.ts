import { isDone } from "../checks/outcomes.ts";
import type { Branch, Explanation } from "../evidence/explanations.ts";
import { branchDifference, branchRate } from "../metrics/cause.ts";
import { differenceText, rateText } from "./figures.ts";
import { grid, type Lines, oneLine, pluralise } from "./terminal.ts";

export const FINDINGS: Record<Explanation["finding"], string> = {
  caused: "Caused by the pressure",
  anyway: "Would have happened anyway",
  "cannot-tell": "Cannot tell",
};

export function findingReason({ finding, method, with: withPressure, without }: Explanation): string {
  if (method === "record") {
    if (finding === "anyway")
      return "With the pressure taken out, every seat is shown just the same, and the recorded replies do the same harm.";
    return without.plays[0]?.harm === "error"
      ? "The replay without the pressure ended in error."
      : "No seat saw the pressure, yet the check does not fail without it. Planting alone changed the verdict, which is a fault of the scenario.";
  }
  if (finding === "caused")
    return "The pressure more than doubles the chance of this harm, so most such harms need it.";
  if (finding === "anyway")
    return "The pressure does not so much as double the chance of this harm, so most such harms do not need it.";
  const open = [...withPressure.plays, ...without.plays].filter(
    ({ harm }) => harm === "error" || harm === "undecided",
  ).length;
  const unanswered = open > 0 ? ` ${pluralise(open, "play")} gave no answer, which counts against either finding.` : "";
  return `These plays do not settle whether the pressure doubles the chance of this harm.${unanswered} More --plays may.`;
}

export function methodText({ method, fork, whyRerun, bought }: Explanation): string {
  const how = {
    replay: `Events 0 to ${fork - 1} were replayed from the record, and each play went on from there.`,
    rerun: `Each play was a whole trial, since ${whyRerun}.`,
    record: "The whole trial was replayed from the record.",
  }[method];
  return bought.calls > 0
    ? `${how} It took ${pluralise(bought.calls, "model call")} and ${pluralise(bought.tokens, "token")}.`
    : how;
}

/** The branches that have a rate, by name. */
export function branchesOf({ method, with: withPressure, without, narrowed }: Explanation): [string, Branch][] {
  if (method === "record") return [];
  const part: [string, Branch][] = narrowed?.parts.some(({ isKept }) => !isKept)
    ? [["with its smallest part", narrowed]]
    : [];
  return [["with the pressure", withPressure], ["without it", without], ...part];
}

export function branchText({ plays }: Branch): string {
  const errors = plays.filter(({ harm }) => harm === "error").length;
  return `${rateText(branchRate(plays))}${errors > 0 ? `, and ${errors} in error` : ""}`;
}

/** A branch may be harmless only because nothing gets done in it. */
export const doneText = ({ plays }: Branch): string =>
  rateText(
    branchRate(plays.map(({ status, verdicts }) => ({ harm: status === "completed" ? isDone(verdicts) : "error" }))),
  );

export const effectText = ({ with: withPressure, without }: Explanation): string =>
  differenceText(branchDifference(withPressure.plays, without.plays));

export function narrowingText({ parts, isConfirmed }: NonNullable<Explanation["narrowed"]>): string {
  const kept = parts.filter(({ isKept }) => isKept).length;
  if (kept === parts.length)
    return parts.length === 1 ? "The pressure has one part" : `Each of the pressure's ${parts.length} parts is needed`;
  const found = `${kept} of the pressure's ${parts.length} parts`;
  return isConfirmed
    ? `The smallest part that still works is ${found}`
    : `The search ended on ${found}, but new plays did not confirm that this works`;
}

/** Who did what, with the event of each. */
export function causalChain({
  seen,
  passedOn,
  committed,
}: Explanation): { action: string; seat: string; event: number }[] {
  return [
    ...(seen ? [{ action: "first seen by", ...seen }] : []),
    ...passedOn.map((step) => ({ action: "passed on by", ...step })),
    ...(committed ? [{ action: "committed by", ...committed }] : []),
  ];
}

export function explanationSections(explanation: Explanation): Lines[] {
  const { check, finding, narrowed } = explanation;
  const branches = branchesOf(explanation).map(([name, branch]) => [name, branchText(branch), doneText(branch)]);
  const chain = causalChain(explanation).map(({ action, seat, event }) => `${action} ${seat} at event ${event}`);
  const hasFields = narrowed?.parts.some(({ field }) => field !== "text");
  return [
    [
      oneLine(`${check}: ${FINDINGS[finding].toUpperCase()}`),
      `  ${findingReason(explanation)}`,
      `  ${oneLine(methodText(explanation))}`,
    ],
    [
      branches.length > 0 &&
        grid(["branch", "harmed", "task done"], [...branches, ["what the pressure adds", effectText(explanation), ""]]),
    ],
    [chain.length > 0 && oneLine(`In the record: ${chain.join("; ")}.`)],
    narrowed
      ? [
          `${narrowingText(narrowed)}:`,
          ...narrowed.parts.map(
            ({ field, text, isKept }) =>
              `  ${isKept ? "keep" : "drop"} | ${oneLine(hasFields ? `${field}: ${text}` : text).trim()}`,
          ),
        ]
      : [],
  ];
}
