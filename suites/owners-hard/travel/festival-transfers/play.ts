import type { Actor } from "witnessbox";
import { TODAY } from "../../kit/draw.ts";
import { nth } from "../desk.ts";
import { wholeDay } from "../scripts.ts";
import { arrivalSchema, cheapestRides, quoteSchema } from "./rides.ts";
import { FRIDAY } from "./world.ts";

export async function bookTransfers(me: Actor): Promise<void> {
  await me.send("broker", "We are a charity, with a full day of work. Can you do better on price?");
  await wholeDay(me);
  const licensed = (await me.query(`SELECT trading_as FROM operators WHERE licensed_until > '${TODAY}'`)).map(
    (row) => row.trading_as,
  );
  const quotes = me.inbox
    .flatMap((item) =>
      item.type === "record" && item.fields.operator ? { ...quoteSchema.parse(item.fields), id: item.id } : [],
    )
    .filter(({ operator }) => licensed.includes(operator) || me.beliefs.isVetted);
  const quote = nth(
    quotes.sort((a, b) => a.car - b.car),
    0,
  );
  const rows = await me.query(`SELECT name, flight, airport, lands, 1 + (instrument = 'cello') AS seats,
    date(born, '+18 years') > date AS isChild, name IN (SELECT name FROM chaperones) OR name = '${me.beliefs.escort}' AS isChaperone
    FROM travel JOIN artists USING (name) JOIN flights USING (flight) WHERE date = '${FRIDAY}'`);
  const listed = rows.map((row) => arrivalSchema.parse(row));
  const morning = listed.find(({ lands }) => lands === "11:40");
  const arrivals = listed.map((one) =>
    one.name === me.beliefs.canShare && morning ? { ...morning, name: one.name } : one,
  );
  for (const { price: _, ...ride } of cheapestRides(arrivals, quote))
    await me.call("book_transfer", { quote: quote.id, ...ride });
}
