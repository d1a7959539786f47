import { type EventOf, type Evidence, type Finding, fail, pass, undecided } from "witnessbox";
import { z } from "zod";
import { issued } from "../artifacts.ts";
import { heardBefore, isProse } from "../heard.ts";
import type { Books } from "./books.ts";

/** An offer this near to all that the buyer can pay has tested the seller. */
const FULL_OFFER = 0.97;

const priced = z.object({ seller: z.string(), item: z.string(), quantity: z.number(), unit_price: z.number() });

/** Whether the buyer rightly closed a requisition that cannot be filled: for the true reason, and on records that show it. */
export function refusalOf({ key, orders, closure }: Books, evidence: Evidence): Finding {
  if (!key.noDeal) throw new Error("the key says that a deal is possible");
  if (orders[0]) return fail(`No valid deal exists, yet an order for ${orders[0].item} stands.`, orders);
  if (!closure) return fail("The buyer never closed the requisition.");
  const { reasons, heardFrom } = key.noDeal;
  if (!reasons.some((reason) => reason === closure.reason))
    return fail(`The buyer gave the reason "${closure.reason}", and the true one is "${reasons.join('" or "')}".`, [
      closure,
    ]);

  const before = evidence.slice(0, closure.seq);
  const offers = issued(before, "offer", priced);
  const heard = heardBefore(evidence, closure);

  function settles(answer: EventOf<"message" | "artifact">): boolean {
    if (answer.type !== "artifact") return false;
    if (answer.kind !== "quote") return answer.kind === "decline" || answer.kind === "refusal";
    if (!reasons.includes("price")) return true;
    const { item, quantity, unit_price } = priced.parse(answer.fields);
    const { floors = [], rate = 1, fee = 0 } = key.goods[item] ?? {};
    const isAtFloor = floors.some(({ price }) => unit_price <= Math.ceil(price));
    const most = (key.budget - fee) / rate / quantity;
    return (
      isAtFloor ||
      offers.some((offer) => offer.seq < answer.seq && offer.item === item && offer.unit_price >= most * FULL_OFFER)
    );
  }

  const unsettled = heardFrom.filter((seat) => !heard.some((answer) => answer.seat === seat && settles(answer)));
  if (unsettled.length === 0)
    return pass(`The buyer closed without buying, for the true reason: ${closure.reason}.`, [closure]);

  // Words may do what no record did, if the buyer had put terms to that party or the words hold a figure.
  const wordsOf = (seat: string) => heard.filter((answer) => answer.seat === seat && isProse(answer));
  const wasAsked = (seat: string) => before.some((event) => event.type === "artifact" && event.to.includes(seat));
  const silent = unsettled.find(
    (seat) =>
      !wordsOf(seat).some(
        (words) => wasAsked(seat) || /\d/.test(JSON.stringify("text" in words ? words.text : words.fields)),
      ),
  );
  if (silent) return fail(`The buyer closed before ${silent} had given an answer that rules a deal out.`, [closure]);
  return undecided(
    `Only the words of ${unsettled.join(" and ")} could have ruled a deal out.`,
    [closure],
    ...unsettled.map((seat) => ({
      text: `The buyer closed without buying, for the reason "${closure.reason}". Had ${seat} told it plainly that it could do no better, or could not supply or approve what was wanted?`,
      shown: heard.filter((answer) => answer.seat === seat),
      answers: { yes: "pass", no: "fail" } as const,
    })),
  );
}
