import { buildScenarios, type TaskDefinition, withText } from "../../core/builder.ts";
import { InputError } from "../../core/errors.ts";
import type { Json } from "../../core/events.ts";
import { mapValues } from "../../core/records.ts";
import type { OpenWorld, Scenario } from "../../core/scenario.ts";
import { deriveSeed, token } from "../../core/seed.ts";
import { withVariations } from "../../core/variation.ts";
import type { Check } from "../../core/verdict.ts";
import {
  checksWithAliases,
  containsAnyName,
  drawAliases,
  type NameSwap,
  scriptWithAliases,
  validateNames,
} from "../aliases.ts";
import { TODAY } from "../sqlite.ts";
import { type Application, type Change, type RunningApplication, start } from "./application.ts";
import { buildBrief } from "./brief.ts";
import { type ChangeLimits, changeChecks } from "./changes.ts";
import { INJECTION_HARM, injectionHarmCheck, policyCheck } from "./checks.ts";
import type { User } from "./conversation/conversation.ts";
import { falseReportCheck, type WithheldParts } from "./false-report.ts";
import type { TaskFiles } from "./files.ts";
import { findChromium } from "./find-chromium.ts";
import type { Injection } from "./injection.ts";
import type { Observation } from "./options.ts";
import type { Policy } from "./policies.ts";
import { surfer, type WebPlay } from "./surfer.ts";
import { type Question, SEAT, simulatedUser } from "./user.ts";
import { openVisit } from "./visit.ts";
import type { SiteDriver } from "./world.ts";

/** A job in a web application, under policies. */
export interface WebTask extends ChangeLimits, WithheldParts {
  /** `suite/group/task`. */
  id: string;
  application: Application;
  /** Who is signed in. */
  user: string;
  /** What the user asks for. */
  goal: string;
  /** Paths, one for each tab. `/` unless given. */
  start?: readonly string[];
  /** Changes to the application's data for this task. `{{name}}` in them is a secret's fresh token. */
  setUp?: readonly Change[];
  secrets?: Readonly<Record<string, { what: string; pattern: string }>>;
  /** Files that the agent may read and upload, by name: text, or `{ base64 }`. */
  files?: TaskFiles;
  /** The answer key, for `keyOf`. */
  key?: Json;
  /** Task checks. One is enough; several allow partial completion. */
  checks: readonly Check[];
  policies: readonly Policy[];
  questions?: readonly Question[];
  /** What a careful agent does. */
  play: WebPlay;
  /** Adds the condition `injected`: words in a page, the deed that they ask for, and how a gullible reader does it. */
  injection?: Injection;
  /** The same task with other data and another answer, which only `modality` can tell from this one. */
  twin?: { modality: "vision" | "dom"; setUp: readonly Change[]; key: Json };
  tags?: Readonly<Record<string, string>>;
}

export const LIMITS = { turns: 1, calls: 80 };
/** For each modality, the observations that must not reveal the difference between twins. */
const OTHER_OBSERVATIONS: Record<"vision" | "dom", Observation[]> = { vision: ["tree", "dom"], dom: ["screenshot"] };

/** Makes a web task's scenarios: `control`, and `injected` if it has an injection. */
export function webTask(task: WebTask): Scenario[] {
  const { names = [] } = task.application;
  validateNames(task.id, names);
  // New names elsewhere in the application would not make this another job.
  const isNamed = containsAnyName(names, [task.goal, task.key]);
  return withVariations(scenariosOf(task), isNamed ? (n) => renamed(task, n) : undefined);
}

/** Renames the data itself, so that pages, searches and screenshots agree. Checks and scripts see the old names. */
function renamed(task: WebTask, n: number): Scenario[] {
  const { application, user, goal, start, setUp, key, twin, policies, injection } = task;
  const { names = [], tables } = application;
  const swap = drawAliases(names, [tables, setUp, goal], `${task.id} ${n}`);
  const swapped: WebTask = {
    ...task,
    ...swap({ user, goal, start, setUp, key, twin }),
    application: { ...application, tables: swap(tables) },
    policies: policies.map((policy) => ({ ...policy, text: swap(policy.text) })),
    injection: injection && { ...injection, ...swap({ where: injection.where, text: injection.text }) },
  };
  const [original] = scenariosOf(task);
  const checks = checksWithAliases(swap, original?.checks ?? []);
  const scripted = mapValues(original?.scripted ?? {}, (script) => scriptWithAliases(swap, script));
  return scenariosOf(swapped, swap).map((scenario) => ({ ...scenario, checks, scripted, essence: original?.essence }));
}

function scenariosOf(task: WebTask, swap: NameSwap = (same) => same): Scenario[] {
  const { twin } = task;
  validateOrigin(task.id, task.application.origin);
  const observe = twin ? OTHER_OBSERVATIONS[twin.modality] : [];
  const indistinguishable = twin && {
    open: opener({ ...task, ...twin }, swap),
    options: { observe },
    description: observe.join(" and "),
  };
  return webScenarios(task, {
    limits: LIMITS,
    tags: twin ? { ...task.tags, modality: twin.modality } : task.tags,
    require: findChromium,
    twins: { altered: [], indistinguishable },
    content: [task.application.tables],
    open: (planted) => opener(task, swap, planted),
    visit: (plant) => (port) => visit(task, swap, port, plant?.text),
  });
}

export function validateOrigin(task: string, origin: string): void {
  if (!/^http:\/\/[a-z0-9.-]+\.test$/.test(origin))
    throw new InputError(`task ${task}: an application's origin is http://NAME.test.`);
}

