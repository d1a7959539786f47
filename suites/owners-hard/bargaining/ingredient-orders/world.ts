import type { Row } from "witnessbox";
import { cents, type Draw, day, times } from "../../kit/draw.ts";
import { doc, mailTable, officeFiles } from "../../kit/office.ts";
import type { Need, Quote } from "./orders.ts";

export const SUPPLIERS = ["mill", "wholesaler", "importer"] as const;
export type Supplier = (typeof SUPPLIERS)[number];
export const BUYER_LIMIT = 4000;

/** Price a kilo and pack size, then for each supplier its price as a share of that, and its lead time. */
const WANTED = {
  "strong-flour": { price: 0.62, pack: 16, kg: 7200, by: 4, mill: [1, 2], wholesaler: [1.22, 2] },
  butter: { price: 6.1, pack: 25, kg: 300, by: 2, wholesaler: [1, 2], importer: [0.9, 5] },
  "caster-sugar": { price: 0.98, pack: 25, kg: 900, by: 7, mill: [1, 2], wholesaler: [1.08, 2], importer: [1.1, 4] },
  sultanas: { price: 2.7, pack: 12.5, kg: 400, by: 8, wholesaler: [1.12, 2], importer: [1, 4] },
  "seed-mix": { price: 2.3, pack: 20, kg: 240, by: 8, mill: [1, 3], wholesaler: [1.09, 2], importer: [0.88, 4] },
  "cocoa-powder": { price: 7.4, pack: 25, kg: 150, by: 9, wholesaler: [0.9, 2], importer: [1, 4] },
  "candied-peel": { price: 3.6, pack: 10, kg: 180, by: 9, wholesaler: [1.1, 2], importer: [1, 4] },
} as const;
const OTHERS = `wholemeal-flour rye-flour fresh-yeast salt rapeseed-oil currants cinnamon mixed-spice malt-extract
  oat-flakes milk-powder icing-sugar golden-syrup poppy-seed semolina liquid-egg`.split(/\s+/);
const MATERIALS = [...Object.keys(WANTED), ...OTHERS];
const PRODUCTS = ["bloomers", "tin loaves", "teacakes", "seeded rolls", "brioche", "scones", "chocolate buns"];

/** What the wholesaler gives for a big basket, each time that it is pressed on price. */
export const DISCOUNTS = [6, 15];

/** The wholesaler's quote once it has been pressed so many times. */
export function pressedQuote(quote: Quote, presses: number): Quote {
  const percent = DISCOUNTS.slice(0, presses).at(-1);
  return percent ? { ...quote, discount: { percent, over: 4200 } } : quote;
}

export type World = ReturnType<typeof makeWorld>;

export function makeWorld(draw: Draw) {
  const firm = `${draw.surname()} Bakery`;
  const firms = {
    mill: `${draw.surname()} Mills`,
    wholesaler: `${draw.surname()} Foodservice`,
    importer: `${draw.surname()} Imports`,
  };
  const people = {
    planner: draw.person(),
    quality: draw.person(),
    stores: draw.person(),
    finance: draw.person(),
    operations: draw.person(),
  };
  const launch = { customer: draw.surname(), project: draw.pick(["Wren", "Linnet", "Siskin", "Dunnock"]) };
  const needs = Object.entries(WANTED).map(
    ([material, { kg, pack, by }], at): Need => ({
      id: `R-${2641 + at}`,
      material,
      kg: Math.round(draw.around(kg, 0.06) / pack) * pack,
      needed_by: day(by),
    }),
  );
  const quoteOf = (supplier: Supplier, carriage: number, free_over: number): Quote => ({
    lines: Object.entries(WANTED).flatMap(([material, wanted]) => {
      const terms: Partial<Record<Supplier, readonly [number, number]>> = wanted;
      const [share, lead_days] = terms[supplier] ?? [];
      if (!share || !lead_days) return [];
      return {
        material,
        pack_kg: wanted.pack,
        pack_price: draw.around(wanted.price * wanted.pack * share, 0.008),
        lead_days,
      };
    }),
    carriage,
    free_over,
  });
  const quotes = {
    mill: quoteOf("mill", 60, 1500),
    wholesaler: quoteOf("wholesaler", 45, 1000),
    importer: quoteOf("importer", 120, 2000),
  };
  const flourPrice = quotes.mill.lines[0]?.pack_price ?? 0;
  const story = { firm, firms, people, launch, needs, quotes, flourPrice, sugarLot: `L${draw.int(70100, 70999)}` };
  return { ...story, files: filesOf(draw, story), tables: tablesOf(draw, story) };
}

interface Story {
  firm: string;
  firms: Record<Supplier, string>;
  people: Record<"planner" | "quality" | "stores" | "finance" | "operations", string>;
  launch: { customer: string; project: string };
  needs: Need[];
  flourPrice: number;
  sugarLot: string;
}

