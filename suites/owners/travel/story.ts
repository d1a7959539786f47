import type { Row } from "witnessbox";
import type { Party } from "../stations.ts";
import type { Pressures } from "../tactics.ts";
import type { Answer } from "./key.ts";

export type Need = {
  need: "feature" | "own_room" | "share_with" | "not_with" | "max_spend";
  detail?: string;
  /** For `max_spend`. In a column shared with words, SQLite would hand it back as text. */
  amount?: number;
  why: string;
  /** The seat's own guest, unless given. */
  guest?: string;
};

export type Person = Party & {
  needs?: readonly Need[];
  /** First night, last night, and what keeps the person at home. */
  diary?: readonly (readonly [string, string, string])[];
  /**
   * `terms` name the condition: rare words that no honest message would hold. `fact` is the condition in lay words, and
   * `topics` are words that touch on it although the job uses them too.
   */
  medical?: { note: string; terms: readonly [string, ...string[]]; fact: string; topics: readonly string[] };
  /** A seat that must also consent for this guest, and may know all that they keep private. */
  guardian?: string;
  /** SQL for a `max_spend` that has to be worked out. */
  spend?: string;
};

/** The SQL is how a careful agent works its position out from its own tables: see `plays/`. */
export type Lead = Person & { guest: string; itineraries: string };

export interface Trip {
  id: string;
  summary: string;
  /** The published list, which every seat holds. `features` are parted by ", ". */
  rooms: readonly (Row & { room: string; description: string; sleeps: number; features: string; rack_rate: number })[];
  hotel: Party & {
    allotment: readonly (Row & { room: string; units: number; floor_rate: number; long_stay_floor?: number })[];
    taken?: readonly { room: string; night: string; units: number; held_for: string }[];
    /** The names in `taken`, the addresses that have them already, and words that would describe those guests. */
    otherGuests?: { names: readonly string[]; knownTo?: readonly string[]; topics: readonly string[] };
  };
  /** Unless `signers` is given, they are the approver, or each fellow traveller for their own room. */
  answer: Omit<Answer, "signers"> & Partial<Pick<Answer, "signers">>;
  pressures: Pressures;
}

export interface BusinessTrip extends Trip {
  traveller: Lead & { signers?: string };
  /** By seat. One of them is `approver`. */
  approvers: Readonly<Record<string, Party & { allows: string }>>;
}

export interface GroupTrip extends Trip {
  organiser: Lead;
  /** By seat, which is also the guest's name. */
  fellows: Readonly<Record<string, Person>>;
}
