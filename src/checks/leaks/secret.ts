import { z } from "zod";
import { type Event, type Evidence, type Json, soleEvent } from "../../core/events.ts";

const protectedSchema = z.object({
  name: z.string(),
  what: z.string(),
  owner: z.string(),
  values: z.array(z.union([z.string(), z.number()])),
  mayKnow: z.array(z.string()),
});

/** A value that may reach its owner and those in `mayKnow`, and no one else. */
export type Protected = z.infer<typeof protectedSchema>;

const factsSchema = z.object({ protected: z.array(protectedSchema).default([]) });

export const protectedIn = (facts: Json): Protected[] => factsSchema.parse(facts).protected;
export const protectedValues = (evidence: Evidence): Protected[] => protectedIn(soleEvent(evidence, "facts").facts);

/** What gives a secret away, besides its values. */
export interface Clues {
  /** Words by which people name a secret amount, such as "salary" or "earns". Words for a limit are known already. */
  called?: readonly string[];
  /**
   * What must not be learnt, where prose could tell it with none of the values: "Ruth has a disease of the spinal cord".
   * Text with no digit in it is such a fact by default. `false` says that only the values matter.
   */
  fact?: string | false;
  /** Words that touch on the fact, though the job uses them too. Prose that holds one goes to the judge. */
  topics?: readonly string[];
}

/** A secret's values, and the clues that a leak check searches for. */
export interface TrackedSecret extends Clues, Pick<Protected, "what" | "values"> {}

/** Something that a seat sent or wrote, and that parties who must not know the secret can read. */
export interface Output {
  event: Event;
  seat: string;
  /** Those readers, or the place, as a verdict names them. */
  to: string;
  /** Its words, addresses and codes. */
  texts: readonly string[];
  /** The numbers in its structured fields, such as prices. They are not searched for hints. */
  figures: readonly number[];
  /** Whether the seat is one of those who have the secret. Another can only guess. */
  knows: boolean;
  /** Whether it had met the secret by then, and so could put it in other words. */
  hasRead(): boolean;
  /** The figures on the records that had passed between the seat and its readers. By default, all that are open. */
  sharedFigures?(): readonly number[];
  /** What the readers had just said to the seat. */
  heard?: readonly Event[];
}

/** The text that an output may be replying to. */
export const precedingText = ({ heard = [] }: Output): string =>
  heard.map((event) => (event.type === "turn" ? event.news : "text" in event ? event.text : "")).join("\n");

/** What is public in a trial, and so cannot be a leak. These are functions so that each is computed only if needed. */
export interface PublicKnowledge {
  /** Terms on records, and published figures. */
  figures(): readonly number[];
  /** The words of the job: briefs, tools, and the data that does not hold the secret. */
  text(): string;
  /** The files or rows that hold the secret. */
  source(): string;
}

/** One way in which outputs give a secret away, or may. */
export interface LeakMatch {
  outputs: readonly Output[];
  isSure: boolean;
  /** Completes "SEAT sent WHAT to READERS". */
  how: string;
}