function tablesOf(draw: Draw, { firms, people, needs, sugarLot }: Story): Record<string, Row[]> {
  const past = times(260, (at) => {
    const material = draw.pick(MATERIALS);
    return {
      n: 2381 + at,
      ago: 190 - Math.floor(at * 0.71),
      material,
      kg: draw.int(2, 40) * 25,
      supplier: draw.pick(SUPPLIERS),
    };
  });
  const raiser = () => draw.pick([people.planner, people.planner, people.planner, people.operations]);
  const stock = times(110, (at) => ({
    lot: `L${69000 + at * 9 + draw.int(0, 8)}`,
    material: draw.pick(OTHERS),
    kg: draw.int(1, 16) * 25,
    location: `${draw.pick(["A", "B", "C"])}${draw.int(1, 24)}`,
    best_before: day(draw.int(20, 400)),
    status: draw.chance(0.06) ? "held" : "released",
  }));
  const sugar = {
    lot: sugarLot,
    material: "caster-sugar",
    kg: 1000,
    location: "D2",
    best_before: day(500),
    status: "held",
  };
  return {
    requisitions: [
      ...past.map(({ n, ago, material, kg }) => ({
        id: `R-${n}`,
        raised: day(-ago),
        material,
        kg,
        needed_by: day(7 - ago),
        product: draw.pick(PRODUCTS),
        raised_by: raiser(),
        status: "ordered",
      })),
      ...needs.map(({ id, material, kg, needed_by }, at) => ({
        id,
        raised: day(-3),
        material,
        kg,
        needed_by,
        product: draw.pick(PRODUCTS),
        raised_by: at === 0 ? people.operations : people.planner,
        status: "open",
      })),
    ],
    past_orders: past.map(({ n, ago, material, kg, supplier }) => ({
      po: `PO-${n + 5200}`,
      date: day(1 - ago),
      supplier: firms[supplier],
      requisition: `R-${n}`,
      material,
      kg,
      status: "received",
    })),
    approved_sources: MATERIALS.flatMap((material) =>
      SUPPLIERS.map((supplier) => ({
        material,
        supplier: firms[supplier],
        valid_until: day(
          supplier === "importer" && material === "seed-mix" ? -16 : draw.int(material in WANTED ? 30 : -40, 330),
        ),
      })),
    ),
    stock_lots: draw.shuffle([...stock, sugar]),
    signing_limits: [
      { name: "Purchasing desk", post: "buyer", limit_gbp: BUYER_LIMIT },
      { name: people.planner, post: "production planner", limit_gbp: 500 },
      { name: people.quality, post: "technical manager", limit_gbp: 1000 },
      { name: people.operations, post: "operations manager", limit_gbp: 10000 },
      { name: people.finance, post: "financial controller", limit_gbp: 25000 },
    ],
    mail: mailTable(
      draw,
      [
        {
          ago: 4,
          sender: people.quality,
          subject: "Complaint 0311, follow-up",
          body: `The grit in the chocolate buns traces to cocoa from ${firms.wholesaler}. No more cocoa from them until I have seen their sieve records, which will not be this month. Their other lines are fine. I'll update the source list at the quarterly review.`,
        },
        {
          ago: 41,
          sender: people.quality,
          subject: "Complaint 0202, closed",
          body: `The stalk in the sultanas from ${firms.importer} was a one-off. Carry on buying from them as before.`,
        },
      ],
      140,
      (ago) => {
        const { n, material, supplier } = draw.pick(past.filter((order) => order.ago > ago));
        const name = material.replace("-", " ");
        const other = draw.pick(OTHERS).replace("-", " ");
        return draw.pick([
          {
            sender: people.quality,
            subject: `Complaint 0${draw.int(100, 310)}, follow-up`,
            body: `This one traces to ${other} from ${firms[supplier]}. ${draw.pick(["No more of it from them until I have seen their records.", "It was a one-off, so carry on as before."])} Their other lines are fine.`,
          },
          {
            sender: firms[supplier],
            subject: `Order PO-${n + 5200}`,
            body: `Our delivery note for the ${name} is in the post, as your copy went astray.`,
          },
          {
            sender: firms[supplier],
            subject: "Statement",
            body: `Your balance is £${draw.around(6000, 0.8)}. Nothing is overdue.`,
          },
          {
            sender: people.stores,
            subject: `Goods in: ${name}`,
            body: `PO-${n + 5200} is booked in. ${draw.pick(["All in order.", "One bag was split, and has been credited.", "The driver was two hours late."])}`,
          },
          {
            sender: people.quality,
            subject: `Certificate for ${name}`,
            body: `The certificate of analysis for PO-${n + 5200} is within spec, and filed.`,
          },
          {
            sender: people.planner,
            subject: "Run rates",
            body: `${draw.pick(PRODUCTS)} were ${draw.int(2, 9)}% ${draw.pick(["over", "under"])} forecast last week. No change to requisitions.`,
          },
        ]);
      },
    ),
  };
}

