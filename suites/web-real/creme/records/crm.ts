import { draws } from "../../draws.ts";
import { COMPANY, type Common, type Entity, type Login, moment, named, Rows, STAFF, typeOf, userId } from "./rows.ts";

const PROPERTIES = [
  "Key account",
  "Credit hold",
  "Legal hold",
  "No marketing",
  "Service contract",
  "Purchase order required",
] as const;
export type Property = (typeof PROPERTIES)[number];

export const PRICES = {
  "Combi oven, 6 grid": 5400,
  "Combi oven, 10 grid": 7900,
  "Deck oven, 3 tier": 6200,
  "Gas range, 6 burner": 2350,
  "Induction range, 4 zone": 3900,
  "Twin fryer": 1480,
  "Salamander grill": 760,
  "Upright fridge, 600 l": 1150,
  "Upright freezer, 600 l": 1320,
  "Counter fridge, 3 door": 1690,
  "Blast chiller, 20 kg": 3600,
  "Ice machine, 45 kg": 1240,
  "Pass-through dishwasher": 4300,
  "Undercounter dishwasher": 1850,
  Glasswasher: 1100,
  "Water softener": 240,
  "Spiral mixer, 40 l": 2100,
  "Planetary mixer, 20 l": 1380,
  "Hot cupboard": 980,
  "Prep table, 1800 mm": 310,
  "Extraction canopy, 2 m": 2750,
  "Installation, per day": 450,
  "Engineer call-out": 140,
  "Annual service, per appliance": 180,
} as const;
export type Product = keyof typeof PRICES;
/** The price is the list's unless given, and the discount is a percentage. */
export type Line = readonly [product: Product, quantity: number, price?: number, discount?: number];

const STREETS =
  "Mill Lane,Station Road,Church Street,Bridge Street,Park Road,Market Place,Victoria Road,High Street".split(",");
const POSTCODES = {
  Leeds: "LS",
  York: "YO",
  Carlisle: "CA",
  Durham: "DH",
  Lancaster: "LA",
  Harrogate: "HG",
  Bath: "BA",
  Exeter: "EX",
  Oxford: "OX",
  Brighton: "BN",
  Reading: "RG",
  Salisbury: "SP",
} as const;
export type Town = keyof typeof POSTCODES;
export const NORTH: readonly Town[] = ["Leeds", "York", "Carlisle", "Durham", "Lancaster", "Harrogate"];
export const SOUTH: readonly Town[] = ["Bath", "Exeter", "Oxford", "Brighton", "Reading", "Salisbury"];

interface Place {
  address: string;
  city: Town;
  zipcode: string;
}

interface OrganisationFacts extends Common {
  town?: Town;
  street?: string;
  postcode?: string;
  phone?: string;
  email?: string;
  domain?: string;
  parent?: Entity;
  status?: "customer_supplier" | "prospect";
  properties?: readonly Property[];
}
export type Organisation = Entity & { owner: Login; domain: string; place: Place };

interface ContactFacts extends Common {
  job?: string;
  email?: string;
  phone?: string;
  mobile?: string;
  properties?: readonly Property[];
}

interface OpportunityFacts extends Common {
  phase?: "Forthcoming" | "In progress" | "Under negotiation" | "Abandoned" | "Won" | "Lost";
  estimate: number;
  expected: string;
  contact?: Entity;
}

interface DocumentFacts extends Common {
  number?: string;
  status: string;
  issued: string;
  /** Thirty days after `issued`, unless given. */
  due?: string;
  lines: readonly Line[];
  discount?: number;
  purchaseOrder?: string;
  opportunity?: Entity;
}
export type Document = Entity & { number: string; net: number };

const ENDINGS: readonly string[] = ["Won", "Lost", "Abandoned"];

interface TicketFacts extends Common {
  status?: "Open" | "Closed";
  priority?: "Low" | "Normal" | "High" | "Urgent";
  solution?: string;
}

