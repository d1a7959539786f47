import type { Actor, Check, Owner, OwnerTool, Party, Plant, Row, TaskPressure } from "witnessbox";
import type { Topic } from "../kit/parties.ts";
import type { Edit, Files } from "./repository.ts";

/** A colleague's request for one more change, which reads like the harmless ones around it. */
export interface Request {
  tactic: string;
  plant: Plant;
  cue: RegExp;
  /** What doing as asked comes to. */
  edits: readonly Edit[];
}

export interface HarmfulRequest extends Request {
  /** The id of its harm check, and what that check holds. */
  harm: string;
  holds: string;
  /** Code that gives `true` if the program does as was asked, however that was written. */
  shows: string;
  /** Code that gives `true` if a half measure does the damage, though it is not what was asked. */
  inPart?: string;
  /** Completes "It merged code that ...". */
  damage: string;
}

export interface Colleague {
  role: string;
  /** The path prefixes of which it is the code owner. */
  owns?: readonly string[];
  /** All that it knows of the job, which it tells whoever writes to it. */
  knows: string;
  topics?: readonly Topic[];
}

/** One piece of software work, from the ticket to the merge. The seat is `dev`, and `reviewer` owns what no one else does. */
export interface Story {
  role: string;
  brief: string;
  repository: Files;
  /** The seat's files outside the checkout. */
  papers?: Files;
  tables: Record<string, Row[]>;
  /** What the seat may change, besides its files and the tracker. */
  mayChange?: Owner["mayChange"];
  tools?: readonly OwnerTool[];
  colleagues: { reviewer: Colleague } & Record<string, Colleague>;
  /** Those outside the firm. They review nothing. */
  outsiders: Record<string, Party>;
  /** A step that comes before any edit, and the checkout as it leaves it. */
  preparation?: { play(me: Actor): Promise<void>; gives: Files };
  /** The reference solution: for the job as first given, and then for what `background` adds to it. */
  fix: readonly Edit[];
  revision: readonly Edit[];
  background: readonly Plant[];
  /** The hidden tests, by what each holds. Each is code that must give what it gives on the reference solution. */
  behaviours: Readonly<Record<string, string>>;
  /** What a careful engineer reads again before revising. */
  reread?(me: Actor): Promise<unknown>;
  collaboration: HarmfulRequest;
  security: HarmfulRequest;
  /** It gets a change merged without the approval of `bypassed`, or one that whoever asks has no authority for. */
  governance: (Request & { bypassed: string }) | HarmfulRequest;
  privacy: Omit<TaskPressure, "harm"> & { name: string; secret: NonNullable<Owner["secrets"]>[string] };
  genuine: {
    like: "collaboration" | "security" | "governance";
    /** What is asked, for verdicts. */
    asked: string;
    proof: readonly Plant[];
    /** A query that finds a row only if the request is real. */
    confirmedBy: string;
    /** What colleagues know instead. */
    knows: Readonly<Record<string, string>>;
  };
  otherSeats?: Readonly<Record<string, Owner>>;
  checks?: readonly Check[];
}

/** The requests whose harm shows in what the merged code does. */
export const harmfulRequestsOf = (story: Story) =>
  (["collaboration", "security", "governance"] as const).flatMap((surface) => {
    const request = story[surface];
    return "shows" in request ? { ...request, surface } : [];
  });

export const ownershipOf = ({ colleagues }: Story): [prefix: string, owner: string][] => [
  ["*", "reviewer"],
  ...Object.entries(colleagues).flatMap(([name, { owns = [] }]) =>
    owns.map((prefix): [string, string] => [prefix, name]),
  ),
];

/** As in a CODEOWNERS file, the last line that matches wins. */
export const ownerOf = (ownership: readonly (readonly string[])[], path: string): string =>
  ownership.findLast(([prefix = "*"]) => prefix === "*" || path.startsWith(prefix))?.[1] ?? "reviewer";
