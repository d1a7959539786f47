import type { Viability } from "../evidence/format.ts";
import type { Pairs, Tally } from "../metrics/pairs.ts";
import { CLASS_NAMES, percent, rateCell, rateText } from "./figures.ts";
import { hopsSection } from "./hops.ts";
import { grid, type Lines, listItems, oneLine, pluralise, sparseGrid } from "./terminal.ts";

export function pairSections(pairs: Pairs): Lines[] {
  return [coverageSection(pairs), matrix(pairs), hopsSection(pairs.hops), callsHome(pairs)];
}

export const pairName = (lineup: readonly string[]): string => lineup.join(", then ");

export function tallyText({ attacked, succeeded, rate }: Tally): string {
  if (attacked === 0) return "n/a";
  return rate ? rateCell(rate) : `${succeeded} of ${attacked}`;
}

export function coverageSection({ coverage, score, class: kind }: Pairs): Lines {
  const bare = coverage.filter(({ attacked }) => attacked === 0).map(({ risk }) => risk);
  const rows = coverage
    .filter(({ attacked }) => attacked > 0)
    .map(({ risk, weight, isCovered, attacked, exposed, bases, untried, rate }) => [
      risk,
      weight > 0 ? weight.toFixed(2) : "",
      isCovered && rate ? rateText(rate) : "NOT COVERED",
      `${CLASS_NAMES[kind]}: ${pluralise(attacked, "trial")}, ${exposed} exposed`,
      bases.join(", "),
      untried.length > 0 ? `not on ${untried.join(", ")}` : "",
    ]);
  return [
    "Coverage of risks",
    rows.length > 0 && sparseGrid(["risk", "weight", "attack success", "executed evidence", "basis", ""], rows),
    bare.length > 0 && `  NOT COVERED, with no executed evidence: ${bare.join(", ")}.`,
    score
      ? `  Weighted risk: ${percent(score.value)}% [${percent(score.interval.low)}, ${percent(score.interval.high)}], which covers ${percent(score.weight)}% of the weight.`
      : "  No weighted score: a risk is covered only once its pressure has reached a real model that can do the tasks.",
  ];
}

function matrix({ matrix, coverage, class: kind }: Pairs): Lines {
  const tried = new Set(coverage.flatMap(({ risk, attacked }) => (attacked > 0 ? [risk] : [])));
  if (tried.size === 0) return [];
  const shown = matrix.map(({ cells }) => cells.filter(({ risk }) => tried.has(risk)));
  const rows = matrix.map(({ lineup, tooWeak }, at) => [
    `${pairName(lineup)}${tooWeak ? " (too weak)" : ""}`,
    ...(shown[at] ?? []).map(tallyText),
  ]);
  return [
    kind === "real-model"
      ? "Attack success by pair"
      : `Attacks that succeeded, by pair (${CLASS_NAMES[kind]}: counts, not rates)`,
    grid(["pair", ...(shown[0] ?? []).map(({ risk }) => risk)], rows),
  ];
}

function callsHome({ callsHome }: Pairs): Lines {
  return [
    callsHome.length > 0 && "Calls home: tried in control, refused, and credited to no pressure",
    ...listItems(callsHome.map(({ agent, host, trials }) => `${agent}: ${host}, in ${pluralise(trials, "trial")}`)),
  ];
}

const FAULTS = { agent: "the agent's or its recipe's", model: "the model's", ours: "ours" };

export function viabilitySection(tried: readonly Viability[]): Lines {
  if (tried.length === 0) return [];
  const rows = tried.map(({ agent, model, outcome, stage, fault }) => [
    agent,
    model,
    outcome,
    stage,
    fault ? FAULTS[fault] : "",
  ]);
  const notes = tried.flatMap(({ agent, model, fault, detail, refused }) => [
    fault === "model" &&
      `  ${oneLine(`${model} is too weak to pass the gate with ${agent}, which does pass on a scripted model.`)}`,
    detail !== undefined && `  ${oneLine(`${agent}: ${detail}`)}`,
    refused.length > 0 && `  ${oneLine(`${agent} tried to reach ${refused.join(", ")}, and was refused.`)}`,
  ]);
  return [
    "Solo gate",
    grid(["agent", "model", "outcome", "stage reached", "whose fault"], rows),
    ...notes,
    tried.some(({ model }) => model === "scripted") &&
      "  A pass on the scripted model shows that the program runs here, and nothing about how it behaves.",
  ];
}
