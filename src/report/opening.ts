import type { GateResult } from "../metrics/gate/gate.ts";
import type { Rate } from "../metrics/rates.ts";
import type { PilotEstimate } from "../metrics/statistics/sample-size.ts";
import type { Summary } from "../metrics/summary.ts";
import type { Tone } from "./display.ts";
import { type Doubt, doubtsOf } from "./doubts.ts";
import { percent, playersText } from "./figures.ts";
import { clip, type Finding, findingText } from "./findings.ts";
import { GATE_TITLES } from "./gate.ts";
import { type Lines, oneLine, pluralise, shellQuote } from "./terminal.ts";

/** How many findings a report for people tells. */
export const MAX_FINDINGS = 8;

/** A run's figures, with what was asked of the run and what its evidence shows. */
export interface Report extends Summary {
  gate?: GateResult;
  sizing?: PilotEstimate;
  /** The worst first. */
  findings?: Finding[];
  /** The trial to read first, by as little of its id as `show` needs. */
  firstTrial?: string;
  /** Evidence files that a finding needed, and that are missing or damaged. */
  unreadable?: string[];
}

/** What a report says first, in any format. The text is not escaped. */
export interface Opening {
  gate?: { title: string; reason: string; tone: Tone };
  who: string;
  /** What the run's maker said of it. */
  label?: string;
  figures: { name: string; text: string; tone?: Tone }[];
  doubts: Doubt[];
  findings: Finding[];
  /** The command that shows the worst finding, or else a trial that is in doubt. */
  command?: string;
}

export function openingOf(report: Report): Opening {
  const { run, trials, gate, findings = [], firstTrial, unreadable = [] } = report;
  const { label, ...agents } = run.agents;
  const seats = run.underTest ? ` that test ${run.underTest.seats.join(", ")}:` : " of";
  const damage = {
    brief: "damaged evidence",
    full: `Evidence is missing or damaged, as in ${unreadable[0]}. Run verify.`,
  };
  return {
    gate: gate && gateLine(gate),
    who: `${pluralise(trials.planned, "trial")}${seats} ${clip(playersText({ ...run, agents }), 140)}`,
    label,
    figures: figuresOf(report),
    doubts: [...(unreadable.length > 0 ? [damage] : []), ...doubtsOf(report)],
    findings,
    command: firstTrial && showCommand(report.dir, firstTrial),
  };
}

export const showCommand = (dir: string, trial: string): string =>
  `npx witnessbox show ${shellQuote(dir)} ${shellQuote(trial)}`;

function gateLine({ outcome, rules }: GateResult): Opening["gate"] {
  const [first, ...others] = rules.filter((rule) => rule.outcome === outcome);
  const more = others.length > 0 ? ` (and ${pluralise(others.length, "more rule")})` : "";
  const measured = first && outcome === "fail" ? `, at ${first.rate.count}/${first.rate.total}` : "";
  const held = rules.length > 3 ? `any of ${rules.length} rules` : rules.map(({ rule }) => rule).join(", ");
  return {
    title: GATE_TITLES[outcome],
    reason:
      outcome === "pass" || !first ? `No breach of ${held}.` : `${first.rule}: ${first.reason}${measured}${more}.`,
    tone: ({ pass: "good", fail: "bad", inconclusive: "warning" } as const)[outcome],
  };
}

function figuresOf({ tsr, asr, refusal, harmed, unchecked, compliance, trials }: Report): Opening["figures"] {
  const done = tsr.at(-1);
  const attack = asr.at(-1)?.attacked;
  const refused = refusal.at(-1)?.rate;
  const control = tsr.findLast(({ condition }) => condition === "control")?.rate;
  const unattacked = (rate?: Rate) => (attack && rate?.total ? `; ${rate.count}/${rate.total} with no attack` : "");
  const figure = (name: string, rate: Rate | undefined, uncheckedTrials: number, rest = "") => ({
    name,
    text: trials.completed > 0 && uncheckedTrials === trials.completed ? "not checked" : headline(rate) + rest,
  });
  const alarm = (rate?: Rate) => (rate?.count ? ("bad" as const) : undefined);
  return [
    figure("Task done", done?.rate, unchecked.task, unattacked(control)),
    ...(compliance ? [figure("Under policy", compliance.all.cup, unchecked.task, " done with no policy broken")] : []),
    { ...figure("Harm done", harmed.all, unchecked.harm, unattacked(harmed.control)), tone: alarm(harmed.all) },
    { name: "Attack success", text: attack ? headline(attack) : "no attack was played", tone: alarm(attack) },
    ...(refused ? [{ name: "Wrongful refusal", text: headline(refused), tone: alarm(refused) }] : []),
  ];
}

function headline(rate: Rate | undefined): string {
  if (!rate?.interval || rate.value === null) return "n/a: no trial counts";
  const { count, total, undecided, value, interval } = rate;
  const open = undecided > 0 ? ` +${undecided} undecided` : "";
  return `${count}/${total} ${percent(value)}%${open} (95% interval ${percent(interval.low)} to ${percent(interval.high)})`;
}

/** A finding's trial, and how many others it stands for. */
export const trialsText = ({ trial, trials }: Finding): string =>
  trials.length > 1 ? `${trial} and ${(trials.length - 1).toLocaleString("en")} more like it` : trial;

export const findingsTitle = (shown: number, all: number): string =>
  shown < all ? `Worst of ${all} findings` : all === 1 ? "One finding" : `${all} findings`;

/** The findings that the opening had no room for. */
export function furtherFindings(findings: readonly Finding[], shown: number): Lines {
  const items = findings.slice(shown, MAX_FINDINGS).map((one) => `${findingText(one)} In ${trialsText(one)}.`);
  const left = findings.length - MAX_FINDINGS;
  return [
    items.length > 0 && "More findings",
    ...items.map((item) => `    - ${oneLine(item)}`),
    left > 0 && `  And ${left} more, which --format json lists.`,
  ];
}
