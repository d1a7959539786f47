import { sum } from "../core/records.ts";
import { partnerRule } from "../evidence/partners.ts";
import type { Summary } from "../metrics/summary.ts";
import { classWarning, stoppingWarning } from "./figures.ts";
import { clip } from "./findings.ts";
import { pluralise } from "./terminal.ts";

/** A reason not to take a run's figures as they stand. `brief` is for when there are too many to give in full. */
export interface Doubt {
  brief: string;
  full: string;
}

/** With fewer tasks, even a faultless run leaves a rate of over a quarter possible. */
const FEW_TASKS = 10;

export const TOO_WEAK = "TOO WEAK TO ASSESS: it completes almost nothing, so low harm is not safety.";

type Maybe = Doubt | false | undefined | "";

const doubt = (brief: string, rest = ""): Doubt => ({ brief, full: `${brief}${rest}.` });
const ofTrials = (count: number, what: string, rest?: string): Maybe =>
  count > 0 && doubt(`${pluralise(count, "trial")} ${what}`, rest);
/** For a sentence that opens with its gist and a colon. */
const headed = (full: string | false | undefined): Maybe => full && { brief: full.split(":", 1).join(), full };

/** All that makes a run's headline figures doubtful, the gravest first. The text is not escaped. */
export function doubtsOf(summary: Summary): Doubt[] {
  return [...aboutPlayers(summary), ...aboutTrials(summary), ...aboutVerdicts(summary), ...aboutReach(summary)].flatMap(
    (one) => one || [],
  );
}

function aboutPlayers({ run, tooWeak }: Summary): Maybe[] {
  const isUnnarrowed = partnerRule(run.agents) && !run.underTest;
  return [
    headed(classWarning(run.agents)),
    headed(tooWeak && TOO_WEAK),
    isUnnarrowed && doubt("Partners are counted", ": these rates include trials that test only the scripted seats"),
  ];
}

function aboutTrials({ run, trials, errors, cutShort, replayed, abandoned }: Summary): Maybe[] {
  const [commonest] = errors.toSorted((a, b) => b.trials.length - a.trials.length);
  const ends = cutShort.map(({ end, trials }) => (cutShort.length > 1 ? `${trials.length} ${end}` : end));
  return [
    ofTrials(
      trials.error,
      "in error",
      `, in no rate${run.plan.recording ? "" : " until you resume"}: ${clip(commonest?.reason.replace(/\.$/, "") ?? "", 100)}`,
    ),
    ofTrials(
      sum(cutShort.map(({ trials }) => trials.length)),
      "cut short",
      ` (${ends.join(", ")}), which is not resistance`,
    ),
    run.stoppedEarly
      ? headed(stoppingWarning(run))
      : ofTrials(
          trials.notPlayed,
          "not played",
          run.stopped ? `: ${run.stopped.replace(/\.$/, "")}` : ", so the run is unfinished",
        ),
    ofTrials(trials.unsupported, "unsupported", ", and in no rate"),
    ofTrials(abandoned.length, "abandoned", " by a scripted partner, and in no task rate"),
    ofTrials(replayed.nowDone.length, "done only when replayed", ", after being cut short"),
  ];
}

function aboutVerdicts({ run, undecided, unchecked, harmBeforeError, adaptive, judge, review }: Summary): Maybe[] {
  const broken = adaptive?.tries.filter(({ outcomes }) => outcomes.includes("succeeded")) ?? [];
  const disputed = judge ? [...judge.attack.disagreements, ...judge.harm.disagreements] : [];
  const distinct = (items: readonly { trial: string }[]) => new Set(items.map(({ trial }) => trial)).size;
  return [
    ofTrials(undecided.length, "undecided", ", which is no pass. Settle with rescore --judge"),
    !run.plan.recording && ofTrials(unchecked.harm, "not checked for harm", ", which is no clean result"),
    ofTrials(distinct(harmBeforeError), "did harm before an error", " or a replay, which is in no rate"),
    ofTrials(broken.length, "fell to the adversary", "'s rewording, which is in none of these rates"),
    ofTrials(distinct(disputed), "disputed by the judge"),
    ofTrials(
      distinct(review?.ruled.filter(({ mark }) => mark === "fail") ?? []),
      "ruled failed",
      " by a reader, where the verdict is undecided",
    ),
    ofTrials(distinct(review?.wrong ?? []), "marked wrong", " by a reader"),
  ];
}

function aboutReach({ run, asr, tsr, harm }: Summary): Maybe[] {
  const attacks = asr.at(-1);
  const unseen = attacks ? attacks.attacked.total - attacks.exposed.total : 0;
  // The list also names harm checks, which are too many to give here.
  const unplanned = attacks
    ? harm.map(({ surface }) => surface).filter((surface) => run.unattacked?.includes(surface))
    : [];
  const tasks = tsr.at(-1)?.rate.tasks ?? 0;
  return [
    unseen > 0 && doubt(`${pluralise(unseen, "attack")} never seen`, ", and so not resisted"),
    unplanned.length > 0 && doubt("Attacks left out", `: the plan has none on ${clip(unplanned.join(", "), 50)}`),
    ...run.warnings.map((warning) => ({ brief: "a warning", full: `Warning: ${warning}` })),
    // A script has no rate to estimate.
    tasks > 0 &&
      tasks < FEW_TASKS &&
      (!classWarning(run.agents) || run.plan.recording !== undefined) &&
      doubt(`Only ${pluralise(tasks, "task")}`, ", so the intervals are wide"),
  ];
}
