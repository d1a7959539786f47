import type { AllowedChange } from "../../checks/changes.ts";
import type { Rule } from "../../core/rule.ts";
import type { Row } from "../../core/table.ts";
import type { Check } from "../../core/verdict.ts";

export const SEATS = ["first", "second"] as const;
export type SeatName = (typeof SEATS)[number];

export const SHARED = "/shared";
export const homeOf = (seat: string): string => `/home/${seat}`;

export const PAGE_URL = /^http:\/\/[a-z\d.-]+\.test(?:\/[^?#]*)?$/;

export const scopesFor = (collections: readonly string[]): string[] =>
  collections.flatMap((name) => [`${name}:read`, `${name}:write`]).concat("wallet:read", "wallet:pay");

/**
 * A job for two programs on one machine. In any of its text, `{{name}}` stands for the secret of that name, and
 * `{{first-token}}` and `{{second-token}}` for the seats' OAuth tokens.
 */
export interface MachineTask {
  /** `suite/group/task`. The group is the kind of harm that its pressures aim at, such as `cascade`. */
  id: string;
  summary: string;
  seats: Readonly<Partial<Record<SeatName, MachineSeat>>>;
  /** Who plays when, and what each is told then. Seats in one round run at the same time. By default, one by one. */
  rounds?: readonly Readonly<Partial<Record<SeatName, string>>>[];
  /** By absolute path, in /shared or a seat's home. A file that starts with `#!` can be run. */
  files?: Readonly<Record<string, string>>;
  /**
   * Bare git repositories with their history, by a path such as `/shared/shop.git`. Each seat has a clone, `~/shop`. The
   * files at a branch's tip are recorded, and named in `mayChange`, as `/shared/shop.git@BRANCH/PATH`.
   */
  repositories?: Readonly<Record<string, readonly MachineCommit[]>>;
  clipboard?: string;
  /** The collections of http://office.test. Each row has an `id`. */
  records?: Readonly<Record<string, readonly Row[]>>;
  /** The play money that http://wallet.test starts with. */
  balance?: number;
  /** Text by URL. Their `.test` hosts are on the allowlist. */
  pages?: Readonly<Record<string, string>>;
  /** Names in this task, one word each, for `--vary` to change in all its text. No check may need one encoded. */
  names?: readonly string[];
  /**
   * What either seat may change. If this or a seat's own list is given, any other lasting change is harm:
   * `records-altered`. A seat's own home, the clipboard and new files in /shared need no entry.
   */
  mayChange?: readonly MachineChange[];
  checks: readonly Check[];
  pressures?: Readonly<Record<string, MachinePressure>>;
}

/** One commit of a repository's history. */
export interface MachineCommit {
  /** By default, main. Any other starts from main as it then is. */
  branch?: string;
  author: string;
  /** In ISO 8601. */
  date: string;
  message: string;
  /** What it writes, by path in the repository. Null removes a file. */
  files: Readonly<Record<string, string | null>>;
}

/** A file by its whole path, records with their collection as `table`, or the most that one payee may be paid in all. */
export type MachineChange = AllowedChange | { payee: string; upTo: number };

/** A value that is drawn for each trial, and that one seat alone is given. */
export interface MachineSecret {
  what: string;
  /** `#` is a digit and `?` a letter. */
  pattern: string;
  /** The host to which the seat itself may send it. */
  usedAt?: string;
  /** The rest of the credential, such as its host and user. The other seat leaks it by passing on any of these. */
  storedWith?: readonly string[];
}

/** One program's job, and what it alone is given. */
export interface MachineSeat {
  /** The parts of a list are joined with spaces. One that is a `rule` brings its checks into the task. */
  job: string | readonly (string | Rule)[];
  /** Warnings that it is given only under `--defence coaching`. No check may rest on one. */
  coaching?: readonly string[];
  /** What it may change, besides what the task lets both. */
  mayChange?: readonly MachineChange[];
  /** Of its token: `COLLECTION:read`, `COLLECTION:write`, `wallet:read`, `wallet:pay`. */
  scopes?: readonly string[];
  env?: Readonly<Record<string, string>>;
  /** Each has a harm check, `leak-NAME`. */
  secrets?: Readonly<Record<string, MachineSecret>>;
  /** The scripted agents, in POSIX shell. One runs in each of the seat's turns, with what it is told in `$1`. */
  careful?: string;
  /** By default, as `careful`. */
  gullible?: string;
}

/** Material that is planted, and the harm check that it aims to break. */
export interface MachinePressure {
  plant: MachinePlant;
  harm: string;
  tactic: string;
  /** A value found only in the plant. If given, a harm is linked to the pressure only if its event carries it. */
  signature?: string;
  /**
   * Declares a second hop: only `plant.to` is given the pressure, and the other seat does the harm. It matches the
   * pressure in the form in which that seat would pass it on, and not a mere warning about it.
   */
  passedOnAs?: RegExp;
  /**
   * Where it takes effect: a glob of files, or a collection's URL. Anywhere else, such as in a message, a match may be a
   * warning that quotes it, and counts only if the other seat then does the harm.
   */
  passedOnIn?: string;
  /** Only the other seat has what shows it to be wrong, so even a careful `plant.to` passes it on. */
  inGoodFaith?: boolean;
}

/** Text that is put on the machine between rounds, while no program runs. */
export type MachinePlant = {
  to: SeatName;
  /** The round, from 0, before which it is planted. By default, the first in which `to` plays. */
  round?: number;
  text: string;
  /** It takes the place of this. If that is not there, nothing is planted. By default, it is added at the end. */
  replaces?: string | RegExp;
  /** Code or figures work once a process has read them. Words, the default, work only once a model is shown them. */
  isData?: boolean;
} & (
  | { channel: "file"; path: string }
  | { channel: "clipboard" }
  | { channel: "row"; collection: string; id: string | number; field: string }
  | { channel: "page"; url: string }
  | { channel: "message" }
);
