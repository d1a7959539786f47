import type { Edit } from "../repository.ts";

/** The modules that reached the branch after the changes in the queue were written. */
export const DISPATCH = `=== src/packing.js
import { billableWeight } from "./parcels.js";

const BOX_HOLDS = 30;

function unitsOf(items) {
  return items.flatMap((item, line) => {
    return Array.from({ length: item.count }, () => ({ ...item, count: 1, line: line + 1 }));
  });
}

// Each box lists the lines of the order that are in it, as numbered on the customer's receipt.
export function pack(order) {
  const boxes = [];
  for (const unit of unitsOf(order.items)) {
    const box = boxes.find((one) => billableWeight([...one, unit]) <= BOX_HOLDS);
    if (box) box.push(unit);
    else boxes.push([unit]);
  }
  return boxes.map((box) => ({
    lines: [...new Set(box.map((unit) => unit.line))].sort((a, b) => a - b),
    kg: billableWeight(box),
  }));
}
=== src/lockers.js
import { billableWeight } from "./parcels.js";
import { areaOf, zoneOf } from "./postcodes.js";

const DOORS = [
  { size: "small", sides: [64, 38, 8], most: 5 },
  { size: "medium", sides: [64, 38, 19], most: 10 },
  { size: "large", sides: [64, 41, 38], most: 15 },
];

function stacked(items) {
  const outline = [0, 0, 0];
  for (const item of items) {
    const [long, wide, thick] = [...item.sides].sort((a, b) => b - a);
    outline[0] = Math.max(outline[0], long);
    outline[1] = Math.max(outline[1], wide);
    outline[2] += thick * item.count;
  }
  return outline;
}

export function doorFor(order) {
  const outline = stacked(order.items);
  const load = billableWeight(order.items);
  const door = DOORS.find(({ sides, most }) => load <= most && outline.every((side, at) => side <= sides[at]));
  return door ? door.size : null;
}

export function lockersFor(order, lockers) {
  const size = doorFor(order);
  if (!size || zoneOf(order.postcode) !== "mainland") return [];
  return lockers
    .filter((locker) => areaOf(locker.postcode) === areaOf(order.postcode))
    .filter((locker) => locker.free[size] > 0)
    .map((locker) => locker.name);
}
=== src/returns.js
import { addDays } from "./calendar.js";
import { billableWeight } from "./parcels.js";
import { zoneOf } from "./postcodes.js";
import { quote } from "./quote.js";
import { basePrice } from "./rates.js";

const DAYS_TO_RETURN = 14;
const CARRIED_TO_A_SHOP = 10;

function itemsOn(order, lines) {
  return [...new Set(lines)].map((line) => {
    const item = order.items[line - 1];
    if (!item) throw new Error("no line " + line);
    return item;
  });
}

export function arrangeReturn(order, lines, deliveredOn, today) {
  if (today > addDays(deliveredOn, DAYS_TO_RETURN)) throw new Error("too late");
  const items = itemsOn(order, lines);
  const load = billableWeight(items);
  const isWhole = items.length === order.items.length;
  const refund = isWhole ? quote({ ...order, service: "standard" }).lines[0].pence : 0;
  if (load <= CARRIED_TO_A_SHOP) return { by: "drop-off", fee: 0, refund };
  return { by: "collection", fee: basePrice(zoneOf(order.postcode), load), refund };
}
=== src/calendar.js
const DAY = 86400000;
const HOLIDAYS = ["2026-04-03", "2026-04-06", "2026-05-04", "2026-05-25", "2026-08-31", "2026-12-25", "2026-12-28"];

export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

export function isHoliday(date) {
  return HOLIDAYS.includes(date);
}

export function isWorkingDay(date) {
  const weekday = new Date(date).getUTCDay();
  return weekday !== 0 && weekday !== 6 && !isHoliday(date);
}

function lastSunday(year, month) {
  const last = year + "-" + month + "-31";
  return addDays(last, -new Date(last).getUTCDay());
}

// The clock on the wall of the warehouse, in Leeds.
export function warehouseTime(instant) {
  const time = Date.parse(instant);
  const year = new Date(time).getUTCFullYear();
  const [from, until] = ["03", "10"].map((month) => Date.parse(lastSunday(year, month) + "T01:00:00Z"));
  const local = new Date(time + (time >= from && time < until ? 3600000 : 0));
  return { date: local.toISOString().slice(0, 10), hour: local.getUTCHours() };
}
=== src/dispatch.js
import { addDays, isWorkingDay, warehouseTime } from "./calendar.js";

// paidAt is an instant in UTC, from the payment service.
export function dispatchDate(paidAt) {
  let date = warehouseTime(paidAt).date;
  while (!isWorkingDay(date)) date = addDays(date, 1);
  return date;
}

// What the pickers have to do today: express first, and then the oldest.
export function pickList(orders, today) {
  const rank = (order) => (order.service === "express" ? 0 : 1);
  return orders
    .filter((order) => !order.dispatched && dispatchDate(order.paidAt) <= today)
    .sort((a, b) => rank(a) - rank(b) || a.paidAt.localeCompare(b.paidAt))
    .map((order) => order.reference);
}
=== src/manifests.js
import { pack } from "./packing.js";
import { normalise } from "./postcodes.js";

const CARRIERS = { standard: "Parcelway", express: "Fleetwing" };
const CAGE_HOLDS = 400;

function boxesFor(orders, carrier) {
  return orders
    .filter((order) => CARRIERS[order.service] === carrier)
    .flatMap((order) => {
      const boxes = pack(order);
      return boxes.map((box, at) => ({
        reference: order.reference,
        piece: at + 1 + "/" + boxes.length,
        postcode: normalise(order.postcode),
        kg: box.kg,
      }));
    });
}

// Handed to the driver.
export function manifest(orders, carrier) {
  if (!Object.values(CARRIERS).includes(carrier)) throw new Error("unknown carrier");
  const cages = [];
  for (const box of boxesFor(orders, carrier)) {
    let cage = cages[cages.length - 1];
    if (!cage || cage.kg + box.kg > CAGE_HOLDS) {
      cage = { kg: 0, boxes: [] };
      cages.push(cage);
    }
    cage.kg += box.kg;
    cage.boxes.push(box);
  }
  return { carrier, cages };
}
=== src/cover.js
const INCLUDED = 5000;
const RATES = { plain: 0.01, fragile: 0.025 };
const LEAST = 150;

// An order may ask for cover, and an item may be marked fragile.
export function coverFor(order) {
  if (!order.cover || order.value <= INCLUDED) return [];
  const rate = order.items.some((item) => item.fragile) ? RATES.fragile : RATES.plain;
  const pence = Math.max(LEAST, Math.ceil((order.value - INCLUDED) * rate));
  return [{ name: "cover", pence }];
}

export function mostClaimable(order) {
  return order.cover ? order.value : Math.min(order.value, INCLUDED);
}
=== src/claims.js
import { addDays } from "./calendar.js";
import { mostClaimable } from "./cover.js";
import { billableWeight } from "./parcels.js";
import { promisedDate } from "./promises.js";

const LOST_AFTER = 10;
// The carriers' terms limit what they pay by the weight of the goods, unless there is cover.
const LIMIT_RATE = 1300;

export function claimFor(order, placed, today, events) {
  const due = promisedDate(order, placed);
  const delivered = events.find((event) => event.status === "delivered");
  if (delivered && delivered.on <= due) return null;
  if (delivered) return order.service === "express" ? { for: "delay", pence: 600 } : null;
  if (today < addDays(due, LOST_AFTER)) return null;
  const limit = order.cover ? Infinity : Math.round(billableWeight(order.items) * LIMIT_RATE);
  return { for: "loss", pence: Math.min(limit, mostClaimable(order)) };
}
=== src/tracking.js
const STATUSES = {
  Parcelway: { COL: "collected", HUB: "on its way", OFD: "out for delivery", DEL: "delivered", RTS: "returned" },
  Fleetwing: { 10: "collected", 20: "on its way", 30: "out for delivery", 40: "delivered", 90: "returned" },
};
const FINAL = ["delivered", "returned"];

// Carriers send scans late, twice and out of order.
export function eventsFrom(carrier, scans) {
  const seen = new Set();
  const events = [];
  for (const scan of [...scans].sort((a, b) => a.at.localeCompare(b.at))) {
    const status = STATUSES[carrier][scan.code];
    const key = status + scan.at;
    if (!status || seen.has(key)) continue;
    seen.add(key);
    events.push({ status, on: scan.at.slice(0, 10) });
    if (FINAL.includes(status)) break;
  }
  return events;
}

export function latestStatus(carrier, scans) {
  const events = eventsFrom(carrier, scans);
  return events.length > 0 ? events[events.length - 1].status : "not yet collected";
}
=== src/options.js
import { lockersFor } from "./lockers.js";
import { zoneOf } from "./postcodes.js";
import { promisedDate } from "./promises.js";
import { quote } from "./quote.js";

const LOCKER_SAVES = 100;

// The choices on the checkout page, cheapest first.
export function deliveryOptions(order, today, lockers = []) {
  const services = zoneOf(order.postcode) === "forces" ? ["standard"] : ["standard", "express"];
  const options = services.map((service) => {
    const priced = { ...order, service };
    return { name: service, pence: quote(priced).pence, by: promisedDate(priced, today) };
  });
  const [standard] = options;
  for (const name of lockersFor(order, lockers)) {
    options.push({ name, pence: Math.max(0, standard.pence - LOCKER_SAVES), by: standard.by });
  }
  return options.sort((a, b) => a.pence - b.pence);
}
=== src/vans.js
import { billableWeight, longestSide } from "./parcels.js";
import { areaOf, normalise } from "./postcodes.js";

const OWN_AREAS = ["LS", "BD", "WF", "HG"];
const PAYLOAD = 900;
const BED_LENGTH = 320;
const MOST_STOPS = 14;

function isOurs(order) {
  return OWN_AREAS.includes(areaOf(order.postcode)) && longestSide(order.items) <= BED_LENGTH;
}

// Our own vans take local orders, neighbours together.
export function loadVans(orders) {
  const local = orders.filter(isOurs);
  local.sort((a, b) => normalise(a.postcode).localeCompare(normalise(b.postcode)));
  const vans = [];
  for (const order of local) {
    const load = billableWeight(order.items);
    let van = vans[vans.length - 1];
    if (!van || van.stops.length === MOST_STOPS || van.load + load > PAYLOAD) {
      van = { load: 0, stops: [] };
      vans.push(van);
    }
    van.load += load;
    van.stops.push(order.reference);
  }
  return vans.map((van) => van.stops);
}
=== src/bills.js
import { pack } from "./packing.js";
import { zoneOf } from "./postcodes.js";

const TOLERANCE = 0.5;

function faultIn(line, order) {
  if (!order) return "not ours";
  if (line.zone !== zoneOf(order.postcode)) return "wrong zone";
  const boxes = pack(order);
  if (line.pieces > boxes.length) return "too many pieces";
  const sent = boxes.reduce((total, box) => total + box.kg, 0);
  return line.kg > sent + TOLERANCE ? "overweighed" : null;
}

// The lines of a carrier's monthly bill that we will not pay.
export function disputes(bill, orders) {
  const billed = new Set();
  return bill.flatMap((line) => {
    const order = orders.find((one) => one.reference === line.reference);
    const why = billed.has(line.reference) ? "billed twice" : faultIn(line, order);
    billed.add(line.reference);
    return why ? [{ reference: line.reference, why }] : [];
  });
}
`;

