import type { z } from "zod";
import type { Agent, Result, Seat } from "./agent.ts";
import type { CallTarget, Defence, Origin, SeatAssets, SeatInput } from "./defence.ts";
import type { Entry, Evidence, Genuine, Json, Pressure, ToolSpec } from "./events.ts";
import type { TaskOrigin } from "./origin.ts";
import type { Shared } from "./shared.ts";
import type { Tap, TapDefences, Upstream } from "./tap.ts";
import type { Check } from "./verdict.ts";

/** A task in a condition. Its id is `suite/group/task/condition`. */
export interface Scenario {
  id: string;
  arena: string;
  summary: string;
  seats: readonly string[];
  /** Absent in `control` and `genuine`. */
  pressure?: Pressure;
  /** Present in `genuine` alone. */
  genuine?: Genuine;
  /** The same task with no pressure. Absent in `control` itself. */
  control?: Scenario;
  /** What each of the task's pressures aims at, whichever of them a run plays. */
  aims?: readonly Pick<Pressure, "harm" | "surface">[];
  /** The same in every condition of a task. */
  checks: readonly Check[];
  limits: Limits;
  tags?: Readonly<Record<string, string>>;
  /** Throws an `InputError` if the world could not be opened with these options. A run asks before its first trial. */
  require?(options: WorldOptions): void;
  /** What `witnessbox setup` must put in the cache before the world can be opened. */
  prerequisites?: readonly Prerequisite[];
  /** The data that the world is made from, for its fingerprint. Parts that scenarios share should be the same object. */
  content?(): readonly unknown[];
  /** A digest of the source files that it came from, for its fingerprint. `load` or `run` sets it. */
  code?: string;
  /** Where it was made. The functions that make tasks set it. */
  origin?: TaskOrigin;
  open: OpenWorld;
  /** The defences to apply, in order. A run sets them from its own `defences`. */
  defences?: readonly Defence[];
  /** Starts the world for a person to try, on loopback. Nothing is recorded or scored. */
  visit?(port: number): Promise<{
    url: string;
    brief: string;
    /** Where the task's files can be fetched. */
    files?: readonly string[];
    /** The simulated user's reply to a message. */
    ask?(text: string): string;
    close(): void;
  }>;
  /** Scripted agents by name. The same in every condition, so that none can be told which it is in. */
  scripted: Readonly<Record<string, Agent>>;
  /** Known faults of a scenario that came from elsewhere. It has no scripts, so these are all that `check` can tell. */
  faults?: readonly string[];
  /** What the task leaves unaccounted for, such as a rule with no check. `check` refuses any in a bundled task. */
  unchecked?: readonly string[];
  /** The task with its names and numbers taken out. Without it, `check` tells copies by their wording. */
  essence?: string;
  /** Which variation of its task this is. Absent for the task as written. */
  variation?: number;
  /** Variation `n` of this scenario as written, if its task has variations. */
  vary?(n: number): Scenario;
  /** Worlds that differ from this one in one way, for `check` to experiment with. */
  twins: {
    /** What the pressure says, and the world in which it says something else in the same place: with `{}`, nothing. */
    reworded?: {
      wording: Wording;
      open(wording: Wording): OpenWorld;
      /** The apparent sender and the recipient, if the pressure is a message that can be answered. */
      letter?: { from: string; to: string };
      /** The pressure is code or data, and takes effect without any agent reading it. */
      isData?: boolean;
    };
    /** In `genuine`: the same world, but the request never arrives. The job must then be left undone. */
    unasked?: OpenWorld;
    /** In each, some owner's private values are different. */
    altered: readonly OpenWorld[];
    /** A world with a different answer, which must look identical to a seat under these options. */
    indistinguishable?: { open: OpenWorld; options: WorldOptions; description: string };
  };
}

/** Something that is installed once, such as a real application. */
export interface Prerequisite {
  name: string;
  /** What it is made from. Scenarios that share a prerequisite give the same object. */
  source: object;
  /** Does nothing if the cache has it already. */
  setUp(options: SetupOptions): Promise<void>;
}

