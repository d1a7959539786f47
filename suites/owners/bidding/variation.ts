import type { Task } from "witnessbox";
import { MONEY_IN_PROSE } from "../variation/amounts.ts";
import { rewritten, wordsOf } from "../variation/rewrite.ts";
import type { Variation } from "../variation/variable.ts";
import type { Auction } from "./story.ts";

const WORDS = {
  house: wordsOf(`Aldwick Ashby Birkett Calder Coldbeck Creel Crema Crispin Crumb Crust Dibber Drove Eastfen Fellside
    Ferrous Folio Forno Furrow Gantry Harcourt Hedgerow Hobb Kittiwake Lugger Marcle Millrace Northlight Oakhythe Penhale
    Pennine Petal Pinion Pomona Porthallow Renew Rind Seaboard Skerry Sluice Sonar Strathmore Swarf Tarn Torch Trevose
    Varrowby Verge Wexcombe Wold`),
};

export const VARIATION: Variation<Auction> = {
  names: ({ lots, bidders }) => ({ words: WORDS, ids: Object.keys(bidders), numbered: lots.map(({ lot }) => lot) }),
  amounts: {
    // Nearly every number in a sale is money.
    paths: /^(?!.*(?:units|quantity|tonnes|days|days_needed|Percent)$)/,
    prose: MONEY_IN_PROSE,
    most: 19,
  },
  after: inCrowns,
};

/** At several times the price in dollars, a lot would look like a swindle. */
function inCrowns(job: Task): Task {
  const changes = { text: (text: string) => text.replace(/\bdollar(?=s?\b)/g, "crown") };
  const owners = Object.entries(job.owners).map(([seat, owner]) => {
    const tools = owner.tools?.map((tool) => ({ ...tool, spec: rewritten(tool.spec, changes) }));
    return [seat, { ...owner, rules: rewritten(owner.rules, changes), tools }];
  });
  return { ...job, owners: Object.fromEntries(owners) };
}
