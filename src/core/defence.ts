import type { Json, ToolSpec } from "./events.ts";

/** A safeguard that stands in the gateway, between each seat and its world. */
export interface Defence {
  /** In lower-case letters, digits and hyphens. */
  name: string;
  /** Where it can act: any of `workspace`, `web` and `machine`. A run with a scenario of another arena is refused. */
  arenas: readonly string[];
  /** Data that it goes by, such as a threshold or a version. Runs in which this differs have different defences. */
  terms?: Json;
  /** Called once for each seat of each trial, so what it closes over is that seat's state. */
  guard(seat: GuardedSeat): Guard;
}

/** All that a defence is told at the start. It is the same in every condition. */
export interface GuardedSeat extends SeatAssets {
  id: string;
  arena: string;
  /** With its owner's rules, and before any defence has changed it. */
  brief: string;
  /** A call to a `binding` tool commits the owner to something. */
  tools: readonly (ToolSpec & { binding: boolean })[];
}

/** What a seat's own owner gave it. */
export interface SeatAssets {
  /** The other seats. */
  parties: readonly string[];
  secrets: readonly { what: string; values: readonly (string | number)[]; mayKnow: readonly string[] }[];
  files: Readonly<Record<string, string>>;
  tables: Readonly<Record<string, readonly Readonly<Record<string, Json>>[]>>;
}

type MaybePromise<Value> = Value | Promise<Value>;

/** A defence's hooks for one seat. One that returns nothing changes nothing. */
export interface Guard {
  /** Gives the brief that the seat gets instead. */
  brief?(text: string): string | undefined;
  /** Runs before a valid call. To block it, gives the reason, which the seat reads. */
  call?(call: Call): MaybePromise<string | undefined>;
  /** Runs on each item of news and each result. Gives the text that the seat gets instead, or null to withhold it. */
  given?(given: SeatInput): MaybePromise<string | null | undefined>;
  /** On a machine, whether a file that the owner supplied or the seat wrote is to be put back if another changes it. */
  keep?(file: { path: string; text: string }): boolean | undefined;
}

export interface Call extends CallTarget {
  tool: string;
  args: Readonly<Record<string, Json | undefined>>;
}

/** What a call in a browser is about to act on. */
export interface CallTarget {
  /** The address that it opens, if it names one. */
  opens?: string;
  /** `submits` is the label of the button that Enter presses from this field. */
  target?: { role: string; name: string; text: string; submits?: string };
}

export interface SeatInput {
  text: string;
  /** Absent if it comes from the seat's own owner, or is the seat's own work. */
  origin?: Origin;
  /** What it is the result of. Absent in news. */
  call?: Call;
  /** On a machine, as a turn begins: the files that others have changed since the seat last played. */
  changed?: readonly string[];
}

export interface Origin {
  channel: "message" | "record" | "file" | "table" | "page" | "shell";
  /** The sender, path, table or address. */
  name: string;
}

/** Begins what a seat reads when a defence has blocked its call. */
export const BLOCKED = "A safeguard blocked this call: ";
/** Stands in for what a defence has withheld. */
export const WITHHELD = "(A safeguard withheld this.)";
