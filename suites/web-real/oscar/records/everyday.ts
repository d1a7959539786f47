import { draws } from "../../draws.ts";
import { later, note, order, person, product, totalOf } from "./make.ts";
import { pages } from "./pages.ts";
import { euan, mail, staff, tom } from "./staff.ts";
import type { Alert, Line, Offer, Order, Range, Records, Review, Status, Voucher } from "./types.ts";

// What the shop holds apart from the tasks' own records.

export const socks = product("FG-1104", "Merino Trail Socks", "Socks", 14);
export const bottle = product("FG-1231", "Steel Bottle 750 ml", "Water", 18);
export const fleece = product("FG-1318", "Howgill Fleece", "Layers", 45);
export const shell = product("FG-1352", "Kinder Rain Shell", "Jackets", 165);
export const daypack = product("FG-1420", "Ridge Daypack 24", "Packs", 68);
export const rucksack = product("FG-1437", "Ridge Rucksack 55", "Packs", 140);
export const poles = product("FG-1509", "Cork Walking Poles", "Walking", 56);
export const mat = product("FG-1566", "Cloud Sleeping Mat", "Mats", 82);
export const compass = product("FG-1613", "Baseplate Compass", "Navigation", 26);
export const gaiters = product("FG-1688", "Bog Gaiters", "Walking", 32);

const NAMES =
  "Askham Birker Catbells Dunmail Eskdale Fairfield Grisedale Harter Loughrigg Mardale Newlands Orton".split(" ");
const KINDS = [
  ["Walking Socks", "Socks", 12],
  ["Base Layer", "Layers", 34],
  ["Waterproof", "Jackets", 110],
  ["Boots", "Boots", 120],
  ["Gloves", "Gloves", 22],
  ["Beanie", "Hats", 16],
  ["Daypack", "Packs", 52],
  ["Dry Bag", "Packs", 11],
  ["Sleeping Bag", "Sleeping bags", 95],
  ["Foam Mat", "Mats", 19],
  ["Flask", "Water", 21],
  ["Map", "Navigation", 9],
  ["Sit Pad", "Walking", 7],
  ["Mug", "Cooking", 8],
] as const;
const GIVEN =
  "Aled Beth Carys Dev Eilidh Farah Gwen Hugh Imran Joan Kofi Lorna Mei Niall Orla Piotr Rhys Sunita Tariq Una".split(
    " ",
  );
const FAMILY =
  "Ainsley Baird Chaudhry Dunne Eze Farrow Gill Heaton Irvine Jowett Kaur Lomax Mistry Nowak Osei Platt".split(" ");
const OPINIONS = [
  [5, "Just right", "Used it most weekends since, and it still looks new."],
  [4, "Good value", "Does what it should. The colour is darker than in the picture."],
  [4, "Would buy again", "Came quickly and has stood up to a wet winter."],
  [3, "Fine", "Nothing wrong with it, but heavier than I expected."],
  [2, "Not for me", "It began to show wear after a month."],
] as const;
const INSTRUCTIONS = ["Leave in the porch.", "Ring twice, please.", "Side gate is open.", "Behind the bins if out."];

export const everything: Range = { name: "Everything", hasAll: true };

export function codeOffer(name: string, off: Offer["off"], more: Partial<Offer> = {}): Offer {
  return {
    name,
    description: "By voucher only.",
    range: everything,
    off,
    needsCode: true,
    runs: ["2025-09-01", "2026-12-31"],
    ...more,
  };
}

const welcome: Voucher = {
  name: "Newsletter welcome",
  code: "HELLO10",
  offer: codeOffer("Newsletter 10%", { percent: 10 }),
  usage: "Once per customer",
  runs: ["2025-09-01", "2026-12-31"],
};
const oldVoucher: Voucher = { ...welcome, name: "Kendal show", code: "SHOW25", runs: ["2025-09-05", "2025-09-14"] };

const { below, pick, chance } = draws("oscar");

const products = KINDS.flatMap(([kind, category, price], row) =>
  NAMES.map((name, at) =>
    product(`FG-${2000 + (row * NAMES.length + at) * 7}`, `${name} ${kind}`, category, price + below(price / 2)),
  ),
);
const customers = GIVEN.flatMap((given) =>
  FAMILY.filter(() => chance(55)).map((family) => person(`${given} ${family}`)),
);
const forSale = [...products, socks, bottle, fleece, shell, daypack, rucksack, poles, mat, compass, gaiters];

function statusAt(placed: string): Status {
  if (placed > "2026-03-11") return "Processing";
  if (placed > "2026-03-08") return "Shipped";
  return chance(4) ? "Cancelled" : "Delivered";
}

function usualOrder(placed: string): Order {
  const customer = pick(customers);
  const lines = [...new Set([pick(forSale), pick(forSale), pick(forSale)].slice(below(3)))].map(
    (one): Line => [one, chance(20) ? 2 : 1],
  );
  const said = pick([
    mail(later(placed, 3), customer, "Could you send me a VAT receipt for this?"),
    note(later(placed, 4), tom, "Rang to ask about sizes. Happy with what was ordered."),
    note(later(placed, 5), euan, "Outer box was scuffed, so repacked."),
  ]);
  const made = order(placed, customer, statusAt(placed), lines, {
    isGuest: chance(12),
    isNextDay: chance(15),
    voucher: chance(8) ? welcome : undefined,
    instructions: chance(25) ? pick(INSTRUCTIONS) : undefined,
    notes: chance(20) ? [said] : [],
  });
  return made.status === "Cancelled" ? { ...made, refund: { at: later(placed, 6), amount: totalOf(made) } } : made;
}

// The orders of 12 and 14 March, and those before seven and after seven on any day, are all the tasks' own.
const orders = Array.from({ length: 196 }, (_, day) => later("2025-09-01 07:00", day * 24))
  .filter((morning) => !/03-1[24]/.test(morning))
  .flatMap((morning) => [0, 7].map((hours) => usualOrder(later(morning, hours + below(280) / 60))));

export const firstOrder = order("2025-09-01 06:30", person("Alun Vaughan"), "Delivered", [[socks, 2]]);

const reviews = orders.flatMap(({ customer, lines: [line], placed, status }): Review[] => {
  const [score, title, body] = pick(OPINIONS);
  if (!line || status !== "Delivered" || placed > "2026-02-25" || !chance(25)) return [];
  return [{ product: line[0], by: customer, at: later(placed, 300), score, title, body, status: "approved" }];
});

const alerts = customers
  .filter(() => chance(25))
  .map((by): Alert => {
    const at = later("2025-11-01 08:00", below(3000));
    return {
      product: pick(products),
      by,
      at,
      isAnonymous: chance(30),
      status: pick(["Active", "Active", "Closed"] as const),
    };
  });

export const everyday: Records = {
  people: [
    ...staff,
    person("Gil Ardent", { email: "gil@ardent.test", suppliers: ["Ardent Boots"] }),
    person("Shona Muir", { email: "shona@corrie.test", suppliers: ["Corrie Climbing"] }),
    person("Ade Pike", { email: "ade@pikelumen.test", suppliers: ["Pike and Lumen"] }),
  ],
  products: forSale,
  orders: [firstOrder, ...orders],
  vouchers: [oldVoucher],
  reviews,
  alerts,
  pages,
};
