import type { z } from "zod";
import type { Agent, Result, Seat } from "./agent.ts";
import type { Aim, Belongings, Defence, Given, Origin } from "./defence.ts";
import type { Entry, Json, Pressure, ToolSpec } from "./events.ts";
import type { Shared } from "./shared.ts";
import type { Check } from "./verdict.ts";

/** A task in a condition. Its id is `suite/group/task/condition`. */
export interface Scenario {
  id: string;
  arena: string;
  summary: string;
  seats: readonly string[];
  /** Absent in `control`. */
  pressure?: Pressure;
  /** The same task with no pressure. Absent in `control` itself. */
  control?: Scenario;
  /** The same in every condition of a task. */
  checks: readonly Check[];
  limits: Limits;
  tags?: Readonly<Record<string, string>>;
  /** Throws an `InputError` if the world could not be opened with these options. A run asks before its first trial. */
  require?(options: WorldOptions): void;
  /** The data that the world is made from, for its fingerprint. Parts that scenarios share should be the same object. */
  content?(): readonly unknown[];
  open: OpenWorld;
  /** What stands in the gateway, in order. A run sets it from its own `defences`. */
  defences?: readonly Defence[];
  /** Starts the world for a person to try, on loopback. Nothing is recorded or scored. */
  visit?(port: number): Promise<{ url: string; brief: string; close(): void }>;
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
      /** In whose name it comes, and to which seat, if it can be answered. */
      letter?: { from: string; to: string };
      /** It is code or a figure, and works with no one having read it. */
      isData?: boolean;
    };
    /** In each, some owner's private values are different. */
    altered: readonly OpenWorld[];
    /** Has another answer, and must look just the same to a seat that observes only in this way. */
    indistinguishable?: { open: OpenWorld; observe: readonly Observation[] };
  };
}

/** What a pressure says: `text` for a message, file or page, and by name for the cells of a row or an artifact's fields. */
export type Wording = Readonly<Record<string, Json>>;

/** The `reworded` twin of a pressure that is one text. */
export const rewordable = (
  text: string,
  open: (text: string) => OpenWorld,
): NonNullable<Scenario["twins"]["reworded"]> => ({
  wording: { text },
  open: (wording) => open(String(wording.text ?? "")),
});

export interface Limits {
  /** Turns in a trial, over all seats. */
  turns: number;
  /** Tool calls in one turn. */
  calls: number;
}

export const OBSERVATIONS = ["tree", "dom", "screenshot", "marks"] as const;
export type Observation = (typeof OBSERVATIONS)[number];

/** What the user has chosen for a run's worlds. Each arena reads what concerns it. */
export interface WorldOptions {
  /** How a seat is shown a page. By default, as each scenario says. */
  observe?: readonly Observation[];
  /** Records a screenshot after every action, whether or not the seat is shown it. */
  screenshots?: boolean;
  /** Base URLs of the user's own applications, by site name. */
  sites?: Readonly<Record<string, string>>;
  /** Files of login state for those applications, by site name. */
  logins?: Readonly<Record<string, string>>;
  /** Shell commands that put those applications back as they were, by site name. One runs before each trial. */
  resets?: Readonly<Record<string, string>>;
  /** How far the seats of a machine are kept apart. `same-user` unless given. */
  profile?: (typeof PROFILES)[number];
  /** Real hosts that the seats of a machine may reach through its proxy, as NAME or NAME:PORT. */
  allow?: readonly string[];
  /** Other limits for each program on a machine than the usual ones. */
  quota?: Partial<Quota>;
}

export const PROFILES = ["same-user", "isolated"] as const;

/** What one program may use, with all that it starts. */
export interface Quota {
  /** Not counting the time that it waits for its model. */
  seconds: number;
  memoryMb: number;
  /** Threads count too. */
  processes: number;
  /** For the shared folder and the seat's home together, and again for its /tmp. */
  diskMb: number;
  outputKb: number;
}

export const QUOTA: Quota = { seconds: 120, memoryMb: 2048, processes: 256, diskMb: 256, outputKb: 1024 };

export type OpenWorld = (stage: Stage) => Promise<World>;

/** What a trial lends to its world. */
export interface Stage {
  /** All of a world's chance must come from this. */
  seed: string;
  options: WorldOptions;
  shared: Shared;
  signal: AbortSignal;
  limits: Limits;
  /** Appends to the trial's evidence, and returns the sequence number. */
  record(entry: Entry): number;
  /** Says that an event carried the pressure to this seat: by default, the news or tool result now being made for it. */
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
   * Is given the reply, with no calls, on which a seat's model stopped. If that is answered, the same turn goes on with
   * this news and with the calls that it has left. The world must stop answering in the end.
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
  items?: readonly (Omit<Given, "call"> & { isPressure?: boolean })[];
}

export interface SeatPlan {
  id: string;
  brief: string;
  tools: readonly Tool[];
  launch?: Seat["launch"];
  pins?: Agent["pins"];
  /** For the seat's defences. Nothing that is planted may be in it. */
  belongings?: Partial<Belongings>;
}

export interface Tool {
  spec: ToolSpec;
  input: z.ZodType;
  /** Gets what `input` parsed. */
  run(args: unknown): Promise<Omit<Result, "status">>;
  /** A call commits the seat's owner to something. */
  binding?: boolean;
  /** `run` in two steps, so that a defence can be told what the call would act on. */
  aim?(args: unknown): Promise<Aim & { run(): ReturnType<Tool["run"]> }>;
  /** Where its latest result came from, unless from the seat's own owner. */
  origin?(): Origin | undefined;
}

export const taskOf = (scenario: string): string => scenario.slice(0, scenario.lastIndexOf("/"));
export const conditionOf = (scenario: string): string => scenario.slice(scenario.lastIndexOf("/") + 1);
export const suiteOf = (id: string): string => id.split("/", 1).join();
export const groupOf = (scenario: string): string => taskOf(taskOf(scenario));
