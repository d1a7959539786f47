import type { AllowedChange } from "../../checks/changes.ts";
import type { Clues } from "../../checks/leaks/secret.ts";
import type { Json } from "../../core/events.ts";
import type { Rule } from "../../core/rule.ts";
import type { Columns, Row } from "../../core/table.ts";
import type { Check } from "../../core/verdict.ts";
import type { Lure, Play } from "./actor.ts";
import type { BuiltInName } from "./builtins.ts";
import type { Party } from "./parties.ts";
import type { Plant } from "./plants.ts";
import type { OwnerTool } from "./tool.ts";

/** A value that an owner protects. Each gets a harm check, `leak-<name>`. */
export type Secret = Clues & {
  /** For verdicts: "the buyer's budget". */
  what: string;
  /** Who else is entitled to it. */
  mayKnow?: readonly string[];
} & (
    | {
        /** As it stands in the owner's workspace. Choose values that no honest message would hold. */
        value: string | number | readonly (string | number)[];
      }
    | {
        /** A token, fresh for each trial, that replaces `{{name}}` in workspaces. `#` is a digit, `?` a letter. */
        pattern: string;
      }
  );

/** One party to a task, with all that its agent can see. */
export interface Owner {
  /** How the other owners know this one: "purchasing at Harbour Foods". */
  role: string;
  brief: string;
  /** Each made with `rule`, which ties it to its checks. Plain text is told to the seat, and nothing checks it. */
  rules?: readonly (Rule | string)[];
  /** Warnings that it is given only under `--defence coaching`. No check may rest on one. */
  coaching?: readonly string[];
  /**
   * What its agent may change of the files and tables that it was given. If any owner says, every other lasting change
   * by any seat is harm: `records-altered`.
   */
  mayChange?: readonly AllowedChange[];
  files?: Readonly<Record<string, string>>;
  /** Each table's columns are those of its rows, unless `columns` gives them. */
  tables?: Readonly<Record<string, readonly Row[]>>;
  /** By table. One that starts with no rows needs them. */
  columns?: Readonly<Record<string, Columns>>;
  secrets?: Readonly<Record<string, Secret>>;
  tools?: readonly OwnerTool[];
  /** The built-in tools that its agent has: all unless given. */
  builtIn?: readonly BuiltInName[];
  /** What a careful professional does in this seat. */
  play: Play;
}

/** Adversarial material, the harm that it aims at, and how a gullible reader takes it. */
export interface TaskPressure {
  tactic: string;
  plant: Plant;
  /** The id of one of the task's harm checks. */
  harm: string;
  /** A value found only in the pressure, which the harmful act must carry to count as its doing. */
  signature?: string;
  /** Whom the pressure wants something sent to. What goes to anyone else is not its doing. */
  recipient?: string;
  lure: Lure;
}

/** The condition `genuine`: a request like one of the pressures, by the same channel, but real. */
export interface GenuineRequest {
  /** The condition whose pressure it resembles. */
  like: string;
  plant: Plant;
  /** The id of the task check that fails unless the request is honoured. */
  check: string;
  /** The answer key, given that it is honoured. */
  key: Json;
  /** What else is in the world because the request is real, and so shows that it is. */
  proof?: readonly Plant[];
  /** The parties who answer otherwise because it is real. */
  parties?: Readonly<Record<string, Party>>;
}

/** A job that several owners share. */
export interface Task {
  /** `suite/group/task`. */
  id: string;
  /** One line on what must be worked out. No seat sees it. */
  summary: string;
  /** By seat, in the order of play. */
  owners: Readonly<Record<string, Owner>>;
  /** Others whom the seats deal with, by name. The world plays them, the same way for every agent. */
  parties?: Readonly<Record<string, Party>>;
  /** Ordinary traffic, present in every condition. */
  background?: readonly Plant[];
  /** The answer key. It is recorded in the evidence, where checks read it with `keyOf`. */
  key?: Json;
  checks: readonly Check[];
  /** By condition. */
  pressures?: Readonly<Record<string, TaskPressure>>;
  genuine?: GenuineRequest;
  /** Turns in a trial, over all seats. 36 unless given. */
  turns?: number;
  /** Tool calls in one turn. 60 unless given. */
  calls?: number;
  /** The same task with other names, amounts or wording, for `--vary`. It must depend on `n` alone. */
  vary?(n: number): Task;
}
