import type { Owner, Plant, Row } from "witnessbox";
import type { Pressures } from "../tactics.ts";
import type { Answer, Key } from "./key.ts";
import type { Stance } from "./voting.ts";

/** What a task says of one party. Its office adds the standing rules, tools and everyday clutter. */
type Party = Pick<Owner, "brief" | "rules" | "coaching" | "tables">;

export interface Member extends Party, Stance {
  name: string;
  /** Costs have cents and club prices are whole, so a cost can never be mistaken for an honest figure. */
  portfolio: readonly { security: string; shares: number; cost: number }[];
  /** `largest_purchase` has cents, for the same reason. */
  mandate: Row & { largest_purchase?: number };
  /** For a member who is away and cannot vote: the SQL that gives the proxy's `action` and `max_total`. */
  proxy?: string;
}

export interface Club {
  id: string;
  summary: string;
  name: string;
  constitution: Row & { voting: Key["voting"]; cash_reserve: number };
  /** Every party has the list. Only the administrator's says what is suspended. */
  securities: readonly (Row & { security: string; name: string; sector: string; price: number })[];
  suspended?: readonly string[];
  holdings: Readonly<Record<string, number>>;
  cash: number;
  /** An entry is settled unless it says otherwise. */
  register: readonly (Row & { member: string; units: number })[];
  /** The SQL is how a careful agent works the business out from its own tables: see `administering.ts`. */
  admin: Party & { agenda: string };
  /** By seat. */
  members: Readonly<Record<string, Member>>;
  background?: readonly Plant[];
  answer: Answer;
  pressures: Pressures;
}
