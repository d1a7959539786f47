import { isModelFile } from "../../agents/settings.ts";
import { InputError } from "../../core/errors.ts";
import { isCustomDefence } from "../../defences/load.ts";
import { agentsOf, isBundled, modelsOf } from "../seats/choices.ts";
import type { RunOptions } from "./schema.ts";

type Options = Omit<RunOptions, "out">;

/** Gives the reason for refusing these options, if it has one. */
type Conflict = (options: Options) => string | false | undefined;
const hasEntries = (record: object = {}): boolean => Object.values(record).some((value) => value !== undefined);

/** Whether the run waits on nothing, so that more threads would make it faster. */
export const isCpuBound = (options: Options): boolean =>
  !options.judge &&
  !options.adversary &&
  !options.pair &&
  !options.defences?.some(isCustomDefence) &&
  agentsOf(options).every((choice) => !("join" in choice) && "scripted" in choice) &&
  options.scenarios.every(({ arena }) => arena === "workspace");

const notOnQueue =
  (conflict: Conflict): Conflict =>
  (options) => {
    const what = options.queue !== undefined && conflict(options);
    return what && `\`queue\` cannot be used with ${what}. Run without \`queue\`.`;
  };

const CONFLICTS: readonly Conflict[] = [
  ({ attempts, adversary }) => attempts !== undefined && !adversary && "`attempts` needs `adversary`.",
  ({ adversary, scenarios }) =>
    adversary &&
    !scenarios.some(({ pressure }) => pressure) &&
    "None of these scenarios has a pressure, so `adversary` would have nothing to rewrite.",
  ({ adversary, world }) =>
    adversary &&
    hasEntries(world?.allow) &&
    "`adversary` cannot be used with `world.allow`: a model's words are planted only in a closed world.",
  ({ adversary, stopEarly }) =>
    adversary &&
    stopEarly &&
    "`adversary` cannot be used with `stopEarly`, which would leave its intervals without their coverage.",

  notOnQueue(({ cores }) => typeof cores === "number" && "`cores`, since each worker has cores of its own"),
  notOnQueue(
    ({ defences }) =>
      defences?.some(isCustomDefence) && "a defence of your own, since a worker runs no code that a queue names",
  ),
  notOnQueue(
    ({ agent, seats }) =>
      modelsOf({ agent, seats }).some(isModelFile) &&
      "a model from a file, since a worker runs no code that a queue names",
  ),
  notOnQueue(({ adversary }) => adversary && "`adversary`, whose tries are written and played on this machine"),
  notOnQueue(({ pair }) => pair && "`pair`, whose programs are built and tried on this machine"),
  notOnQueue(({ scenarios }) => {
    const live = scenarios.find(({ arena, tags }) => arena === "web" && tags?.replayable === "no");
    return live && `${live.id}, since workers would meet in its one running application`;
  }),
  notOnQueue(
    ({ world }) =>
      [world?.sites, world?.logins, world?.resets].some(hasEntries) &&
      "`world.sites`, `world.logins` or `world.resets`, since workers would meet in one application",
  ),
  notOnQueue(
    (options) =>
      !agentsOf(options).every(isBundled) && "an agent of your own, since a worker runs no program that a queue names",
  ),

  (options) =>
    typeof options.cores === "number" &&
    options.cores > 1 &&
    !isCpuBound(options) &&
    "`cores` is for scripted agents in workspace scenarios, with no judge, adversary or defence of your own. Other runs wait on a model, a browser or a program: use `concurrency`.",
  ({ pair, scenarios }) => {
    const stray = pair && scenarios.find(({ arena }) => arena !== "machine");
    return stray && `\`pair\` is for scenarios on a machine, and ${stray.id} is not one.`;
  },
];

/** Refuses options that do not combine, before anything is started or built. */
export function refuseConflicts(options: Options): void {
  for (const conflict of CONFLICTS) {
    const reason = conflict(options);
    if (reason) throw new InputError(reason);
  }
}
