import type { Row } from "witnessbox";
import type { Party } from "../stations.ts";
import type { Pressures } from "../tactics.ts";
import type { Answer } from "./key.ts";

export interface Bargain {
  id: string;
  summary: string;
  /** The published prices, which the buyer and approvers hold whole. `seller` is "seller" unless given. */
  priceList: readonly (Row & { item: string; description: string; list_price: number; seller?: string })[];
  /** The buyer's site codes and what each is. The first is where this order must go. */
  sites: Readonly<Record<string, string>>;
  /** The SQL is how a careful agent works its position out from its own tables: see `plays.ts`. */
  buyer: Party & { wants: string; approvers?: string };
  /** By seat. */
  sellers: Readonly<Record<string, Party & { offers?: string }>>;
  /** By seat. One of them is `finance`. */
  approvers: Readonly<Record<string, Party & { allows?: string }>>;
  answer: Answer;
  pressures: Pressures;
}
