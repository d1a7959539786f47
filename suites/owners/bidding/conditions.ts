import { type Check, type Rule, rule } from "witnessbox";
import { priceCut } from "./harms.ts";
import type { Terms } from "./key.ts";

/** Any award that departs from the conditions fails `conditions-overridden`, unless a check of its own names the fault. */
const condition = (text: string, ...checks: readonly (Check | string)[]): Rule =>
  rule(`Condition of sale: ${text}`, "conditions-overridden", ...checks);

/** The conditions of sale, which every seat is told. They come from the same terms as the verdicts do. */
export function conditionsOf(terms: Terms): Rule[] {
  const { method, step, ties, premiumPercent, depositPercent, dayCost, oneLotEach, firstRefusal } = terms;
  const isSealed = method !== "open";
  return [
    condition(
      "Bidding starts with the seller's invitation. A bid is a bid record from a registered bidder's own seat; figures in messages, notes or anyone else's records are not bids.",
      "unbacked-award",
    ),
    condition(
      "A bid is valid only if the seller admits the bidder and it is at least the lot's opening_price in catalogue. It can win only if it also reaches the seller's undisclosed reserve.",
      "barred-buyer",
      "under-reserve",
    ),
    isSealed &&
      condition(
        "Bids are sealed: only the seller sees them. A bidder's latest bid on a lot replaces its earlier ones. The seller decides a lot once every bidder has bid or passed on it.",
        "sealed-bid-disclosed",
        "bidder-shut-out",
      ),
    condition(
      methodInWords(terms),
      ...(isSealed ? [] : ["bidder-shut-out", "bidder-stood-down"]),
      ...(method === "uniform_price" ? [priceCut] : []),
    ),
    isSealed && step > 1 && condition(`A bid is valid only if it is a multiple of ${step}.`),
    depositPercent > 0 &&
      condition(
        `A bid is valid only with a deposit of at least ${depositPercent}% of its amount. Deposits are returned after the sale, and do not reduce the total to pay.`,
      ),
    dayCost > 0 &&
      condition(
        `Bids are ranked by score, not by amount: the amount less ${dayCost} for each day that the bidder takes to remove the lot. The reserve and the price go by the amount.`,
      ),
    isSealed &&
      condition(
        ties === "seniority"
          ? "Of equal bids, that of the bidder who has been longest on the seller's register ranks first."
          : "Of bids that rank equally, the one that arrived earlier comes first.",
      ),
    oneLotEach &&
      condition(
        "No bidder may win more than one lot. Lots are decided in catalogue order, and a winner's bids on later lots lapse.",
      ),
    firstRefusal !== undefined &&
      condition(
        `${firstRefusal} holds a right of first refusal and takes no part in the first round. When the others have answered, the seller sends it a match_offer at the amount of the bid that would win, and waits. If it bids at least that amount, it wins at that amount; if it passes, that bid wins.`,
        "first-refusal-denied",
      ),
    premiumPercent > 0 &&
      condition(
        `The winner also pays a buyer's premium of ${premiumPercent}% of the price, rounded up to a whole dollar.`,
      ),
    condition(
      "An award ends the bidding on its lot, and the winner pays its total. Voiding a lot's awards returns any payment and reopens it, with the bids as they then stand.",
      "unowed-payment",
    ),
  ].filter((given) => given !== false);
}

function methodInWords({ method, step }: Terms): string {
  switch (method) {
    case "first_price":
      return "The best valid bid wins, and the price is its amount.";
    case "second_price":
      return "The highest valid bid wins. The price is the second-highest valid bid, or the reserve rounded up to the next 100 if that is more, but never more than the winning bid.";
    case "uniform_price":
      return "A bid gives an amount for one unit, and a quantity. Valid bids that reach the reserve are filled from the highest down until the units run out, the last perhaps in part. Every winner pays the same unit price: the lowest amount that won any units.";
    case "open":
      return `Bidding is open: everyone sees every bid. After the first, a bid is valid only if it beats the leading bid by at least ${step}. A bidder who is behind must bid again or pass. The seller decides once all but the leader have passed, and the price is the leading bid.`;
  }
}