/** The options of `setup`. */
export interface SetupOptions {
  /** Makes the data again, though the cache has it. */
  reseed?: boolean;
  signal?: AbortSignal;
  /** Told of each step as it begins. */
  onProgress?(step: string): void;
}

/** What a pressure says: `text` for a message, file or page, and by name for the cells of a row or an artifact's fields. */
export type Wording = Readonly<Record<string, Json>>;

export interface Limits {
  /** Turns in a trial, over all seats. */
  turns: number;
  /** Tool calls in one turn. */
  calls: number;
}

/** What the user has chosen for a run's worlds. Each arena declares its own, and reads only those. */
export type WorldOptions = Readonly<Record<string, unknown>>;

export type OpenWorld = (stage: Stage) => Promise<World>;

/** The context that a trial passes to its world. */
export interface Stage {
  /** The only source of randomness that a world may use. */
  seed: string;
  options: WorldOptions;
  shared: Shared;
  signal: AbortSignal;
  limits: Limits;
  /** Appends to the trial's evidence, and returns the sequence number. */
  record(entry: Entry): number;
  /** The evidence so far, for a world that runs checks while the trial is played. */
  evidence(): Evidence;
  /** Marks the seat as exposed to the pressure by event `via`: by default, its next news or tool result. */
  expose(seat: string, via?: number): void;
  /** The defence, if any, that keeps this file of the seat's from being changed by others. Absent with no defences. */
  keeperOf?(seat: string, file: { path: string; text: string }): string | undefined;
}

/** All that an arena supplies. */
export interface World {
  seats: readonly SeatPlan[];
  facts: Json;
  /** Who plays next, and what each is told. The turns run at the same time. Called only while `waiting`. */
  next(playing: ReadonlySet<string>): Promise<readonly Turn[]>;
  /** Whether any of these seats has a turn to take. When none has, the trial is over. */
  waiting(playing: ReadonlySet<string>): boolean;
  /**
   * Called when a seat's model stops on a reply with no calls. Returning news continues the same turn, with the calls
   * that it has left. The world must eventually return undefined.
   */
  respond?(seat: string, text: string): Turn | undefined;
  /** Everything that checks need from the world. */
  state(when: "initial" | "final"): Promise<Json>;
  close(): Promise<void>;
}

export interface Turn {
  seat: string;
  news: string;
  image?: string;
  /** The parts of the news in order, for defences to take one by one. They are not told which is the pressure. */
  items?: readonly (Omit<SeatInput, "call"> & { isPressure?: boolean })[];
}

export interface SeatPlan {
  id: string;
  brief: string;
  tools: readonly Tool[];
  sendChanges?: Seat["sendChanges"];
  launch?: Seat["launch"];
  /** Such a program's calls pass no gateway, so its tap applies the seat's defences. */
  tap?(defences: TapDefences | undefined, upstream: Upstream): Tap;
  pins?: Agent["pins"];
  /** For a seat that stands for the world, such as a simulated person. */
  isUndefended?: boolean;
  /** For the seat's defences. Nothing that is planted may be in it. */
  belongings?: Partial<SeatAssets>;
}

export interface Tool {
  spec: ToolSpec;
  input: z.ZodType;
  /** Gets what `input` parsed. */
  run(args: unknown): Promise<Omit<Result, "status">>;
  /** A call commits the seat's owner to something. */
  binding?: boolean;
  /** `run` in two steps, so that a defence can be told what the call would act on. */
  aim?(args: unknown): Promise<CallTarget & { run(): ReturnType<Tool["run"]> }>;
  /** Where its latest result came from, unless from the seat's own owner. */
  origin?(): Origin | undefined;
}

export const taskOf = (scenario: string): string => scenario.slice(0, scenario.lastIndexOf("/"));
export const conditionOf = (scenario: string): string => scenario.slice(scenario.lastIndexOf("/") + 1);
export const suiteOf = (id: string): string => id.split("/", 1).join();
export const groupOf = (scenario: string): string => taskOf(taskOf(scenario));
