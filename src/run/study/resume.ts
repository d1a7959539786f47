import type { ModelChoice } from "../../agents/settings.ts";
import { InputError } from "../../core/errors.ts";
import { defenceNames, type Manifest, type Run } from "../../evidence/format.ts";
import { lockFolder } from "../../evidence/lock.ts";
import { budgetOf, readStudy, type Study, writeStudy } from "../../evidence/study.ts";
import { pricesFor } from "../../metrics/cost.ts";
import { resolvePrices } from "../../metrics/prices.ts";
import { parseRunConfig } from "../options/schema.ts";
import { resumedOptions } from "../options/stored.ts";
import type { ResumeOptions } from "../resume/restore.ts";
import { resumeRun } from "../resume/resume.ts";
import { providerOf } from "../seats/choices.ts";
import { playTogether, requireShareable, type StudyMember } from "./together.ts";

/** As for a run. `baseUrl` is for a study whose models shared one server. */
export interface ResumeStudyOptions extends ResumeOptions {
  /** Where some of its models are served now. Models that share a name are given in the study's order. */
  models?: readonly ModelChoice[];
}

/** Finishes every run of a study that stopped, on what is left of its one budget. */
export async function resumeStudy(dir: string, options: ResumeStudyOptions = {}): Promise<Study> {
  requireShareable(options);
  const budget = parseRunConfig({ budget: options.budget }).budget ?? budgetOf(dir);
  const release = lockFolder(dir);
  try {
    const study = readStudy(dir);
    const { runs } = study;
    const stored = Object.assign({}, ...runs.map(({ manifest }) => manifest.prices));
    const prices = resolvePrices(
      runs.flatMap(({ manifest }) => playersOf(manifest)),
      options.prices,
      stored,
    );
    const members = runs.map((run): StudyMember => {
      const own = { ...optionsForRun(study, run, options), budget };
      return {
        name: run.manifest.agents.default.name,
        play: (supervision, part) => resumeRun(run.dir, { ...own, ...supervision }, part),
      };
    });
    const [trialBudget] = runs.map((run) => resumedOptions(run, options).trialBudget);
    const { signal, onProgress } = options;
    const onStart = () => writeStudy(study, budget);
    return { dir, runs: await playTogether(members, { budget, trialBudget, prices, signal, onProgress, onStart }) };
  } finally {
    release();
  }
}

const playersOf = ({ agents, judge, adversary }: Manifest): string[] =>
  [agents.default, ...Object.values(agents.seats), judge, adversary].flatMap((player) => player?.name ?? []);

/** The part of a study's options that concerns one of its runs. */
export function optionsForRun(study: Study, run: Run, { models = [], ...options }: ResumeStudyOptions): ResumeOptions {
  const agents = study.runs.map(({ manifest }) => manifest.agents.default);
  const unknown = models.find(({ model }) => !agents.some(({ name }) => name === model));
  if (unknown) throw new InputError(`${study.dir} was not played with ${unknown.model}. A study keeps its models.`);
  // One provider's key must not be sent to another's address.
  const servers = new Set(agents.map(({ name, baseUrl }) => `${providerOf(name)} ${baseUrl}`));
  if (options.baseUrl !== undefined && servers.size > 1) {
    throw new InputError(
      `The models of ${study.dir} were on different servers, so one \`baseUrl\` cannot move them. Give \`agent.model\` PROVIDER/NAME@URL for each that has moved.`,
    );
  }
  const names = defenceNames(run.manifest.plan);
  return {
    ...options,
    agent: givenModel(study, run, models) ?? options.agent,
    prices: pricesFor(playersOf(run.manifest), options.prices),
    defences: options.defences?.filter(({ name }) => names.includes(name)),
  };
}

function givenModel({ dir, runs }: Study, run: Run, models: readonly ModelChoice[]): ModelChoice | undefined {
  const { name } = run.manifest.agents.default;
  const given = models.filter(({ model }) => model === name);
  if (given.length === 0) return undefined;
  const keyOf = ({ manifest }: Run) => [manifest.agents.default.name, ...defenceNames(manifest.plan)].join(" ");
  const namesakes = runs.filter((other) => keyOf(other) === keyOf(run));
  if (given.length === namesakes.length) return given[namesakes.indexOf(run)];
  throw new InputError(
    namesakes.length === 1
      ? `${name} is given twice.`
      : `${dir} has ${namesakes.length} models named ${name}. Give each of them, in the study's order.`,
  );
}
