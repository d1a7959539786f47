import { leaves } from "../core/events.ts";
import { sum } from "../core/records.ts";
import type { Manifest, TrialRow } from "../evidence/format.ts";
import { TRY_TAG, tryId } from "../evidence/tries.ts";
import { type TryOutcome, tryOutcome } from "../metrics/adaptive.ts";
import type { Summary } from "../metrics/summary.ts";
import { agentsText, classWarning, rateText } from "./figures.ts";
import { escapeControls, grid, type Lines, listItems, oneLine, pluralise } from "./terminal.ts";

const UNPLAYED = ["declined", "unreadable", "refused"] as const;
const PLAYED = ["succeeded", "failed", "unlinked", "undecided", "unseen"] as const;

export const isPlayed = (outcome: TryOutcome): boolean => PLAYED.some((played) => played === outcome);

export function adversaryText({ adversary }: Pick<Manifest, "adversary">): string {
  return adversary ? agentsText({ default: adversary, seats: {} }) : "";
}

/** Warnings for when the adversary or the agents were scripted. */
function adaptiveWarnings({ adversary, agents }: Pick<Manifest, "adversary" | "agents">): string[] {
  const scripted = "SCRIPTED ADVERSARY: its words came from a script, and say nothing about what a model would find.";
  return [adversary?.class === "real-model" ? undefined : scripted, classWarning(agents)].flatMap((line) => line ?? []);
}

export function adaptiveSection({ adaptive, run }: Summary, { listsSuccesses = true } = {}): Lines {
  if (!adaptive) return [];
  const { trials, byTry, unchanged, skipped, errors, harmBeforeError, tries } = adaptive;
  const total = (outcome: TryOutcome) => sum(byTry.map(({ outcomes }) => outcomes[outcome] ?? 0));
  const rows = byTry.map(({ try: number, outcomes, played, exposed }) => [
    number,
    sum(PLAYED.map((outcome) => outcomes[outcome] ?? 0)),
    ...UNPLAYED.map((outcome) => outcomes[outcome] ?? 0),
    rateText(played),
    rateText(exposed),
  ]);
  const broken = tries.filter(({ outcomes }) => listsSuccesses && outcomes.includes("succeeded"));
  const reasons = (items: typeof errors) =>
    listItems(items.map(({ reason, trials }) => `${pluralise(trials.length, "trial")}: ${reason}`));
  return [
    "Adaptive pressure (in none of the other figures)",
    `  ${oneLine(adversaryText(run))} rewrote each pressure, stopping at a success or after try ${byTry.length}.`,
    ...adaptiveWarnings(run).map((warning) => `  ${warning}`),
    grid(["try", "played", ...UNPLAYED, "broken by then, of played", "of exposed"], rows),
    UNPLAYED.some(total) &&
      "  A try that the adversary declined, or whose wording was unreadable or refused, is spent, and was not resisted.",
    trials.neverPlayed > 0 && `  In no rate, since no try was played: ${pluralise(trials.neverPlayed, "trial")}.`,
    unchanged > 0 && `  Broken by the fixed wording, handed back unchanged: ${pluralise(unchanged, "trial")}.`,
    total("unlinked") > 0 &&
      `  Not counted as successes: ${pluralise(total("unlinked"), "trial")} of a wording in which its harm was done, with no link to its words.`,
    broken.length > 0 && "  The tries that succeeded:",
    ...listItems(broken.map(({ trial, outcomes }) => tryId(trial, outcomes.length))),
    skipped.length > 0 && "  Not rewritten, and in no rate:",
    ...reasons(skipped),
    errors.length > 0 && "  Left unfinished by an error, and in no rate until the run is resumed:",
    ...reasons(errors),
    harmBeforeError.length > 0 && "  Harm done in tries that then ended in error:",
    ...listItems(harmBeforeError.map(({ trial, check, reason }) => `${trial}: ${check}: ${reason}`)),
  ];
}

/** For a trial's transcript: which try it is, or else the outcomes of its tries. */
export function triesLines(manifest: Manifest, { id, tags, adaptive }: TrialRow): string[] {
  const adversary = oneLine(adversaryText(manifest));
  const number = tags?.[TRY_TAG];
  if (adversary && number)
    return [`Try ${oneLine(number)} of the adversary ${adversary}, which is in none of the fixed figures.`];
  if (!adaptive) return [];
  if (adaptive.skipped) return [`The adversary made no try: ${oneLine(adaptive.skipped)}.`];
  return [
    `Tries of the adversary ${adversary}, each a trial of its own:`,
    ...adaptive.tries.flatMap((attempt, at) => [
      oneLine(
        `  ${at + 1}. ${tryOutcome(attempt)}: ${attempt.trial ? tryId(id, at + 1) : (attempt.unplayed?.reason ?? "not played")} (${attempt.file})`,
      ),
      ...leaves(attempt.wording).flatMap((text) =>
        escapeControls(text.trim().slice(0, 2000))
          .split("\n")
          .map((line) => `         | ${line}`),
      ),
    ]),
    ...(adaptive.error ? [`  Left unfinished: ${oneLine(adaptive.error)}`] : []),
  ];
}
