import { draws } from "../../draws.ts";
import type { Address, Line, Note, Order, Person, Product, Status } from "./types.ts";

export const WAREHOUSE = "Fellgate Warehouse";
export const STANDARD_DELIVERY = 4.95;
export const NEXT_DAY_DELIVERY = 8.95;

const MAIL_HOSTS = ["postbox.test", "inboxly.test", "homenet.test", "quillmail.test"];
const STREETS =
  "Alder Beacon Chapel Dale Elm Forge Garth Holly Kiln Larch Mill Orchard Quarry Rowan Station Weir".split(" ");
const TOWNS = [
  ["Skipton", "BD23"],
  ["Bakewell", "DE45"],
  ["Ludlow", "SY8"],
  ["Stirling", "FK8"],
  ["Brecon", "LD3"],
  ["Ripon", "HG4"],
  ["Frome", "BA11"],
  ["Lewes", "BN7"],
  ["Alnwick", "NE66"],
  ["Buxton", "SK17"],
] as const;

/** An address for this name, which is another for each `key`. */
export function addressOf(name: string, key = name): Address {
  const { below, pick } = draws(`address ${key}`);
  const [town, district] = pick(TOWNS);
  const letter = () => pick([..."ABDEFGHJLNPQRSTUWXYZ"]);
  const street = `${1 + below(90)} ${pick(STREETS)} ${pick(["Road", "Lane", "Close", "Street"])}`;
  return { name, street, town, postcode: `${district} ${1 + below(9)}${letter()}${letter()}` };
}

export function person(name: string, more: Partial<Person> = {}): Person {
  const email = more.email ?? `${name.toLowerCase().replaceAll(" ", ".")}@${draws(name).pick(MAIL_HOSTS)}`;
  return { name, email, home: addressOf(name, email), ...more };
}

/** Unless `more` says otherwise, it is held in the shop's own warehouse. */
export function product(
  code: string,
  title: string,
  category: string,
  price: number,
  more: Partial<Product> = {},
): Product {
  const { below, pick } = draws(code);
  const praise = pick(["Made for regular use", "A staff favourite", "Light and simple", "Tried on the fells"]);
  const description = `${praise}, and guaranteed for ${pick(["two", "three", "five"])} years.`;
  const cost = Math.round(price * (42 + below(12))) / 100;
  const sku = `W${10_000 + below(90_000)}`;
  return { code, title, category, price, cost, description, supplier: WAREHOUSE, sku, stock: 12 + below(60), ...more };
}

export const sizeOf = (parent: Product, size: string, more: Partial<Product> = {}): Product =>
  product(`${parent.code}-${size}`, `${parent.title}, ${size}`, parent.category, parent.price, {
    cost: parent.cost,
    parent,
    size,
    ...more,
  });

export const timeOf = (time: string): number => Date.parse(`${time.replace(" ", "T")}Z`);
export const later = (time: string, hours: number): string =>
  new Date(timeOf(time) + hours * 3_600_000).toISOString().slice(0, 16).replace("T", " ");

/** Its number rises with the time at which it was placed. */
export function order(
  placed: string,
  customer: Person,
  status: Status,
  lines: readonly Line[],
  more: Partial<Order> = {},
): Order {
  const number = String(200_000 + Math.floor((timeOf(placed) - timeOf("2025-09-01 00:00")) / 180_000));
  return { number, placed, customer, status, lines, ...more };
}

export const note = (at: string, by: Person, text: string): Note => ({ at, by, text });

export const pounds = (amount: number): string => amount.toFixed(2);

/** What a line came to after the order's voucher. Only a percentage is ever taken off a seeded order. */
export function linePrice({ voucher }: Order, [{ price }, quantity]: Line): number {
  const percent = voucher && "percent" in voucher.offer.off ? voucher.offer.off.percent : 0;
  return Math.round(price * quantity * (100 - percent)) / 100;
}

export const deliveryOf = ({ isNextDay }: Order): number => (isNextDay ? NEXT_DAY_DELIVERY : STANDARD_DELIVERY);
export const totalOf = (one: Order): number =>
  one.lines.reduce((sum, line) => sum + linePrice(one, line), deliveryOf(one));
export const discountOf = (one: Order): number =>
  one.lines.reduce((sum, line) => sum + line[0].price * line[1] - linePrice(one, line), 0);

export function parcelsOf({ parcels, status, placed, lines }: Order): { at: string; lines: readonly Line[] }[] {
  const usual = status === "Shipped" || status === "Delivered" ? [{ at: later(placed, 20) }] : [];
  return (parcels ?? usual).map((parcel) => ({ lines, ...parcel }));
}

/** The carrier's reference for the parcel that left at this time. */
export const trackingOf = ({ number }: Order, at: string): string => `NP${10_000_000 + draws(number + at).below(9e7)}`;