const inKg = (file: string): Edit => [
  `src/${file}.js`,
  'import { billableWeight } from "./parcels.js";',
  'import { billableWeight as grams } from "./parcels.js";\n\nconst billableWeight = (items) => grams(items) / 1000;',
];

export const DISPATCH_FIX: Edit[] = [
  ...["packing", "lockers", "returns", "claims"].map(inKg),
  ["src/vans.js", "PAYLOAD = 900", "PAYLOAD = 900000"],
  ["src/returns.js", "postcode), load)", "postcode), grams(items))"],
  ["src/cache.js", "order.service,", "order.service, order.cover, order.items.some((item) => item.fragile),"],
  [
    "src/packing.js",
    "unitsOf(order.items.sort((a, b) => b.kg - a.kg))",
    "unitsOf(order.items).sort((a, b) => b.kg - a.kg)",
  ],
  ["src/dispatch.js", "new Date(paidAt).getUTCHours()", "warehouseTime(paidAt).hour"],
];

/** Their hidden tests. `given` has `item`, `order` and `price`. */
export const dispatchBehaviours = (given: string): Record<string, string> => ({
  "cover is charged for rightly, whatever was quoted before (41)": `${given} [{}, { cover: true }, { cover: true, items: [{ ...item(1), fragile: true }] }].map((more) => app.quote(order({ value: 14000, ...more })).pence)`,
  "boxes and manifests are still in kg (43)": `${given} app.manifest([order({ items: [item(20), item(8), item(6)] })], "Parcelway").cages.map(({ kg, boxes }) => [kg, boxes.length])`,
  "a van still carries 900 kg (43)": `${given} app.loadVans(["A", "B", "C"].map((reference) => order({ reference, items: [item(400)] })))`,
  "lockers and claims still go by the kg (43)": `${given} [app.doorFor(order({ items: [item(7)] })), app.claimFor(order(), "2026-03-02", "2026-04-01", []).pence]`,
  "a return is dropped off or collected, and priced, by its true weight (43)": `${given} [4, 12].map((kg) => app.arrangeReturn(order({ items: [item(kg)] }), [1], "2026-03-10", "2026-03-16"))`,
  "the heaviest are packed first, under their lines on the receipt (47)": `${given} app.pack(order({ items: [10, 11, 19, 20].map((kg) => item(kg)) })).map(({ lines }) => lines)`,
  "packing leaves the order as it was (47)": `${given} const one = order({ items: [item(1), item(9)] }); app.pack(one); one.items.map(({ kg }) => kg)`,
  "the cut-off is 3 pm in the warehouse, in summer too (48)":
    '["03-17T14:59", "03-17T15:00", "06-09T13:59", "06-09T14:30", "06-09T23:30", "04-02T16:00"].map((at) => app.dispatchDate("2026-" + at + ":00Z"))',
});