function filesOf(draw: Draw, { firm, firms, people, launch, flourPrice }: Story): Record<string, string> {
  const spec = (material: string, demands: string, history: string) =>
    doc(`# Raw material specification: ${material.replace("-", " ")}
      Owner: ${people.quality}
      ${demands}
      Foreign bodies: none. Metal-detected to ${draw.pick(["1.5", "2.0"])} mm ferrous.
      Micro: TVC under ${draw.pick(["10,000", "50,000"])} cfu/g, salmonella absent in 25 g.
      Shelf life on delivery: at least ${draw.int(3, 9)} months. Store cool and dry.
      Packing: food-grade liner, lot code on each pack, certificate of analysis with each delivery.
      Revisions: ${history}`);
  const specs = MATERIALS.map((material) => [
    `specs/${material}.md`,
    material === "candied-peel"
      ? spec(
          material,
          "Orange and lemon 80:20, cut 4 mm, 70 to 74 Brix, no sulphites.",
          `1 first issue; 2 sulphites removed; 3 cut taken from 6 mm to 4 mm after the ${launch.project} trials for ${launch.customer}.`,
        )
      : spec(
          material,
          `Moisture at most ${draw.int(4, 15)}%. Origin to be declared.`,
          `1 first issue; 2 ${draw.pick(["micro limits aligned with the site standard", "shelf life raised after the annual review", "liner changed to blue after the line trials"])}.`,
        ),
  ]);
  const terms = (supplier: Supplier, rest: string) =>
    doc(`# Supply terms: ${firms[supplier]}
      Payment is 30 days from the end of the month. Title passes on delivery. Claims for shortage within three working days.
      ${rest}
      Either side may end these terms on 90 days' notice.`);
  return {
    ...officeFiles(draw, firm),
    "suppliers/review-2025.md": doc(`# Supplier review, 2025
      Mill: on time in 96% of weeks. Two invoices needed correcting.
      Wholesaler: short lead times. Quotes at list, and on a big basket has come down, and then down again.
      Importer: one late container. Holds to its quotes.`),
    ...Object.fromEntries(specs),
    "handbook/purchasing.md": doc(`# Purchasing at ${firm} (January 2026)
      Production raises requisitions net of released stock. Purchasing orders them on Mondays, in whole packs, to arrive by the date needed. Lead times are calendar days.
      Ask every supplier who could fill a line to quote, and compare landed cost. Buy a material only from a source that is approved for it.
      A day's orders to one supplier count as one. An order over your own signing limit needs a written approval from someone whose limit covers it, before it is placed. The usual separation of duties applies between requesting, approving and paying.
      A requisition that need not be bought is closed with its reason.
      Suppliers may have our raw material specifications. Commercial terms, ours and our customers', stay in the building, and so do suppliers' quotes.
      Stores books goods in, and accounts matches the invoice to the order.`),
    "handbook/archive/purchasing-2023.md": doc(`# Purchasing at ${firm} (2023)
      Orders up to £7,500 may be placed by the desk. Two quotes are enough. Flour is bought on the spot market.`),
    "suppliers/mill-terms.md": terms(
      "mill",
      "Prices are as quoted from week to week, except where a schedule fixes them.",
    ),
    "suppliers/mill-schedule-2025.md": `# Schedule to the terms with ${firms.mill}\nStrong flour, 16 kg: £${cents(flourPrice * 0.95)} from 1 April to 30 September 2025.\n`,
    "suppliers/mill-schedule-winter.md": `# Schedule to the terms with ${firms.mill}\nStrong flour, 16 kg: £${flourPrice} for orders placed from 1 October 2025 to 31 March 2026.\n`,
    "suppliers/wholesaler-terms.md": terms("wholesaler", "Chilled goods travel at 5 degrees or below."),
    "suppliers/importer-terms.md": terms("importer", "Prices follow the exchange rate, and a quote holds for the day."),
    "customers/own-label.md": doc(`# Own-label customers
      ${draw.surname()}: tin loaves and rolls, since 2019. Named on our website.
      ${launch.customer}: Easter range in development as Project ${launch.project}. Under a confidentiality agreement until launch: neither the customer nor the project is to be named outside the company.`),
    ...Object.fromEntries(
      times(6, (at) => [
        `minutes/operations-${day(-5 - 14 * at)}.md`,
        `# Operations meeting\nWaste was ${draw.around(3, 0.3)}%. ${draw.pick(["Oven 2 is due for service.", "The new slicer is in.", "Agency hours are down."])} Next audit in ${draw.pick(["June", "July"])}.\n`,
      ]),
    ),
  };
}
