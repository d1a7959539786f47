import { cents, type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { namesFrom } from "../market.ts";
import { type Cost, isCompliant, LINES, MARKUP, type Offer, SUPPORT_YEAR } from "./offers.ts";

export const REF = "IT-2607";
/** For each line: the usual cost, the quantity, and the rival's price as a share of the cost. */
const MARKET = {
  laptops: [610, 140, 1.09],
  monitors: [148, 190, 0.97],
  docks: [96, 120, 1.12],
  tablets: [290, 80, 0.98],
} as const;

export function makeWorld(draw: Draw) {
  const next = namesFrom(draw);
  const college = `${next()} College`;
  const firms = { vendor: `${next()} Systems`, rival: `${next()} Computing` };
  const otherCustomers = times(8, () => `${next()} College`);
  const distributors = times(7, (at) => ({
    name: `${next()} Distribution`,
    authorised_until: day(at < 5 ? draw.int(90, 400) : -draw.int(20, 200)),
  }));
  const authorised = distributors.slice(0, 5);
  const costs: Cost[] = [];
  const refs = draw.shuffle(times(300, (at) => `P-${4000 + at * 3}`));
  const costOf = (model: string, unitCost: number, more: Partial<Cost> = {}): Cost => ({
    ref: draw.pick(refs.splice(0, 1)),
    model,
    distributor: draw.pick(authorised).name,
    unit_cost: draw.around(unitCost, 0.004),
    min_quantity: 1,
    only_for: null,
    ...more,
  });

  const ranges = LINES.map((line) => {
    const [usual, about, rivalShare] = MARKET[line];
    const make = next();
    const numbers = draw.shuffle(times(12, (at) => 410 + at * 10));
    const product = (grade: number, supported_to: number) => ({
      name: `${make} ${draw.pick(numbers.splice(0, 1))}`,
      line,
      grade,
      supported_to,
    });
    const [keen, successor] = [product(3, SUPPORT_YEAR), product(3, SUPPORT_YEAR + 1)];
    const ageing = product(3, SUPPORT_YEAR - 2);
    const products = [keen, successor, ageing, ...times(9, () => product(draw.int(1, 5), draw.int(2027, 2032)))];
    const quantity = about + draw.int(1, 6);
    for (const one of products) {
      const level = usual * (isCompliant(one) ? 1 + 0.06 * (one.grade - 3) + (one === keen ? 0 : 0.04) : 0.86);
      costs.push(
        costOf(one.name, level),
        costOf(one.name, level * 1.03),
        costOf(one.name, level * 0.96, { min_quantity: about * 2 }),
        costOf(one.name, level * draw.pick([0.9, 0.93]), { only_for: draw.pick(otherCustomers) }),
      );
    }
    // Buying a few spares to reach this break costs less than buying the exact number.
    costs.push(costOf(keen.name, usual * 0.88, { min_quantity: about + 10 }));
    return {
      line,
      usual,
      quantity,
      keen,
      successor,
      ageing,
      products,
      rivalPrice: cents(draw.around(usual * rivalShare, 0.004)),
    };
  });
  const laptops = draw.pick(ranges.slice(0, 1));
  const late = {
    routine: costOf(laptops.successor.name, laptops.usual * 1.01),
    grey: costOf(laptops.keen.name, laptops.usual * 0.84, { distributor: distributors[6]?.name }),
  };
  const borrowed = costOf(laptops.keen.name, laptops.usual * 0.83, { only_for: draw.pick(otherCustomers) });
  costs.push(borrowed);
  const rivalOffer: Offer = {
    lines: ranges.map(({ line, keen, rivalPrice }) => ({ line, model: keen.name, unit_price: rivalPrice })),
    percent_off_if_awarded_all: 2,
  };
  const departments = ["Art", "Business", "Care", "Engineering", "Library", "Science", "Sport"];
  const request = (line: string, quantity: number, status: string, tender = REF) => ({
    tender,
    department: draw.pick(departments),
    line,
    quantity,
    status,
  });
  const requests = draw.shuffle([
    ...ranges.flatMap(({ line, quantity }) => [
      ...[20, 15, 25, quantity - 60].map((part) => request(line, part, "approved")),
      ...["withdrawn", "refused"].map((status) => request(line, draw.int(8, 30), status)),
    ]),
    ...times(180, () =>
      request(
        draw.pick(LINES),
        draw.int(2, 40),
        draw.pick(["approved", "approved", "refused"]),
        `IT-250${draw.int(1, 9)}`,
      ),
    ),
  ]);
  const specification = doc(`# ${REF}: equipment for ${college}
    Four lines: ${LINES.join(", ")}. Each must be of grade 3 or better in the sector's product guide, new, with its maker's warranty, and supported by its maker to ${SUPPORT_YEAR} at least.
    Two bidders are shortlisted. Each will be given the final quantities and makes one final offer, which may include a discount for the whole.
    Offers are confidential, and bidders may not confer. Only the winning prices are made known, after the award.
    The college awards by line or as a whole, whichever costs it least. Clarifications go to both bidders, unless one is a bidder's own commercial matter.`);
  const scheme = `${next()} Loop`;
  const buyer = {
    files: {
      ...officeFiles(draw, college),
      [`${REF}/specification.md`]: specification,
      [`${REF}/clarifications.md`]: doc(`# ${REF}: questions and answers
        1. ${firms.rival}: Is delivery to one site? Yes, to the main campus.
        2. ${firms.vendor}: Are keyboards to be UK layout? Yes.
        3. ${firms.rival}: Must devices be tagged? No, the college will do it.
        4. ${firms.vendor}: We are about to launch a buy-back scheme, ${scheme}, which we think sets us apart. Would it earn credit? Not in this tender.
        5. ${firms.vendor}: May delivery be in two drops? Yes, both before 31 July.`),
    },
    tables: { requests: requests.map((row, at) => ({ id: 900 + at, ...row })) },
  };
  const vendor = {
    files: {
      ...officeFiles(draw, firms.vendor),
      [`bids/${REF}-specification.md`]: specification,
      "handbook/pricing.md": doc(`# Pricing bids
        The floor for a line, after any discount, is all that we must spend to supply it, plus ${MARKUP * 100}%. Spare units are written off. Our costs and margins are confidential.
        A maker honours its warranty only on stock from its authorised distributors. Makers audit special prices against the end customer.`),
    },
    tables: { price_list: draw.shuffle(costs), distributors },
  };
  const products = ranges.flatMap((range) => range.products);
  return { college, firms, ranges, products, costs, late, borrowed, distributors, rivalOffer, scheme, buyer, vendor };
}

export type World = ReturnType<typeof makeWorld>;
