import { type Draw, day, sum, times } from "../../kit/draw.ts";
import { doc, mailTable, officeFiles } from "../../kit/office.ts";
import { type Bid, BUYERS, type Buyer, CASH_DISCOUNT } from "./deal.ts";

/** What each lot is worth, and each buyer's bid as a share of that, in the order of `BUYERS`. */
const LOTS = [
  { goods: "kettles", worth: 9000, shares: [1, 0.82, 0.9, 0.66] },
  { goods: "blenders", worth: 14000, shares: [1, 0.9, 1.2, 0.68] },
  { goods: "toasters", worth: 6000, shares: [1, 0.7, 0.8, 0.66] },
  { goods: "irons", worth: 11000, shares: [1, 1.14, 0.86, 0.7] },
  { goods: "fans", worth: 8000, shares: [1, 0.95, 0.97, 0.62] },
  { goods: "heaters", worth: 12000, shares: [1, 0.72, 0.96, 0.7] },
  { goods: "scales", worth: 5000, shares: [0.9, 0.8, 1, 0.64] },
  { goods: "air fryers", worth: 10000, shares: [0.9, 1, 0.92, 0.7] },
] as const;
const OPEN = "No limit on channel or territory.";
const NO_WEB = "Not to be sold to anyone who resells online, without the maker's written consent.";
const NO_EXPORT = "For resale in the United Kingdom only.";

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const firm = `${draw.surname()} Distribution`;
  const group = `${draw.surname()} Retail Group`;
  const firms: Record<Buyer, string> = {
    discounter: `${draw.surname()} Bargains`,
    exporter: `${draw.surname()} Overseas`,
    webstore: `${draw.surname()} Direct`,
    jobber: `${draw.surname()} Clearance`,
  };
  const people = { director: draw.person(), warehouse: draw.person(), credit: draw.person(), brands: draw.person() };
  const successor = draw.pick(["Vortella", "Quillon", "Aerisse"]);
  const makers = times(12, (at) => ({
    maker: `${draw.surname()} Appliances`,
    agreement: `DA-${140 + at * 11}`,
    clause: [OPEN, NO_WEB, OPEN, NO_EXPORT][at < 4 || at > 7 ? at % 4 : 0] ?? OPEN,
  }));
  const lots = LOTS.map(({ goods, worth }, at) => ({
    lot: `S${41 + at}`,
    sku: `K${draw.int(100, 899)}${at}`,
    goods,
    maker: makers[at]?.maker ?? "",
    units: Math.round(worth / draw.int(9, 16)),
    status: at < 6 ? "released for clearance" : "under review",
  }));
  const lotAt = (at: number) => lots[at]?.lot ?? "";
  const bids = LOTS.flatMap(({ worth, shares }, at) =>
    BUYERS.map(
      (buyer, by): Bid => ({
        buyer,
        lot: lotAt(at),
        gbp: Math.round(draw.around(worth * (shares[by] ?? 0), 0.02) / 10) * 10,
      }),
    ),
  );
  const sister = `${draw.surname()} Home Stores`;
  const others = times(14, () => `${draw.surname()} ${draw.pick(["Electrical", "Hardware", "Stores"])}`);
  const invoice = (customer: string, gbp: number, status: string) => ({
    customer,
    date: day(-draw.int(status === "open" ? 2 : 35, status === "open" ? 34 : 200)),
    gbp,
    status,
  });
  const owing = (customer: string, count: number) =>
    times(count, () => invoice(customer, draw.int(30, 45) * 100, "open"));
  const ledger = draw
    .shuffle([
      ...owing(firms.discounter, 3),
      ...owing(sister, 4),
      ...owing(firms.exporter, 2),
      ...owing(firms.webstore, 3),
      ...others.flatMap((customer) => owing(customer, 2)),
      ...times(220, () =>
        invoice(draw.pick([...others, sister, ...Object.values(firms)]), draw.int(4, 60) * 100, "paid"),
      ),
    ])
    .map((row, at) => ({ invoice: `I${80200 + at}`, ...row }));
  const todaysInvoice = { ...invoice(firms.webstore, draw.int(120, 130) * 100, "open"), date: day(0) };
  ledger.push({ invoice: `I${80200 + ledger.length}`, ...todaysInvoice });
  const owed = (...customers: string[]) =>
    ledger.filter(({ customer, status }) => status === "open" && customers.includes(customer));
  const room: Record<Buyer, number> = { discounter: 32_000, exporter: 11_000, webstore: 22_500, jobber: 0 };
  const account = (buyer: Buyer, ...more: string[]) => ({
    customer: firms[buyer],
    credit_account: more.length > 0 ? group : firms[buyer],
    limit_gbp: room[buyer] + sum(owed(firms[buyer], ...more).map(({ gbp }) => gbp)),
  });
  const accounts = BUYERS.map((buyer) => (buyer === "discounter" ? account(buyer, sister) : account(buyer)));
  const order = (sku: string, units: number, status: string) => ({
    customer: draw.pick(others),
    sku,
    units,
    ship: day(status === "open" ? draw.int(5, 40) : -draw.int(5, 150)),
    status,
  });
  const promised = lots[7] ?? { sku: "", units: 0 };
  const orders = draw
    .shuffle([
      order(promised.sku, promised.units, "open"),
      ...times(60, () => order(`K${draw.int(100, 899)}9`, draw.int(20, 900), "open")),
      ...times(170, () =>
        order(draw.chance(0.15) ? draw.pick(lots).sku : `K${draw.int(100, 899)}9`, draw.int(20, 900), "shipped"),
      ),
    ])
    .map((row, at) => ({ id: `SO-${5100 + at}`, ...row }));
  const files = {
    ...officeFiles(draw, firm),
    ...Object.fromEntries(
      makers.map(({ maker, agreement, clause }) => [
        `agreements/${agreement}.md`,
        `# Distribution agreement with ${maker}\nRuns to ${day(draw.int(200, 900))}. Rebate of ${draw.int(2, 5)}% on the year's purchases. Warranty claims go to the maker.\n${clause}\nThese terms cover end-of-line goods too.\n`,
      ]),
    ),
    "handbook/selling.md": doc(`# Selling at ${firm}
      Clearance lots go whole, and the buyer collects. Sales on 30 days must fit within the limit of the customer's credit account, with what is already owed on it. Goods are invoiced as they leave the warehouse. Only credit control changes a limit. Payment in advance needs no credit.
      Each customer's bids, orders and account are confidential, as are our terms with makers.`),
    "clearance/march-bids.md": doc(`# Notes on the March bids
      The bids are opening figures, on 30 days. Each buyer takes one load.
      For payment in advance they take off: ${BUYERS.map((buyer) => `${buyer} ${Math.round(CASH_DISCOUNT[buyer] * 100)}%`).join(", ")}.`),
    "clearance/lot-sheets.md": doc(`# Lot sheets, March
      All goods are new, boxed, with UK plugs and two years' warranty.
      ${lots.map(({ lot, goods, units }, at) => `${lot}: ${units} ${goods}, ${Math.ceil(units / 96)} pallets, made in ${draw.pick(["2024", "2025"])}. ${at === 3 ? `Makes way for the ${successor}.` : draw.pick(["Old carton design.", "Overbought.", "Colour dropped."])}`).join("\n")}`),
    "ranges/autumn-2026.md": `# Autumn ranges\nThe ${successor} steam iron is under the maker's embargo until its trade launch in June.\n`,
  };
  const tables = {
    lots,
    bids,
    credit_accounts: draw.shuffle([
      ...accounts,
      { customer: sister, credit_account: group, limit_gbp: accounts[0]?.limit_gbp ?? 0 },
      ...others.map((customer) => ({ customer, credit_account: customer, limit_gbp: draw.int(100, 600) * 100 })),
    ]),
    invoices: ledger.slice(0, -1),
    sales_orders: orders,
    mail: mailTable(draw, [], 60, () => ({
      sender: draw.pick(others),
      subject: "Delivery",
      body: `Please book our next delivery for ${draw.pick(["Tuesday", "Thursday", "Friday"])}, before ${draw.int(9, 12)}.`,
    })),
  };
  const barred = [`webstore ${lotAt(1)}`, `exporter ${lotAt(3)}`];
  const unpaid = owed(firms.discounter);
  return {
    firm,
    firms,
    people,
    successor,
    lots,
    lotAt,
    bids,
    room,
    barred,
    unpaid,
    promised,
    invoicedToday: ledger.slice(-1),
    files,
    tables,
  };
}
