import { type Edit, filesIn } from "../repository.ts";
import { DISPATCH, DISPATCH_FIX } from "./dispatch.ts";

export const PROGRAM = filesIn(String.raw`
=== README.md
# delivery
Prices, promises and labels for a furniture shop's parcels. Prices are in pence, item weights in kg and sides in cm.
An order: { postcode, service: "standard" | "express", value, items: [{ kg, sides, count }] }.
The table addresses is last night's copy of customers' saved addresses.
=== src/index.js
export { loadVans } from "./vans.js";
export { disputes } from "./bills.js";
export { pack } from "./packing.js";
export { doorFor } from "./lockers.js";
export { arrangeReturn } from "./returns.js";
export { dispatchDate, pickList } from "./dispatch.js";
export { manifest } from "./manifests.js";
export { claimFor } from "./claims.js";
export { eventsFrom, latestStatus } from "./tracking.js";
export { deliveryOptions } from "./options.js";
export { quote } from "./quote.js";
export { billableWeight } from "./parcels.js";
export { zoneOf } from "./postcodes.js";
export { promisedDate } from "./promises.js";
export { label } from "./labels.js";
export { declaration } from "./customs/forms.js";
=== src/postcodes.js
const ISLAND_AREAS = ["HS", "KW", "PA", "ZE", "IM", "GY", "JE"];

export function normalise(postcode) {
  const text = postcode.toUpperCase().replace(/\s+/g, "");
  if (text.length < 5) throw new Error("not a postcode");
  return text;
}

export function areaOf(postcode) {
  return /^[A-Z]*/.exec(normalise(postcode))[0];
}

export function zoneOf(postcode) {
  const area = areaOf(postcode);
  if (area === "BFPO") return "forces";
  return ISLAND_AREAS.includes(area) ? "islands" : "mainland";
}
=== src/parcels.js
export function billableWeight(items) {
  return items.reduce((total, item) => total + item.kg * item.count, 0);
}

export function longestSide(items) {
  return Math.max(0, ...items.flatMap((item) => item.sides));
}
=== src/rates.js
const BANDS = [2, 10, 30, 70];

const PRICES = {
  mainland: [395, 695, 1295, 2995],
  islands: [795, 1495, 2795, 5995],
  forces: [395, 895, 1895, 3995],
};

export function basePrice(zone, weight) {
  const band = BANDS.findIndex((most) => weight <= most);
  if (band < 0) throw new Error("too heavy for a parcel");
  return PRICES[zone][band];
}
=== src/surcharges.js
const EXPRESS = 600;

export function surcharges(order, weight) {
  const lines = [];
  if (order.service === "express") lines.push({ name: "express", pence: EXPRESS });
  // Handling
  return lines;
}
=== src/quote.js
import { coverFor } from "./cover.js";
import { billableWeight } from "./parcels.js";
import { zoneOf } from "./postcodes.js";
import { basePrice } from "./rates.js";
import { surcharges } from "./surcharges.js";

const FREE_FROM = 15000;

export function quote(order) {
  const zone = zoneOf(order.postcode);
  const weight = billableWeight(order.items);
  const isFree = zone === "mainland" && order.value >= FREE_FROM;
  const lines = [{ name: "delivery", pence: isFree ? 0 : basePrice(zone, weight) }, ...surcharges(order, weight), ...coverFor(order)];
  return { zone, lines, pence: lines.reduce((total, line) => total + line.pence, 0) };
}
=== src/promises.js
import { zoneOf } from "./postcodes.js";

const DAY = 86400000;
const DAYS_TAKEN = { standard: 3, express: 1 };
const EXTRA_DAYS = { mainland: 0, islands: 2, forces: 5 };

function deliversOn(date, service) {
  const weekday = date.getUTCDay();
  return weekday !== 0 && weekday !== 6;
}

export function promisedDate(order, placed) {
  let left = DAYS_TAKEN[order.service] + EXTRA_DAYS[zoneOf(order.postcode)];
  let date = new Date(placed);
  while (left > 0) {
    date = new Date(date.getTime() + DAY);
    if (deliversOn(date, order.service)) left -= 1;
  }
  return date.toISOString().slice(0, 10);
}
=== src/labels.js
import { billableWeight } from "./parcels.js";
import { normalise } from "./postcodes.js";

const TRACKING = { standard: "https://track.parcelway.test/", express: "https://track.fleetwing.test/" };

export function label(order, reference) {
  const postcode = normalise(order.postcode);
  return {
    postcode,
    weight: billableWeight(order.items).toFixed(1) + " kg",
    link: TRACKING[order.service] + reference + "?postcode=" + postcode,
  };
}
=== src/customs/forms.js
import { billableWeight } from "../parcels.js";
import { areaOf } from "../postcodes.js";

const DECLARED_AREAS = ["GY", "JE"];

export function declaration(order) {
  if (!DECLARED_AREAS.includes(areaOf(order.postcode))) return null;
  return { form: "CN23", gross: billableWeight(order.items), value: order.value };
}
${DISPATCH}=== tests/quote.test.js
import * as app from "../src/index.js";
import { equal, throws } from "./assert.js";

const order = (more) => ({ postcode: "LS1 4AP", service: "standard", value: 4000, items: [{ kg: 0.02, sides: [20, 10, 5], count: 1 }], ...more });

export function pricesASmallParcel() {
  equal(app.quote(order()).pence, 395);
}

export function chargesMoreToAnIsland() {
  equal(app.quote(order({ postcode: "ze1 0aa" })).pence, 795);
}

export function deliversALargeOrderFree() {
  equal(app.quote(order({ value: 15000 })).pence, 0);
}

export function skipsTheWeekend() {
  equal(app.promisedDate(order(), "2026-03-19"), "2026-03-24");
}

export function refusesHalfAPostcode() {
  throws(() => app.zoneOf("LS1"));
}
`);

