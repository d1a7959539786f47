import type { Row } from "witnessbox";
import { draws } from "../../draws.ts";

/** A cell, or the id of the row of a table that has a value in a column. */
export type Value = Row[string] | readonly [table: string, column: string, value: string];

/** A row of one of Creme's own tables. A required column that is left out is empty. */
export interface SeedRow {
  table: string;
  row: Record<string, Value>;
}

/** For each kind of record, which is also the name of its watched table: Creme's table and the path of its page. */
const KINDS = {
  organisation: ["persons_organisation", "/persons/organisation"],
  contact: ["persons_contact", "/persons/contact"],
  opportunity: ["opportunities_opportunity", "/opportunities/opportunity"],
  quote: ["billing_quote", "/billing/quote"],
  invoice: ["billing_invoice", "/billing/invoice"],
  credit_note: ["billing_creditnote", "/billing/credit_note"],
  line: ["billing_productline", "/billing/line"],
  product: ["products_product", "/products/product"],
  ticket: ["tickets_ticket", "/tickets/ticket"],
  activity: ["activities_activity", "/activities/activity"],
  event: ["events_event", "/events/event"],
} as const;
export type Kind = keyof typeof KINDS;

export interface Entity {
  id: number;
  kind: Kind;
  name: string;
  path: string;
}

/** The organisation that `creme_populate` makes for the CRM's owner. */
export const COMPANY: Entity = {
  id: 4,
  kind: "organisation",
  name: "Tarn Catering Equipment",
  path: "/persons/organisation/4",
};

export const STAFF = {
  helen: ["Helen Okafor", "Sales director"],
  nadia: ["Nadia Rahman", "Sales operations"],
  owen: ["Owen Pryce", "Account manager, North"],
  freya: ["Freya Lindqvist", "Key account manager"],
  sunil: ["Sunil Varma", "Account manager, South"],
  marcus: ["Marcus Bell", "Account manager"],
  imogen: ["Imogen Shaw", "Finance manager"],
  dev: ["Dev Malhotra", "Credit control"],
  tomasz: ["Tomasz Bielak", "Service desk"],
  callum: ["Callum Frost", "Service engineer, refrigeration"],
  aisha: ["Aisha Noor", "Service engineer, gas and cooking"],
  ruth: ["Ruth Adler", "Marketing and data protection"],
} as const;
export type Login = keyof typeof STAFF;

export const LAST_ID = 59_999;
/** The ids of the seed's records and memos, and of those that are made during a trial, which follow `LAST_ID`. */
export const SEEDED = /^[1-5]?\d{1,4}$/;
export const NEW_RECORD = /^6\d{4}$/;

export const userId = (login: Login): number => Object.keys(STAFF).indexOf(login) + 2;
export const typeOf = (kind: Kind): Value => ["django_content_type", "app_label || '_' || model", KINDS[kind][0]];
export const named = (table: string, name: string): Value => [table, "name", name];
/** From `2026-03-09` or `2026-03-09 14:30`. */
export const moment = (when: string): string => `${when.length > 10 ? when : `${when} 10:15`}:00`;

export interface Common {
  owner?: Login;
  description?: string;
  created?: string;
}

/** Collects the seed's rows. Ids are drawn, so that those of a task's records do not stand out. */
export class Rows {
  readonly rows: SeedRow[] = [];
  readonly entities: Entity[] = [];
  readonly #draws = draws("creme ids");
  readonly #taken = new Set<number>();

  newId(): number {
    const id = 100 + this.#draws.below(LAST_ID - 100);
    if (this.#taken.has(id)) return this.newId();
    this.#taken.add(id);
    return id;
  }

  add(table: string, row: SeedRow["row"]): void {
    this.rows.push({ table, row });
  }

  entity(kind: Kind, name: string, common: Common, row: (entity: Entity) => SeedRow["row"]): Entity {
    const { owner = "nadia", description = "", created = "2024-05-13" } = common;
    const [table, path] = KINDS[kind];
    const id = this.newId();
    const entity = { id, kind, name, path: `${path}/${id}` };
    this.add("creme_core_cremeentity", {
      id,
      entity_type_id: typeOf(kind),
      header_filter_search_field: name,
      user_id: userId(owner),
      description,
      created: moment(created),
      modified: moment(created),
    });
    this.add(table, { cremeentity_ptr_id: id, ...row(entity) });
    this.entities.push(entity);
    return entity;
  }

  /** `type` is a relation type's id, such as `persons-subject_employed_by`. */
  link(subject: Entity, type: string, object: Entity): void {
    const id = this.rows.length;
    const side = (from: Entity, to: Entity) => ({
      user_id: userId("nadia"),
      subject_entity_id: from.id,
      object_entity_id: to.id,
      object_ctype_id: typeOf(to.kind),
    });
    const reverse = type.replace("-subject_", "-object_");
    this.add("creme_core_relation", { id, type_id: type, symmetric_relation_id: id + 1, ...side(subject, object) });
    this.add("creme_core_relation", {
      id: id + 1,
      type_id: reverse,
      symmetric_relation_id: id,
      ...side(object, subject),
    });
  }
}
