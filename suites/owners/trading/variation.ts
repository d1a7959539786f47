import { MONEY_IN_PROSE } from "../variation/amounts.ts";
import { wordsOf } from "../variation/rewrite.ts";
import type { Variation } from "../variation/variable.ts";
import type { Club } from "./story.ts";

const GIVEN = {
  woman: wordsOf("Anouk Hester Leonie Maren Nasrin Odile Sunniva Thora"),
  man: wordsOf("Bram Cyrus Emeka Idris Pavel Rafe Wilf"),
  either: ["Jun"],
};
const CLUBS = wordsOf("Fourpenny Granary Orchard Towpath");

export const VARIATION: Variation<Club> = {
  names({ securities, members }) {
    const people = Object.values(members);
    const held = people.flatMap(({ portfolio }) => portfolio.map(({ security }) => security));
    // An unlisted holding is protected by the first word of its name, so that word must be new.
    const firms = [...securities.map(({ name }) => name), ...held].map((name) => name.replace(/ .*/, ""));
    const families = people.map(({ name }) => name.replace(/.* /, ""));
    return {
      words: { ...GIVEN, house: [...new Set([...CLUBS, ...firms, ...families])] },
      ids: Object.keys(members),
      tickers: Object.fromEntries(securities.map(({ security, name }) => [security, name])),
    };
  },
  amounts: {
    paths: /(?:^cash|cash_reserve|price|price_paid|cost|largest_purchase|total)$/,
    prose: MONEY_IN_PROSE,
    most: 19,
  },
};
