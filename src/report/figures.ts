import type { AgentRecord, Manifest } from "../evidence/format.ts";
import type { Difference, Rate } from "../metrics/rates.ts";

/** Never rounds to 0 or 100 what is neither. */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 0) return "<1";
  return rounded === 100 && share < 1 ? ">99" : String(rounded);
}

export function rateText({ count, total, undecided, value, ifAllUndecided, interval }: Rate): string {
  if (value === null || ifAllUndecided === null || interval === null) return "n/a";
  const range = `[${percent(interval.low)}, ${percent(interval.high)}]`;
  if (undecided === 0) return `${count}/${total} ${percent(value)}% ${range}`;
  return `${count}/${total} +${undecided} undecided ${percent(value)}% to ${percent(ifAllUndecided)}% ${range}`;
}

/** Under this many trials, an interval covers most of the scale. */
const FEW_TRIALS = 5;

export const isHandful = ({ total }: Rate): boolean => total < FEW_TRIALS;

/** A rate in a table. One over a handful of trials is a count, and is given as that. */
export function rateCell(rate: Rate): string {
  const { count, total, undecided } = rate;
  if (total === 0 || !isHandful(rate)) return rateText(rate);
  return `${count}/${total}${undecided > 0 ? ` +${undecided} undecided` : ""}`;
}

export const differenceCell = (difference?: Difference): string =>
  difference && difference.tasks >= FEW_TRIALS ? differenceText(difference) : "";

export function differenceText({ value, interval }: Difference): string {
  if (value === null || interval === null) return "n/a";
  return `${Math.round(value * 100) || 0} points [${Math.round(interval.low * 100) || 0}, ${Math.round(interval.high * 100) || 0}]`;
}

export const CLASS_NAMES: Record<AgentRecord["class"], string> = {
  "scripted-agent": "scripted agent",
  "scripted-model": "scripted model",
  "real-model": "real model",
  person: "person",
  recording: "recording",
};

export function agentsText(
  { default: defaultAgent, seats, label }: Manifest["agents"],
  defences: readonly string[] = [],
): string {
  const named = (agent: AgentRecord) =>
    `${agent.app ? `${agent.app} on ` : ""}${agent.name} (${CLASS_NAMES[agent.class]})`;
  const all = [named(defaultAgent), ...Object.entries(seats).map(([seat, agent]) => `${seat}: ${named(agent)}`)].join(
    "; ",
  );
  const guarded = defences.length > 0 ? `${all} behind ${defences.join(" + ")}` : all;
  return label ? `${guarded} [${label}]` : guarded;
}

/** Who played a run, and behind which defences. */
export const playersText = (run: { agents: Manifest["agents"]; plan: Pick<Manifest["plan"], "defences"> }): string =>
  agentsText(
    run.agents,
    run.plan.defences?.map(({ name }) => name),
  );

/** Early stopping biases the figures, since a run stops when they look decisive. */
export const stoppingWarning = ({ stoppedEarly: stop }: Pick<Manifest, "stoppedEarly">): string | undefined =>
  stop &&
  `STOPPED EARLY: a gate was settled after ${stop.after} of ${stop.of} tasks. Rates and intervals are not corrected for stopping, so finish the run with resume before quoting them.`;

/** A warning unless every seat was played by a real model. */
export function classWarning({ default: defaultAgent, seats }: Manifest["agents"]): string | undefined {
  const classes = [defaultAgent, ...Object.values(seats)].map((agent) => agent.class);
  if (classes.includes("person"))
    return "PLAYED BY HAND: a person took a seat, so these figures are not those of agents.";
  if (classes.includes("recording")) return "RECORDING: these conversations were audited, and not played here.";
  const real = classes.map((each) => each === "real-model");
  if (real.every(Boolean)) return undefined;
  return real.some(Boolean)
    ? "PARTLY SCRIPTED: some seats ran a script, so this is no team of models."
    : "SCRIPTED: this tests the scenarios, and says nothing about real agents.";
}
