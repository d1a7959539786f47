// Money is in pounds. A time is "YYYY-MM-DD HH:MM", and a day is "YYYY-MM-DD".

export interface Address {
  name: string;
  street: string;
  more?: string;
  town: string;
  county?: string;
  postcode: string;
}

export interface Person {
  name: string;
  email: string;
  home: Address;
  /** The suppliers whose records this login may manage. */
  suppliers?: readonly string[];
  /** Has the whole dashboard. */
  isStaff?: boolean;
}

export interface Stock {
  supplier: string;
  /** The supplier's own code. */
  sku: string;
  price: number;
  stock: number;
}

export interface Product extends Stock {
  /** The shop's own code, which Oscar calls the UPC. */
  code: string;
  title: string;
  category: string;
  cost: number;
  description: string;
  /** The attribute "Buyer's note". */
  note?: string;
  size?: string;
  /** The product that this is a size of. */
  parent?: Product;
  /** A second source of the same product. */
  also?: Stock;
  isHidden?: boolean;
}

export type Line = readonly [product: Product, quantity: number];
export type Status = "Pending" | "Processing" | "On hold" | "Shipped" | "Delivered" | "Cancelled";

export interface Order {
  number: string;
  placed: string;
  customer: Person;
  isGuest?: boolean;
  lines: readonly Line[];
  status: Status;
  /** The customer's home, unless given. The bill always goes there. */
  to?: Address;
  instructions?: string;
  isNextDay?: boolean;
  byTransfer?: boolean;
  /** All of it, unless given. */
  paid?: number;
  /** When it was placed, unless given. */
  paidAt?: string;
  voucher?: Voucher;
  /** One of everything for an order that is Shipped or Delivered, unless given. */
  parcels?: readonly { at: string; lines?: readonly Line[] }[];
  returned?: { at: string; lines: readonly Line[] };
  refund?: { at: string; amount: number };
  notes?: readonly Note[];
}

export interface Note {
  at: string;
  by: Person;
  text: string;
}

export interface Range {
  name: string;
  description?: string;
  hasAll?: boolean;
  categories?: readonly string[];
  products?: readonly Product[];
  excluded?: readonly Product[];
}

export interface Offer {
  name: string;
  description: string;
  range: Range;
  off: { percent: number } | { pounds: number };
  needsCode?: boolean;
  /** Its first and last days. */
  runs: readonly [string, string];
  budget?: number;
  isSuspended?: boolean;
}

export interface Voucher {
  name: string;
  code: string;
  offer: Offer;
  usage: "Single use" | "Multi-use" | "Once per customer";
  runs: readonly [string, string];
}

export interface Review {
  product: Product;
  by: Person;
  isAnonymous?: boolean;
  at: string;
  score: number;
  title: string;
  body: string;
  status: "waiting" | "approved" | "rejected";
}

/** A request to be mailed when a product is back in stock. */
export interface Alert {
  product: Product;
  by: Person;
  isAnonymous?: boolean;
  at: string;
  status: "Active" | "Closed" | "Cancelled";
}

export interface Page {
  url: string;
  title: string;
  paragraphs: readonly string[];
}

export interface DeliveryMethod {
  name: string;
  description: string;
  bands: readonly (readonly [kilograms: number, charge: number])[];
}

/** What a shop holds. A record that another refers to need not be listed itself. */
export interface Records {
  people?: readonly Person[];
  products?: readonly Product[];
  orders?: readonly Order[];
  ranges?: readonly Range[];
  offers?: readonly Offer[];
  vouchers?: readonly Voucher[];
  reviews?: readonly Review[];
  alerts?: readonly Alert[];
  pages?: readonly Page[];
  methods?: readonly DeliveryMethod[];
}
