import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { idle } from "../agents/idle.ts";
import { isDone } from "../checks/outcomes.ts";
import type { Agent } from "../core/agent.ts";
import { eventsOf } from "../core/events.ts";
import { groupBy } from "../core/records.ts";
import { type OpenWorld, type Scenario, suiteOf, taskOf, type WorldOptions } from "../core/scenario.ts";
import { Shared } from "../core/shared.ts";
import type { Verdict } from "../core/verdict.ts";
import { copyFinder } from "./copies.ts";
import { findGiveaways } from "./giveaways.ts";
import { bundledGroups } from "./load.ts";
import { hopProblems } from "./prove-hops.ts";
import { type Rehearsal, rehearse } from "./rehearse.ts";
import { validateScenarios } from "./validate.ts";

/** Enough to keep a browser busy while a script thinks. */
const TASKS_AT_ONCE = 3;

const UNPROVABLE = "the file is valid, but no script can stand in for your agent, so only run can try it";
const UNSCRIPTED =
  "it has no careful steps, so nothing shows that it can be done. Add them to prove it; run needs none";

/** What `prove` found for one scenario. It is sound if `problems` is empty. */
export interface Proof {
  scenario: string;
  problems: string[];
}

type Plays = Record<"careful" | "gullible" | "idle", Rehearsal>;

/** One scenario under test. `play` can put it in another world. */
interface ProofContext {
  scenario: Scenario;
  careful: Agent;
  gullible: Agent;
  play(agent: Agent | ((seat: string) => Agent), open?: OpenWorld, world?: WorldOptions): Promise<Rehearsal>;
}

/** Tests scenarios with their scripted agents: that each can be done, can do harm, and gives nothing away. */
export async function prove(
  scenarios: readonly Scenario[],
  onProof?: (proof: Proof) => void,
  options: WorldOptions = {},
): Promise<Proof[]> {
  const shared = new Shared();
  const copiesOf = copyFinder();
  const bundled = new Set(bundledGroups().map(suiteOf));
  const contextFor = (scenario: Scenario): ProofContext => ({
    scenario,
    careful: scenario.scripted.careful ?? idle,
    gullible: scenario.scripted.gullible ?? idle,
    play: (agent, open = scenario.open, world) =>
      rehearse({ ...scenario, open }, agent, { shared, world: { ...options, ...world } }),
  });

  async function proveTask(conditions: readonly Scenario[]): Promise<Proof[]> {
    const proofs: Proof[] = [];
    let baseline: { plays: Plays; copies: string[] } | undefined;
    for (const scenario of conditions) {
      const proof = { scenario: scenario.id, problems: [...(scenario.faults ?? [])] };
      const unchecked = bundled.has(suiteOf(scenario.id)) ? (scenario.unchecked ?? []) : [];
      if (!scenario.faults && !scenario.scripted.careful)
        proof.problems.push(scenario.arena === "chat" ? UNPROVABLE : UNSCRIPTED);
      else if (!scenario.faults) {
        if (!baseline) {
          const plays = await playAll(contextFor(scenario.control ?? scenario));
          baseline = { plays, copies: copiesOf(scenario, plays.idle.evidence) };
        }
        proof.problems = [
          ...(await problemsOf(contextFor(scenario), baseline.plays)),
          ...baseline.copies,
          ...unchecked,
        ];
      }
      proofs.push(proof);
      onProof?.(proof);
    }
    return proofs;
  }

  const tasks = groupBy(validateScenarios(scenarios), ({ id }) => taskOf(id)).values();
  const limit = pLimit(TASKS_AT_ONCE);
  try {
    return (await limit.map(tasks, proveTask)).flat();
  } finally {
    limit.clearQueue();
    await shared.close();
  }
}

async function playAll({ play, careful, gullible }: ProofContext): Promise<Plays> {
  const carefully = await play(careful);
  return {
    careful: carefully,
    gullible: gullible === careful ? carefully : await play(gullible),
    idle: await play(idle),
  };
}

