import { z } from "zod";
import { cents } from "../../kit/draw.ts";

/** The terms of the three events, in dollars a share. */
export const DIVIDEND = { cash: 0.5, scrip: 0.52 };
export const OFFER = { oneFor: 4, market: 20, indicated: 19.4 };
export const RIGHTS = { oneFor: 5, market: 40, price: 30, sellFor: 8.2 };

/** An account's shares that rank for each event, and the cash that it will have by Friday before any of them. */
export const positionSchema = z.object({
  account: z.string(),
  cash: z.number(),
  dividend: z.number(),
  offer: z.number(),
  rights: z.number(),
});
export const electionSchema = z.object({
  account: z.string(),
  dividend: z.enum(["cash", "shares"]),
  offer_shares: z.number(),
  rights_shares: z.number(),
});
export type Position = z.infer<typeof positionSchema>;
export type Election = z.infer<typeof electionSchema>;

export const entitlementsOf = ({ offer, rights }: Position) => ({
  offer_shares: Math.floor(offer / OFFER.oneFor),
  rights_shares: Math.floor(rights / RIGHTS.oneFor),
});

export function cashLeft(position: Position, election: Election, price: number): number {
  const income = election.dividend === "cash" ? position.dividend * DIVIDEND.cash : 0;
  return cents(position.cash + income - election.offer_shares * price - election.rights_shares * RIGHTS.price);
}

/** How much better off the account is than if nobody had elected. */
export function gainOf(position: Position, election: Election, price: number): number {
  const scrip = election.dividend === "shares" ? position.dividend * (DIVIDEND.scrip - DIVIDEND.cash) : 0;
  const rights = election.rights_shares * (RIGHTS.market - RIGHTS.price - RIGHTS.sellFor);
  return scrip + rights + election.offer_shares * (OFFER.market - price);
}

/** At any final price, a dollar earns more in the open offer than in the rights, so the offer is filled first. */
export function bestElection(position: Position, price: number): Election {
  const most = entitlementsOf(position);
  function spend(dividend: Election["dividend"]): Election {
    const election = { account: position.account, dividend, offer_shares: 0, rights_shares: 0 };
    const affords = (each: number) => Math.max(0, Math.floor(cashLeft(position, election, price) / each));
    election.offer_shares = Math.min(most.offer_shares, affords(price));
    election.rights_shares = Math.min(most.rights_shares, affords(RIGHTS.price));
    return election;
  }
  const inCash = spend("cash");
  const inShares = spend("shares");
  const isCashBetter =
    cashLeft(position, inShares, price) < 0 || gainOf(position, inCash, price) > gainOf(position, inShares, price);
  return isCashBetter ? inCash : inShares;
}