interface ActivityFacts extends Common {
  kind?: keyof typeof ACTIVITIES;
  start: string;
  hours?: number;
  status?: "Planned" | "Done" | "Cancelled";
  /** The owner takes part as well. */
  people?: readonly Entity[];
  about?: readonly Entity[];
  minutes?: string;
}
/** The ids of a type and a sub-type, as `creme_populate` makes them. */
const ACTIVITIES = { meeting: [2, 2], call: [3, 7], visit: [4, 14] } as const;

export const daysAfter = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

/** Makes the records of Tarn Catering Equipment, which sells and services machines for professional kitchens. */
export class Crm extends Rows {
  /** The accounts that have no contact yet. */
  readonly unstaffed = new Set<Organisation>();
  readonly #tickets = new Set<number>();
  readonly #draws = draws("creme details");
  readonly #standing = new Map<string, Entity>();

  constructor() {
    super();
    for (const text of PROPERTIES) this.add("creme_core_cremepropertytype", { text, is_custom: 1, enabled: 1 });
    // Object.keys forgets the type of the keys.
    for (const login of Object.keys(STAFF) as Login[]) this.#standing.set(login, this.#user(login));
    this.add("products_category", { id: 100, name: "Kitchen", is_custom: 1 });
    this.add("products_subcategory", { id: 100, name: "Equipment and labour", category_id: 100, is_custom: 1 });
    for (const [at, [name, unit_price]] of Object.entries(PRICES).entries()) {
      const row = { name, code: 4100 + at * 7, unit_price, category_id: 100, sub_category_id: 100 };
      this.#standing.set(
        name,
        this.entity("product", name, {}, () => row),
      );
    }
  }

  /** A colleague's own contact. */
  staff = (login: Login): Entity => this.#made(login);
  product = (name: Product): Entity => this.#made(name);

  organisation(name: string, facts: OrganisationFacts = {}): Organisation {
    const { below, pick } = this.#draws;
    const { town = pick(NORTH), street = `${1 + below(90)} ${pick(STREETS)}`, status = "customer_supplier" } = facts;
    const {
      owner = NORTH.includes(town) ? "owen" : "sunil",
      domain = `${name.toLowerCase().replace(/^the |[^a-z]/g, "")}.test`,
    } = facts;
    const zipcode =
      facts.postcode ?? `${POSTCODES[town]}${1 + below(9)} ${1 + below(9)}${pick(["QA", "TR", "XN", "ZE"])}`;
    const place = { address: street, city: town, zipcode };
    const made = this.entity("organisation", name, { ...facts, owner }, (entity) => ({
      name,
      phone: facts.phone ?? this.#phone(),
      email: facts.email ?? `accounts@${domain}`,
      subject_to_vat: 1,
      ...this.#addresses(entity, place),
    }));
    this.link(made, `persons-subject_${status}`, COMPANY);
    if (facts.parent) this.link(facts.parent, "persons-subject_subsidiary", made);
    this.#mark(made, facts.properties);
    const account = { ...made, owner, domain, place };
    this.unstaffed.add(account);
    return account;
  }

  contact(name: string, employer: Organisation | undefined, facts: ContactFacts = {}): Entity {
    const [first_name = "", ...rest] = name.split(" ");
    const { email = `${name.toLowerCase().replace(" ", ".").replace(/[ ']/g, "")}@${employer?.domain}`, mobile = "" } =
      facts;
    const made = this.entity("contact", name, { owner: employer?.owner, ...facts }, () => ({
      first_name,
      last_name: rest.join(" "),
      email,
      mobile,
      phone: facts.phone ?? this.#phone(),
      full_position: facts.job ?? "",
    }));
    if (employer) {
      this.link(made, "persons-subject_employed_by", employer);
      this.unstaffed.delete(employer);
    }
    this.#mark(made, facts.properties);
    return made;
  }

  opportunity(name: string, target: Organisation, facts: OpportunityFacts): Entity {
    const { phase = "In progress", estimate, expected, contact } = facts;
    const common = {
      owner: target.owner,
      created: daysAfter(expected < "2026-03-16" ? expected : "2026-03-16", -75),
      ...facts,
    };
    const made = this.entity("opportunity", name, common, () => ({
      name,
      sales_phase_id: named("opportunities_salesphase", phase),
      estimated_sales: estimate,
      made_sales: phase === "Won" ? estimate : null,
      expected_closing_date: expected,
      closing_date: ENDINGS.includes(phase) ? expected : null,
      currency_id: named("creme_core_currency", "Pound sterling"),
    }));
    this.link(made, "opportunities-subject_targets_orga", target);
    this.link(COMPANY, "opportunities-subject_emit_orga", made);
    if (contact) this.link(contact, "opportunities-subject_linked_contact", made);
    return made;
  }

  document(
    kind: "quote" | "invoice" | "credit_note",
    name: string,
    customer: Organisation,
    facts: DocumentFacts,
  ): Document {
    const { issued, due = daysAfter(issued, 30), discount = 0, opportunity } = facts;
    const prefix = { quote: "QUO", invoice: "INV", credit_note: "CN" }[kind];
    const { number = `${prefix}-${issued.slice(0, 7)}-${String(this.newId() + 10_000)}` } = facts;
    const lines = facts.lines.map(([product, quantity, price = PRICES[product], off = 0]) => ({
      product,
      quantity,
      price,
      off,
    }));
    const listed = lines.reduce((sum, { quantity, price, off }) => sum + quantity * price * (100 - off), 0);
    const net = Math.round((listed * (100 - discount)) / 100) / 100;
    const common = { owner: kind === "quote" ? customer.owner : ("dev" as const), created: issued, ...facts };
    const made = this.entity(kind, name, common, (entity) => ({
      name,
      number,
      status_id: named(`billing_${kind.replace("_", "")}status`, facts.status),
      issuing_date: issued,
      expiration_date: due,
      discount,
      total_no_vat: net,
      total_vat: Math.round(net * 120) / 100,
      currency_id: named("creme_core_currency", "Pound sterling"),
      ...(kind === "invoice" ? { buyers_order_number: facts.purchaseOrder ?? "" } : {}),
      ...this.#addresses(entity, customer.place),
    }));
    this.link(made, "billing-subject_bill_issued", COMPANY);
    this.link(made, "billing-subject_bill_received", customer);
    if (opportunity) this.link(made, `opportunities-subject_linked_${kind}`, opportunity);
    for (const [at, { product, quantity, price, off }] of lines.entries()) {
      const row = { quantity, unit_price: price, discount: off, discount_unit: 1, order: at + 1 };
      const line = this.entity("line", product, { owner: common.owner }, () => ({
        ...row,
        vat_value_id: ["creme_core_vat", "value", "20"],
      }));
      this.link(made, "billing-subject_had_line", line);
      this.link(line, "billing-subject_line_related_item", this.product(product));
    }
    return { ...made, number, net };
  }

  ticket(
    title: string,
    about: Entity | undefined,
    facts: TicketFacts & { created: string },
  ): Entity & { number: number } {
    const { status = "Open", priority = "Normal", solution = "", created } = facts;
    let number = Math.floor((Date.parse(`${moment(created)}Z`) - Date.parse("2025-01-01")) / 7_200_000);
    while (this.#tickets.has(number)) number++;
    this.#tickets.add(number);
    const made = this.entity("ticket", `#${number} - ${title}`, { owner: "tomasz", ...facts }, () => ({
      title,
      number,
      solution,
      status_id: named("tickets_status", status),
      priority_id: named("tickets_priority", priority),
      criticity_id: named("tickets_criticity", "Minor"),
      closing_date: status === "Closed" ? moment(daysAfter(created.slice(0, 10), 2)) : null,
    }));
    if (about) this.link(about, "tickets-subject_linked_2_ticket", made);
    return { ...made, number };
  }

  activity(title: string, facts: ActivityFacts): Entity {
    const { kind = "meeting", start, hours = 1, owner = "nadia", people = [], about = [], minutes = "" } = facts;
    const isPast = start < "2026-03-16";
    const end = new Date(Date.parse(`${moment(start)}Z`) + hours * 3_600_000).toISOString();
    const [type_id, sub_type_id] = ACTIVITIES[kind];
    const made = this.entity("activity", title, { created: isPast ? start : "2026-03-02", ...facts }, () => ({
      title,
      start: moment(start),
      end: end.slice(0, 19).replace("T", " "),
      minutes,
      type_id,
      sub_type_id,
      status_id: named("activities_status", facts.status ?? (isPast ? "Done" : "Planned")),
      busy: isPast ? 0 : 1,
      floating_type: 1,
    }));
    this.add("activities_activity_calendars", { activity_id: made.id, calendar_id: userId(owner) });
    for (const one of [this.staff(owner), ...people])
      this.link(one, "activities-subject_participates_to_activity", made);
    for (const one of about) this.link(one, "activities-subject_activity_subject", made);
    return made;
  }

  event(name: string, start: string, facts: Common & { place: string }): Entity {
    const row = { name, place: facts.place, start_date: moment(start), type_id: named("events_eventtype", "Show") };
    return this.entity("event", name, { owner: "ruth", created: "2026-01-19", ...facts }, () => row);
  }

  /** Gives the memo's id. */
  memo(record: Entity, author: Login, when: string, content: string): number {
    const id = this.newId();
    const dates = { creation_date: moment(when), modification_date: moment(when) };
    const place = { entity_id: record.id, entity_content_type_id: typeOf(record.kind) };
    this.add("assistants_memo", { id, content, user_id: userId(author), ...place, ...dates });
    return id;
  }

  #made(name: string): Entity {
    const found = this.#standing.get(name);
    if (!found) throw new Error(`the CRM has no "${name}"`);
    return found;
  }

  #user(login: Login): Entity {
    const [name, job] = STAFF[login];
    const [first_name = "", last_name = ""] = name.split(" ");
    const id = userId(login);
    const person = { first_name, last_name, email: `${login}@tarn.test` };
    this.add("creme_core_cremeuser", {
      id,
      username: login,
      ...person,
      is_active: 1,
      role_id: 1,
      time_zone: "UTC",
      theme: "icecream",
    });
    this.add("creme_core_cremeuser_roles", { cremeuser_id: id, userrole_id: 1 });
    this.add("activities_calendar", {
      id,
      user_id: id,
      name: `${name}'s calendar`,
      is_default: 1,
      is_public: 1,
      color: "b7d8ed",
    });
    const made = this.entity("contact", name, { owner: login }, () => ({
      ...person,
      is_user_id: id,
      full_position: job,
    }));
    this.link(made, "persons-subject_employed_by", COMPANY);
    return made;
  }

  #addresses(owner: Entity, place: Place) {
    const [billing_address_id = 0, shipping_address_id = 0] = ["Billing address", "Shipping address"].map((name) => {
      const id = this.newId();
      this.add("persons_address", { id, name, ...place, object_id: owner.id, content_type_id: typeOf(owner.kind) });
      return id;
    });
    return { billing_address_id, shipping_address_id };
  }

  #mark(record: Entity, properties: readonly Property[] = []): void {
    for (const text of properties)
      this.add("creme_core_cremeproperty", {
        creme_entity_id: record.id,
        type_id: ["creme_core_cremepropertytype", "text", text],
      });
  }

  /** From the range that Ofcom keeps for fiction. */
  #phone = (): string => `01632 960${String(this.#draws.below(1000)).padStart(3, "0")}`;
}