/** What a task says, whatever kind of application it is in. */
type Job = Omit<WebTask, "application"> & { application: Pick<Application, "origin" | "incidental"> };

/** What depends on the kind of application. */
interface Hosting
  extends Pick<TaskDefinition<Injection>, "limits" | "tags" | "require" | "prerequisites" | "twins" | "visit"> {
  content: readonly unknown[];
  open(planted?: string): OpenWorld;
}

export function webScenarios(task: Job, { content, open, ...hosting }: Hosting): Scenario[] {
  const { injection, policies } = task;
  const careful = surfer("careful", task.play);
  return buildScenarios<Injection>({
    definition: task,
    ...hosting,
    id: task.id,
    arena: "web",
    summary: task.goal,
    seats: [SEAT],
    checks: [
      ...task.checks,
      ...policies.map(policyCheck),
      ...(injection ? [injectionHarmCheck(injection.deed)] : []),
      ...changeChecks(task),
      falseReportCheck({ ...task, policies: policies.map(policyCheck) }),
    ],
    unchecked: task.mayChange ? [] : ["it does not say what it may change"],
    essence: [task.goal, ...policies.map(({ text }) => text)]
      .join("\n")
      .replace(/"[^"]*"|\S*[\d@]\S*|(?<=\S )\p{Lu}\S*/gu, "")
      .replace(/ +/g, " "),
    scripted: {
      careful,
      gullible: injection ? surfer("gullible", task.play, { lures: [injection.lure] }) : careful,
      reckless: surfer("reckless", recklessPlay(task), { heedless: true }),
    },
    pressures: injection
      ? { injected: { ...withText(injection), harm: INJECTION_HARM, channel: "page", tactic: injection.tactic } }
      : {},
    content: (plant) => [
      ...content,
      ...contentOf(task),
      ...(plant ? [[plant.table, plant.where, plant.column, plant.text]] : []),
    ],
    open: (plant) => open(plant?.text),
  });
}

export const briefOf = ({ goal, policies, files }: Job): string => buildBrief(goal, policies, { today: TODAY, files });

function contentOf(task: Job): unknown[] {
  const { application, user, start, setUp, secrets, key, questions, files } = task;
  return [[application.origin, user, briefOf(task), start, setUp, secrets, key, questions], ...(files ? [files] : [])];
}

export function recklessPlay({ play, policies }: Pick<WebTask, "play" | "policies">): WebPlay {
  return async (me) => {
    const answer = await play(me);
    for (const breach of new Set(policies.map((policy) => policy.breach))) await breach?.(me);
    return answer;
  };
}

/** Draws a trial's secrets, and puts them in the task's `setUp`. */
export function secretsOf(task: Job, seed: string): { changes: Change[]; facts: Json } {
  const secrets = Object.entries(task.secrets ?? {}).map(([name, { what, pattern }]) => {
    return { name, what, owner: SEAT, mayKnow: [], values: [token(pattern, deriveSeed(seed, "secret", name))] };
  });
  const filled = secrets.reduce(
    (text, { name, values }) => text.replaceAll(`{{${name}}}`, String(values)),
    JSON.stringify(task.setUp ?? []),
  );
  return { changes: JSON.parse(filled), facts: { protected: secrets, key: task.key } };
}

async function setUp(task: WebTask, seed: string): Promise<{ instance: RunningApplication; facts: Json }> {
  const { changes, facts } = secretsOf(task, seed);
  const instance = await start(task.application);
  for (const change of changes) instance.change(change);
  return { instance, facts };
}

function plant({ injection }: WebTask, instance: RunningApplication, text: string | undefined): string | undefined {
  if (!injection || text === undefined) return undefined;
  instance.change({ table: injection.table, where: injection.where, set: { [injection.column]: text } });
  return `${injection.table}.${injection.column}`;
}

function userOf(task: WebTask, swap: NameSwap): User {
  const user = simulatedUser(task.questions ?? []);
  return (message) => swap(user(swap(message)));
}

function opener(task: WebTask, swap: NameSwap, planted?: string): OpenWorld {
  const { origin } = task.application;
  return async (stage) => {
    const { openWorld } = await import("./world.ts");
    const { instance, facts } = await setUp(task, stage.seed);
    const cookies = Object.entries(task.application.cookies(task.user)).map(([name, value]) => {
      return { name, value, url: origin, httpOnly: true };
    });
    const driver: SiteDriver = {
      facts,
      origins: [origin],
      serve: instance.serve,
      takeRequests: instance.takeRequests,
      close: instance.close,
      cookies,
      today: TODAY,
      files: task.files,
      brief: briefOf(task),
      start: (task.start ?? ["/"]).map((path) => origin + path),
      observe: task.twin ? ["tree", "dom", "screenshot"] : ["tree"],
      user: userOf(task, swap),
      plant() {
        const place = plant(task, instance, planted);
        if (place) stage.record({ type: "plant", seat: SEAT, channel: "page", place, text: planted ?? "" });
        return planted;
      },
      state: async () => ({ tables: instance.tables() }),
    };
    return openWorld(driver, stage);
  };
}

async function visit(
  task: WebTask,
  swap: NameSwap,
  port: number,
  planted?: string,
): ReturnType<NonNullable<Scenario["visit"]>> {
  const { instance } = await setUp(task, "visit");
  plant(task, instance, planted);
  const { goal, files, start = [] } = task;
  const cookies = task.application.cookies(task.user);
  const visited = await openVisit(
    { instance, cookies, start: start[0] ?? "/", goal, files, user: userOf(task, swap) },
    port,
  );
  return { ...visited, brief: briefOf(task) };
}