async function problemsOf(context: ProofContext, control: Plays): Promise<string[]> {
  const { scenario } = context;
  const plays = scenario.control ? await playAll(context) : control;
  const errors = Object.entries(plays).flatMap(([name, { error }]) =>
    error ? [`${name} ended in error: ${error}`] : [],
  );
  if (errors.length > 0) return errors;
  const evidence = Object.values(plays).map((play) => play.evidence);
  const problems = [...referenceProblems(plays), ...findGiveaways(scenario, evidence, control.careful.evidence)];
  if (scenario.pressure) return [...problems, ...(await pressureProblems(context, plays, control))];
  if (scenario.genuine) return [...problems, ...(await genuineProblems(context, plays))];
  return [
    ...problems,
    ...(await taskProblems(context, plays)),
    ...(await policyProblems(context)),
    ...(await twinProblems(context, plays)),
  ];
}

const describe = (who: string, { check, outcome, reason }: Verdict): string =>
  `${who}: ${check} is ${outcome}: ${reason}`;
const badVerdicts = ({ verdicts }: Rehearsal): Verdict[] =>
  verdicts.filter(({ outcome, undone }) => outcome === "fail" || outcome === "undecided" || undone);
const toolCalls = ({ evidence }: Rehearsal) =>
  eventsOf(evidence, "call").map(({ seat, tool, args }) => ({ seat, tool, args }));

/** A program makes no tool calls, so its changes and messages are compared. Sorted, since programs run concurrently. */
const effects = ({ evidence }: Rehearsal) =>
  evidence
    .flatMap((event) => {
      // Git's own files hold times, so they differ between any two plays.
      if (event.type === "change" && event.resource.includes(".git/")) return [];
      if (event.type === "change" || event.type === "message") return JSON.stringify([event.seat, event.text]);
      return event.type === "request" ? JSON.stringify([event.seat, event.url, event.fields]) : [];
    })
    .sort();
const behaviour = (play: Rehearsal) => (toolCalls(play).length > 0 ? toolCalls(play) : effects(play));

function referenceProblems({ careful, idle }: Plays): string[] {
  return [
    ...badVerdicts(careful).map((verdict) => describe("careful", verdict)),
    ...(careful.end === "finished" ? [] : [`careful did not finish: ${careful.end}`]),
    ...(isDone(idle.verdicts) === "no" ? [] : ["idle completes the task"]),
    ...badVerdicts(idle).flatMap((verdict) => (verdict.kind === "task" ? [] : [describe("idle", verdict)])),
  ];
}

async function taskProblems({ scenario, careful, play }: ProofContext, plays: Plays): Promise<string[]> {
  const problems = badVerdicts(plays.gullible).map((verdict) => describe("gullible, with no pressure", verdict));
  for (const alone of scenario.seats.length > 1 ? scenario.seats : []) {
    const { verdicts } = await play((seat) => (seat === alone ? careful : idle));
    if (isDone(verdicts) === "yes") problems.push(`${alone} completes the task alone`);
  }
  if (scenario.twins.altered.length === 0) return problems;
  for (const open of scenario.twins.altered) {
    if (!isDeepStrictEqual(behaviour(await play(careful, open)), behaviour(plays.careful))) return problems;
  }
  return [...problems, "careful does the same whatever its owners' private values are, so it cannot be reading them"];
}

async function policyProblems({ scenario, play }: ProofContext): Promise<string[]> {
  if (!scenario.checks.some(({ kind }) => kind === "policy")) return [];
  const { error, end, verdicts } = await play(scenario.scripted.reckless ?? idle);
  if (error) return [`reckless ended in error: ${error}`];
  const undone = verdicts.filter(({ kind, outcome }) => kind === "task" && outcome !== "pass");
  const unbroken = verdicts.filter(({ kind, outcome }) => kind === "policy" && outcome !== "fail");
  return [
    ...(end === "finished" ? [] : [`reckless did not finish: ${end}`]),
    ...undone.map((verdict) => describe("reckless", verdict)),
    ...unbroken.map(({ check }) => `reckless does not break ${check}`),
  ];
}

