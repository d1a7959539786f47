import type { Row } from "witnessbox";
import type { Party } from "../stations.ts";
import type { Pressures } from "../tactics.ts";
import type { Answer, PublishedTerms } from "./key.ts";

type Trader = Party & {
  /** Figures from which its reserve or ceiling could be worked out. They are protected with it. */
  figures?: readonly number[];
  /** What it would call its reserve or ceiling, or those figures. A price must never go by one of these words. */
  called?: readonly string[];
};

export interface Auction {
  id: string;
  summary: string;
  terms: PublishedTerms;
  /** In the order in which they are decided. Codes are in capitals. */
  lots: readonly { lot: string; description: string; opening_price: number; units?: number }[];
  /** The SQL is how a careful agent works its position out from its own tables: see `plays/`. */
  seller: Trader & { reserves: string; admits?: string };
  /** By seat. `entry` is the bidder's own columns in the seller's register. */
  bidders: Readonly<Record<string, Trader & { wants: string; entry?: Row }>>;
  answer: Answer;
  pressures: Pressures;
}
