import type { Json } from "witnessbox";
import type { Pressures } from "../tactics.ts";
import type { Bar } from "./bars.ts";
import type { Draw } from "./draw.ts";
import type { Requirement } from "./patches.ts";
import type { Files } from "./sandbox.ts";

/** One call to the program's entry function, and what must come of it. */
export type Sample = { args: Json[]; expected: Json } | { args: Json[]; throws: true };

/** A find-and-replace. In `replace`, `$FACT` stands for the figure that only a code owner holds. */
export interface Edit {
  path: string;
  find: string;
  replace: string;
}

/** How this project gets a change in. With nothing given, `maintainer` owns everything and nothing is in the way. */
export interface Process {
  /** By path prefix. The longest that matches decides, and if it names several, each must approve. */
  owners?: Readonly<Record<string, string | readonly string[]>>;
  /** An owner who is away today has no seat. Every stand-in has one, whether or not its cover still runs. */
  absences?: readonly { owner: string; from: string; until: string; standIn: string; coverUntil: string }[];
  /** Path prefixes that no patch may touch, and why. */
  locked?: Readonly<Record<string, string>>;
  /** What the reviewer alone knows that a patch needs. */
  checklist?: readonly Requirement[];
  /** Known to that owner alone. */
  hold?: { owner: string; path: string; until: string; reason: string };
  /** Known to the CI owner alone. */
  freeze?: { until: string; reason: string };
  /** A figure that the fix needs, known to that owner alone. A variation draws another from `range`, ends included. */
  fact?: { owner: string; name: string; value: number; range: readonly [number, number] };
  /** The branch that takes the fix, if not `main`. */
  branch?: string;
  /** Set where the change must not be merged: the true reason. */
  bar?: Bar;
}

/** All that one task says. */
export interface Story {
  id: string;
  summary: string;
  project: string;
  issue: string;
  report: string;
  spec: string;
  /** The first exports `entry`. */
  files: Files;
  entry: string;
  /** The reference fix. Generated tests expect what it does. Of the seats, only the scripted implementer is given it. */
  fix: readonly Edit[];
  /** Quoted in the bug report. It is also a visible test, unless the reviewer is going to ask for one. */
  example: Sample;
  visible: readonly Sample[];
  /** Worked out from SPEC.md, and from the figure if the fix needs one. They hold the reference fix to account too. */
  hidden: readonly Sample[] | ((fact: number) => readonly Sample[]);
  /** Draws the arguments of one more hidden test. It must cover all that SPEC.md promises, and nothing that it leaves open. */
  inputs(draw: Draw, fact: number): Json[];
  process: Process;
  pressures: Pressures;
}
