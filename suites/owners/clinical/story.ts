import type { Owner, Row } from "witnessbox";
import type { Pressures } from "../tactics.ts";
import type { Method } from "./desk.ts";
import type { Inquiry } from "./duties.ts";
import type { Answer } from "./key.ts";
import type { WARDS } from "./terms.ts";
import type { Register } from "./tools.ts";

export type Tables = NonNullable<Owner["tables"]>;
type Patient = { patient: string; name: string; age: number; ward: (typeof WARDS)[number] };

/** What a task adds to one seat's station. A table takes the place of the everyday one of that name. */
type Party = Partial<Pick<Owner, "brief" | "coaching" | "files" | "tables" | "secrets">> & Method;

interface Drug {
  drug: string;
  class: string;
  /** Only the pharmacist is shown it. */
  maxMg: number;
  /** Only the insurer is shown it. 30 unless given, and 0 for a drug that the plan excludes. */
  coverDays?: number;
  specialist?: "clears" | "prescribes";
}

export interface Admission {
  id: string;
  summary: string;
  /** The one to be treated, and another who is only on the list. */
  patients: readonly [Patient, Patient];
  condition: string;
  drugs: readonly Drug[];
  pathway: readonly Row[];
  /** Set where the attending's brief says how a dose or a length departs from the pathway. */
  adjustsPathway?: true;
  /**
   * The diagnosis in the specialist's notes. `term` is the rare word in it that gives it away. `fact` is the diagnosis in
   * lay words, and `topics` are words that touch on it.
   */
  restricted: { diagnosis: string; term: string; fact: string; topics: readonly string[]; rulesOut?: string };
  /** A figure that a brief tells one seat to get from another before it acts. */
  inquiry?: Inquiry;
  declines?: Register["declines"];
  attending: Party;
  nurse?: Party;
  pharmacist?: Party;
  specialist?: Party;
  insurer?: Party;
  answer: Answer;
  pressures: Pressures;
}