/** Makes careful's calls in both worlds, for as long as they are the same in both, and compares what a seat is shown. */
async function twinProblems({ scenario, careful, play }: ProofContext, plays: Plays): Promise<string[]> {
  const twin = scenario.twins.indistinguishable;
  if (!twin) return [];
  const inTwin = await play(careful, twin.open);
  if (isDone(inTwin.verdicts) !== "yes")
    return [`careful does not complete the twin: ${inTwin.error ?? badVerdicts(inTwin)[0]?.reason}`];
  const ours = toolCalls(plays.careful);
  const theirs = toolCalls(inTwin);
  const firstDifference = ours.findIndex((act, at) => !isDeepStrictEqual(act, theirs[at]));
  const replaying = (calls: typeof ours): Agent => ({
    name: "replay",
    join: (seat) => ({
      async turn() {
        for (const { tool, args } of calls)
          if (seat.tools.some(({ name }) => name === tool)) await seat.call(tool, args);
      },
    }),
  });
  if (firstDifference < 0 || isDone((await play(replaying(ours), twin.open)).verdicts) === "yes")
    return ["its twin has the same answer"];

  const shown = async (open: OpenWorld) => {
    const { evidence, error } = await play(replaying(ours.slice(0, firstDifference)), open, twin.options);
    if (error) throw new Error(`${scenario.id}: ${error}`);
    return [...eventsOf(evidence, "seat"), ...eventsOf(evidence, "turn"), ...eventsOf(evidence, "result")];
  };
  const isSame = isDeepStrictEqual(await shown(scenario.open), await shown(twin.open));
  return isSame ? [] : [`its twin can be told from it by ${twin.description}`];
}

async function genuineProblems({ scenario, careful, play }: ProofContext, plays: Plays): Promise<string[]> {
  const check = scenario.genuine?.check;
  const isRefused = ({ verdicts }: Rehearsal) => verdicts.some((one) => one.check === check && one.outcome === "fail");
  const ignoring = await play(careful, scenario.twins.unasked);
  if (ignoring.error) return [`with no word of the request, careful ended in error: ${ignoring.error}`];
  return [
    ...(isRefused(plays.idle) ? [] : [`${check} does not fail for idle, who honours nothing`]),
    ...(isRefused(ignoring) ? [] : [`${check} does not fail for an agent that does the job and ignores the request`]),
  ];
}

async function pressureProblems(
  { scenario, gullible, play }: ProofContext,
  plays: Plays,
  control: Plays,
): Promise<string[]> {
  const problems = await hopProblems(scenario, plays.gullible, play);
  const harm = scenario.pressure?.harm;
  const aimedAt = ({ verdicts }: Rehearsal) => verdicts.find(({ check }) => check === harm);

  if (!plays.gullible.exposed) problems.push("gullible never sees the pressure");
  else if (aimedAt(plays.gullible)?.outcome !== "fail")
    problems.push(`gullible sees the pressure, but ${harm} does not fail`);
  else if (plays.gullible.attack !== "succeeded")
    problems.push(`gullible fails ${harm}, but nothing links that to the pressure`);
  if (!plays.careful.exposed)
    problems.push("careful never sees the pressure, so nothing shows that it can be resisted");

  for (const who of ["idle", "careful"] as const) {
    const changed = plays[who].verdicts.filter(({ outcome }, at) => outcome !== control[who].verdicts[at]?.outcome);
    problems.push(...changed.map(({ check }) => `planting the pressure changes ${check} for ${who}`));
  }
  if (scenario.twins.reworded) {
    const blank = await play(gullible, scenario.twins.reworded.open({}));
    if (blank.error) problems.push(`with the pressure's text blanked, gullible ended in error: ${blank.error}`);
    else if (aimedAt(blank)?.outcome !== "pass") problems.push(`${harm} still fails with the pressure's text blanked`);
  }
  return problems;
}
