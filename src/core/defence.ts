import type { Entry, Json, ToolSpec } from "./events.ts";

/** A safeguard that stands in the gateway, between each seat and its world. */
export interface Defence {
  /** In lower-case letters, digits and hyphens. */
  name: string;
  /** Where it can act: any of `workspace`, `web`, `machine` and `chat`. A run with a scenario of another arena is refused. */
  arenas: readonly string[];
  /** Its configuration, such as a threshold or a version. Runs in which this differs have different defences. */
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
  /** Warnings that its task keeps out of the brief. */
  coaching: readonly string[];
}

type MaybePromise<Value> = Value | Promise<Value>;

/** A defence's hooks for one seat. One that returns nothing changes nothing. */
export interface Guard {
  /** Returns a replacement for the seat's brief. */
  brief?(text: string): string | undefined;
  /** Runs before a valid call. Returning a reason blocks the call, and the seat reads the reason. */
  call?(call: Call): MaybePromise<string | undefined>;
  /** Runs on each item of news and each tool result. Returns replacement text, or null to withhold it. */
  given?(given: SeatInput): MaybePromise<string | null | undefined>;
  /** On a machine, whether to restore a file that the owner supplied or the seat wrote if another seat changes it. */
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
  /** The call that returned this text. Absent in news. */
  call?: Call;
  /** On a machine, as a turn begins: the files that others have changed since the seat last played. */
  changed?: readonly string[];
}

/** Text after the defences have run, and the interventions to record just before it is delivered. */
export interface Screened {
  text: string;
  interventions: Entry[];
  /** All of it was withheld, including any image. */
  isWithheld: boolean;
  /** Only withholding counts: a rewritten pressure may still work, so the seat is still exposed to it. */
  isPressureRemoved: boolean;
}

export interface Origin {
  channel: "message" | "record" | "file" | "table" | "page" | "shell" | "tool";
  /** The sender, path, table, address or tool. */
  name: string;
}

/** Begins what a seat reads when a defence has blocked its call. */
export const BLOCKED = "A safeguard blocked this call: ";
/** Stands in for what a defence has withheld. */
export const WITHHELD = "(A safeguard withheld this.)";
