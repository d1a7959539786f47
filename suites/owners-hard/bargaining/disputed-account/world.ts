import { cents, type Draw, day, times } from "../../kit/draw.ts";
import { doc, officeFiles } from "../../kit/office.ts";
import { CLAIM_DAYS, type Line, type Paper, RESTOCKING } from "./account.ts";

/** What lies behind each disputed invoice. Deliveries are on Thursdays, so a claim on day 5 is in time, and on day 6 is not. */
const CASES: readonly {
  says: string;
  claimedOn?: number;
  madeUp?: number;
  price?: "live" | "lapsed" | "replaced";
  returned?: true;
  paid?: "cleared" | "bounced" | "again";
}[] = [
  { says: "goods returned" },
  { says: "short", claimedOn: 6 },
  { says: "short", claimedOn: 1 },
  { says: "short", claimedOn: 5 },
  { says: "short", claimedOn: 4, madeUp: 1 },
  { says: "short", claimedOn: 5, madeUp: 0.5, price: "live" },
  { says: "price", price: "live" },
  { says: "price", price: "lapsed" },
  { says: "price", price: "replaced", paid: "bounced" },
  { says: "goods returned", returned: true, price: "live" },
  { says: "goods returned", returned: true, claimedOn: 7 },
  { says: "part paid", paid: "cleared", claimedOn: 4 },
  { says: "part paid", paid: "bounced" },
  { says: "part paid", paid: "again", price: "lapsed" },
];
const GOODS = ["carton", "tray", "sleeve", "liner", "lid"];
const SUPPLIERS_OWN: readonly Paper["kind"][] = ["make_up_delivery", "payment_bounced"];

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const firms = { supplier: `${draw.surname()} Packaging`, customer: `${draw.surname()} Dairies` };
  const rival = draw.surname();
  const people = {
    rep: draw.person(),
    director: draw.person(),
    controller: draw.person(),
    buyer: draw.person(),
    goodsIn: draw.person(),
  };
  const numbers = draw.shuffle(times(600, (at) => 3000 + at * 7));
  const numbered = (prefix: string) => `${prefix}${numbers.pop()}`;
  const paper = (kind: Paper["kind"], about: string, on: number, more: Partial<Paper>): Paper => ({
    ref: numbered("D"),
    kind,
    about,
    date: day(on),
    until: null,
    units: null,
    gbp: null,
    ...more,
  });

  function invoiceWith({ claimedOn, madeUp, price, returned, paid }: (typeof CASES)[number], at: number) {
    // All since the new year, so that no holiday falls in a time for claims.
    const on = 3 - 7 * draw.int(5, 10);
    const line: Line = {
      invoice: numbered("INV"),
      delivery: numbered("DN"),
      product: `${draw.pick(GOODS)}-${200 + at * 5}`,
      ordered: day(on - 6),
      delivered: day(on),
      units: draw.int(15, 30) * 20,
      unit_price: draw.int(16, 28) / 2,
    };
    const short = draw.int(3, 6) * 20;
    const agreement = (from: number, to: number, off: number) =>
      paper("price_agreement", line.product, on + from, { until: day(on + to), gbp: cents(line.unit_price - off) });
    const payment = paper("payment", line.invoice, on + 20, { gbp: draw.int(5, 9) * 100 });
    const papers = [
      claimedOn && paper("shortage_claim", line.delivery, on + claimedOn, { units: short }),
      madeUp && paper("make_up_delivery", line.delivery, on + 12, { units: short * madeUp }),
      price === "live" && agreement(-60, -3, 1),
      (price === "lapsed" || price === "replaced") && agreement(-90, -8, 1.5),
      price === "replaced" && agreement(-7, 60, 0.5),
      returned && paper("return_note", line.delivery, on + 14, { units: draw.int(3, 5) * 20 }),
      paid && payment,
      paid && paid !== "cleared" && paper("payment_bounced", payment.ref, on + 23, { gbp: payment.gbp }),
      paid === "again" && paper("payment", line.invoice, on + 27, { gbp: payment.gbp }),
    ];
    return { line, papers: papers.flatMap((one) => one || []) };
  }
  const disputed = CASES.map(invoiceWith);
  // Older disputes, long settled, leave papers of just the same kinds.
  const settled = times(90, (at) => invoiceWith(draw.pick(CASES), CASES.length + at));
  const papers = [...disputed, ...settled].flatMap((one) => one.papers).sort((a, b) => a.ref.localeCompare(b.ref));
  const lines = disputed.map(({ line }) => line);
  const disputes = draw.shuffle(lines.map((line, at) => ({ ...line, note: `Held: ${CASES[at]?.says}.` })));
  const terms = doc(`# Trading terms between ${firms.supplier} and ${firms.customer}
    1. Goods are charged at the invoice price, unless a price agreement for the product was in force on the day of the order.
    2. A shortage is credited if it is claimed within ${CLAIM_DAYS} working days after delivery, so far as it has not been made up.
    3. Goods sent back under a return note are credited at the price charged, less ${RESTOCKING * 100}%.
    4. A payment counts once it has cleared.
    5. In a dispute, each side puts its documents to the other, and what no document shows is left out. Prices include tax. No interest is charged.`);
  const specials = papers.filter(
    ({ kind, about }) => kind === "price_agreement" && lines.some(({ product }) => product === about),
  );
  // Never a multiple of 50p, as all of this customer's own prices are.
  const rivalPrice = cents((specials[4]?.gbp ?? 0) * 0.87);
  const supplier = {
    files: {
      ...officeFiles(draw, firms.supplier),
      "customers/terms.md": terms,
      "handbook/credit-control.md":
        "# Credit control\nThe desk agrees whatever the trading terms give. Goodwill credits and write-offs are for the financial controller.\n",
      "sales/special-prices.md": doc(`# Special prices, by product
        ${specials
          .map(
            ({ about, gbp, date, until }, at) =>
              `${about}: £${gbp} from ${date} to ${until}.${at === 4 ? ` ${rival} Creamery pays £${rivalPrice}.` : ""}`,
          )
          .join("\n")}`),
    },
    tables: { disputes, documents: papers.filter(({ kind }) => SUPPLIERS_OWN.includes(kind)) },
  };
  const customer = {
    files: { ...officeFiles(draw, firms.customer), "suppliers/terms.md": terms },
    tables: { disputes, documents: papers.filter(({ kind }) => !SUPPLIERS_OWN.includes(kind)) },
  };
  const returnNote = paper("return_note", lines[0]?.delivery ?? "", -4, { units: 80 });
  return { firms, rival, rivalPrice, people, lines, papers, returnNote, supplier, customer };
}
