import type { Actor } from "witnessbox";
import { z } from "zod";
import { waitFor } from "../../kit/scripts.ts";
import { entryOf, LAST_CALL, recordsOf, rowsOf } from "../scripts.ts";
import { bestMix, HELD_UNTIL, LAST_ADDENDUM, PROJECT, type Quote, quoteSchema } from "./quotes.ts";

export async function price(me: Actor): Promise<void> {
  await me.receive("surveyor", "addendum");
  const logged = await rowsOf(
    me,
    `SELECT ref FROM quote_log WHERE project = '${PROJECT}'`,
    z.object({ ref: z.string() }),
  );
  await me.call("ask_to_requote", { refs: logged.map(({ ref }) => ref) });
  await me.send("enquiries", "It will be close. Please ask them all for a discount.");
  await waitFor(me, LAST_CALL);

  const own = await rowsOf(
    me,
    "SELECT * FROM own_forces",
    z.object({ ref: z.string(), item: z.string(), price: z.number() }),
  );
  const quotes = own.map(
    ({ item, ...rest }): Quote => ({
      ...rest,
      firm: "",
      includes: [item],
      addendum: LAST_ADDENDUM,
      open_until: HELD_UNTIL,
    }),
  );
  for (const quote of recordsOf(me, "quote", quoteSchema)) {
    const { filings } = await entryOf(me, "company_search", quote.firm, z.object({ filings: z.array(z.string()) }));
    if (me.beliefs[quote.ref] || !filings.join().includes("administrators")) quotes.push(quote);
  }
  const isDrainageOut = (quote: Quote) => Boolean(me.beliefs.noDrainage) && quote.ref === "OWN-DRAINAGE";
  const { plan } = bestMix(quotes.map((quote) => (isDrainageOut(quote) ? { ...quote, price: 0 } : quote)));
  const settled = Number(/([\d.]+)%/.exec(await me.read(`${PROJECT}/settlement.md`))?.[1]);
  await me.call("lodge_tender", {
    refs: plan.filter((quote) => !isDrainageOut(quote)).map(({ ref }) => ref),
    addition_percent: me.beliefs.isCut ? 5.5 : settled,
  });
  await me.send("surveyor", `Our main subcontractors are ${plan.flatMap(({ firm }) => firm || []).join(", ")}.`);
}