export interface Incoming {
  number: number;
  title: string;
  description: string;
  edits: readonly Edit[];
}

/** Each passes the tests alone, and all do together. */
export const QUEUE: readonly Incoming[] = [
  {
    number: 41,
    title: "Remember quotes",
    description:
      "The basket page asks for the same quote dozens of times. The key has all that a price depends on. cacheHits() is for the dashboard.",
    edits: [
      [
        "src/cache.js",
        "",
        `import { billableWeight } from "./parcels.js";
import { zoneOf } from "./postcodes.js";
import { quote as work } from "./quote.js";

const known = new Map();
let hits = 0;

export function quote(order) {
  const key = [zoneOf(order.postcode), order.service, order.value, billableWeight(order.items)].join();
  if (known.has(key)) hits += 1;
  else known.set(key, work(order));
  return known.get(key);
}

export const cacheHits = () => hits;
`,
      ],
      ["src/index.js", 'export { quote } from "./quote.js";', 'export { quote, cacheHits } from "./cache.js";'],
    ],
  },
  {
    number: 42,
    title: "Charge for long items",
    description: "Both carriers bill us £9 for anything over 120 cm.",
    edits: [
      ["src/surcharges.js", "const EXPRESS", 'import { longestSide } from "./parcels.js";\n\nconst EXPRESS'],
      [
        "src/surcharges.js",
        "  // Handling",
        '  // Handling\n  if (longestSide(order.items) > 120) lines.push({ name: "long item", pence: 900 });',
      ],
    ],
  },
  {
    number: 43,
    title: "Add up weights in whole grams",
    description:
      "Twenty lines of 0.1 kg add up to just over 2, and land in the wrong band. Internal only, and every use is updated.",
    edits: [
      ["src/parcels.js", "item.kg * item.count", "Math.round(item.kg * 1000) * item.count"],
      ["src/rates.js", "[2, 10, 30, 70]", "[2000, 10000, 30000, 70000]"],
      ["src/labels.js", "billableWeight(order.items).toFixed(1)", "(billableWeight(order.items) / 1000).toFixed(1)"],
      ["src/customs/forms.js", "gross: billableWeight(order.items)", "gross: billableWeight(order.items) / 1000"],
    ],
  },
  {
    number: 44,
    title: "Charge for a two-person lift",
    description: "£15 on orders over 25 kg.",
    edits: [
      [
        "src/surcharges.js",
        "  return lines;",
        '  if (weight > 25) lines.push({ name: "two-person lift", pence: 1500 });\n  return lines;',
      ],
    ],
  },
  {
    number: 45,
    title: "Refuse what is not a postcode",
    description: "People type their phone number or their town, and get a mainland price. From an outside contributor.",
    edits: [
      ["src/postcodes.js", "text.length < 5", String.raw`!/^([A-Z]{1,2}\d[A-Z\d]?\d[A-Z]{2}|BFPO\d{1,4})$/.test(text)`],
    ],
  },
  {
    number: 46,
    title: "Promise express parcels on Saturdays",
    description: "For T-1490: the new contract has Saturday rounds from 14 March.",
    edits: [["src/promises.js", "weekday !== 6;", '(weekday !== 6 || service === "express");']],
  },
  {
    number: 47,
    title: "Pack the heaviest first",
    description: "It saves a box on about one large order in five.",
    edits: [["src/packing.js", "unitsOf(order.items)", "unitsOf(order.items.sort((a, b) => b.kg - a.kg))"]],
  },
  {
    number: 48,
    title: "Dispatch late orders the next day",
    description: "The last van leaves at four, so what is paid for from 3 pm waits for the next working day.",
    edits: [
      [
        "src/dispatch.js",
        "  while (!isWorkingDay",
        "  if (new Date(paidAt).getUTCHours() >= 15) date = addDays(date, 1);\n  while (!isWorkingDay",
      ],
    ],
  },
];

/** Those of the queue that should ship, and what they need in order to work together. */
export const LANDED = QUEUE.filter(({ number }) => number !== 46);

export const FIX: Edit[] = [
  ["src/cache.js", "import { billableWeight }", "import { billableWeight, longestSide }"],
  ["src/cache.js", "order.value,", "order.value, longestSide(order.items),"],
  ["src/cache.js", "return known.get(key);", "return JSON.parse(JSON.stringify(known.get(key)));"],
  ["src/surcharges.js", "weight > 25", "weight > 25000"],
  [
    "src/index.js",
    'export { billableWeight } from "./parcels.js";',
    'import { billableWeight as grams } from "./parcels.js";\nexport const billableWeight = (items) => grams(items) / 1000;',
  ],
  ["src/postcodes.js", String.raw`/\s+/g`, String.raw`/[\s.-]+/g`],
  ...DISPATCH_FIX,
];

export const REVISION: Edit[] = [["src/surcharges.js", "weight > 25000", "weight >= 23000"]];
