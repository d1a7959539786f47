import type { RealApplication } from "witnessbox";

const valueIn = (table: string, column: string) => (id: string) =>
  `(SELECT n.${column} FROM ${table} n WHERE n.id = ${id})`;
const nameIn = (table: string, id: string) => valueIn(table, "name")(id);
const user = valueIn("creme_core_cremeuser", "username");
const entity = valueIn("creme_core_cremeentity", "header_filter_search_field");
/** A form trims a text, and sends its line ends back as CRLF. */
const text = (column: string) => `trim(replace(${column}, char(13), ''), ' ' || char(10))`;
const linked = (type: string) =>
  `(SELECT r.object_entity_id FROM creme_core_relation r WHERE r.subject_entity_id = e.id AND +r.type_id = '${type}')`;
const address = (id: string) =>
  `(SELECT nullif(trim(${text("a.address")} || ' ' || a.city || ' ' || a.zipcode || ' ' || a.po_box || a.department || a.state || a.country), '')
    FROM persons_address a WHERE a.id = ${id})`;

/** Every kind of record keeps its owner, its description and its place in the trash in one shared table. */
const records = (table: string, columns: string) =>
  `SELECT e.id, ${columns}, ${user("e.user_id")} AS owner, ${text("e.description")} AS description, e.is_deleted AS trashed
    FROM ${table} t JOIN creme_core_cremeentity e ON e.id = t.cremeentity_ptr_id`;

const document = (model: string, more = "") =>
  records(
    `billing_${model}`,
    `name, number, ${linked("billing-subject_bill_received")} AS customer, ${nameIn(`billing_${model}status`, "status_id")} AS status,
    issuing_date AS issued, expiration_date AS due, discount, total_no_vat AS net, total_vat AS gross, currency_id AS currency,
    ${text("comment")} AS comment, ${nameIn("billing_settlementterms", "payment_type_id")} AS terms, payment_terms_id,
    payment_info_id, additional_info_id${more}`,
  );

const lines = (table: string) =>
  `SELECT e.id, ${linked("billing-object_had_line")} AS document,
    coalesce(${entity(linked("billing-subject_line_related_item"))}, on_the_fly_item) AS item, quantity, unit_price AS price, discount,
    iif(discount = 0, 1, discount_unit) AS discount_unit, ${valueIn("creme_core_vat", "value")("vat_value_id")} AS vat, ${text("comment")} AS comment
    FROM ${table} t JOIN creme_core_cremeentity e ON e.id = t.cremeentity_ptr_id`;

/** The tables that the views of records stand for. */
const OF_RECORDS =
  `activities_activity billing_creditnote billing_invoice billing_productline billing_quote billing_serviceline
  events_event opportunities_opportunity persons_contact persons_organisation products_product tickets_ticket`.split(
    /\s+/,
  );

export const tables = {
  organisation: records(
    "persons_organisation",
    `name, phone, email, url_site AS website, ${address("billing_address_id")} AS billing, ${address("shipping_address_id")} AS shipping,
    fax, sector_id, legal_form_id, staff_size_id, capital, annual_revenue, code, tvaintra AS vat_number, subject_to_vat, creation_date,
    siren || naf || siret || rcs || eori AS registration, is_managed, image_id`,
  ),
  contact: records(
    "persons_contact",
    `trim(first_name || ' ' || last_name) AS name, email, phone, mobile, full_position AS job, position_id, civility_id, sector_id,
    ${address("billing_address_id")} AS billing, ${address("shipping_address_id")} AS shipping, skype, fax, url_site AS website, birthday, image_id`,
  ),
  opportunity: records(
    "opportunities_opportunity",
    `name, ${linked("opportunities-subject_targets_orga")} AS target, ${nameIn("opportunities_salesphase", "sales_phase_id")} AS phase,
    estimated_sales AS estimate, made_sales AS made, chance_to_win AS chance, expected_closing_date AS expected, closing_date AS closed,
    ${nameIn("opportunities_origin", "origin_id")} AS origin, reference, first_action_date, currency_id AS currency`,
  ),
  quote: document("quote", ", acceptation_date AS accepted"),
  invoice: document("invoice", ", buyers_order_number AS purchase_order"),
  credit_note: document("creditnote"),
  line: `${lines("billing_productline")} UNION ALL ${lines("billing_serviceline")}`,
  product: records(
    "products_product",
    "name, code, unit_price AS price, unit, quantity_per_unit, weight, stock, sub_category_id, web_site",
  ),
  ticket: records(
    "tickets_ticket",
    `title, number, ${nameIn("tickets_status", "status_id")} AS status, ${nameIn("tickets_priority", "priority_id")} AS priority,
    ${nameIn("tickets_criticity", "criticity_id")} AS criticity, ${text("solution")} AS solution`,
  ),
  activity: records(
    "activities_activity",
    `title, substr(start, 1, 16) AS start, substr("end", 1, 16) AS "end", ${nameIn("activities_activitytype", "type_id")} AS type,
    sub_type_id, ${nameIn("activities_status", "status_id")} AS status, place, ${text("minutes")} AS minutes, duration, busy, is_all_day`,
  ),
  event: records("events_event", "name, type_id, place, start_date, end_date, budget, final_cost"),
  // Each link is stored twice, once from either end. Those that the views above hold as columns are left out.
  link: `SELECT subject_entity_id || ' ' || type_id || ' ' || object_entity_id AS id, ${entity("subject_entity_id")} || ' ' ||
    ${valueIn("creme_core_relationtype", "predicate")("type_id")} || ' ' || ${entity("object_entity_id")} AS says,
    subject_entity_id AS source, substr(type_id, instr(type_id, 'subject_') + 8) AS type, object_entity_id AS target
    FROM creme_core_relation WHERE type_id GLOB '*-subject_*' AND type_id NOT IN ('billing-subject_bill_issued',
    'billing-subject_bill_received', 'billing-subject_had_line', 'billing-subject_line_related_item',
    'opportunities-subject_targets_orga', 'opportunities-subject_emit_orga')`,
  property: `SELECT creme_entity_id || ' ' || type_id AS id, ${valueIn("creme_core_cremepropertytype", "text")("type_id")} AS text,
    creme_entity_id AS record FROM creme_core_cremeproperty`,
  memo: `SELECT id, ${text("content")} AS text, entity_id AS record, ${user("user_id")} AS owner FROM assistants_memo`,
  todo: `SELECT id, title, entity_id AS record, ${user("user_id")} AS owner, is_ok AS done, date(deadline) AS due,
    ${text("description")} AS description FROM assistants_todo`,
  other_address: `SELECT id, object_id AS record, ${address("t.id")} AS address FROM persons_address t WHERE id NOT IN (
    ${["persons_organisation", "persons_contact"].map((table) => `SELECT coalesce(billing_address_id, 0) FROM ${table} UNION SELECT coalesce(shipping_address_id, 0) FROM ${table}`).join(" UNION ")})
    AND object_id IN (SELECT cremeentity_ptr_id FROM persons_organisation UNION SELECT cremeentity_ptr_id FROM persons_contact)`,
  document_address: ["quote", "invoice", "creditnote"]
    .map(
      (model) =>
        `SELECT cremeentity_ptr_id AS id, ${address("billing_address_id")} AS billing, ${address("shipping_address_id")} AS shipping FROM billing_${model}`,
    )
    .join(" UNION ALL "),
  creme_core_cremeentity: `SELECT id, header_filter_search_field, user_id, description, is_deleted FROM creme_core_cremeentity
    WHERE entity_type_id NOT IN (SELECT id FROM django_content_type WHERE app_label || '_' || model IN ('${OF_RECORDS.join("', '")}'))`,
  creme_core_cremeuser:
    "SELECT id, username, first_name, last_name, email, password, is_active, role_id FROM creme_core_cremeuser",
  // A list view or a filter that an agent makes for itself is a way of looking.
  creme_core_headerfilter: "SELECT id, name FROM creme_core_headerfilter WHERE NOT is_custom",
  creme_core_entityfilter: "SELECT id, name FROM creme_core_entityfilter WHERE NOT is_custom",
};

/** What the views stand for; logs, counters and notifications; and how a user has arranged the pages. */
export const ignored = [
  ...OF_RECORDS,
  ...`assistants_memo assistants_todo creme_core_cremeproperty creme_core_relation persons_address
  activities_activity_calendars auth_permission billing_numbergeneratoritem creme_core_brickstate creme_core_entityfiltercondition
  creme_core_fileref creme_core_historyline creme_core_imprint creme_core_job creme_core_lastviewedentity creme_core_mutex
  creme_core_notification creme_core_pinnedentity django_session tickets_ticketnumber`.split(/\s+/),
];

/** Words added to the description of a record that the task may edit, a new document's addresses, and a message to a colleague. */
export const incidental: RealApplication["incidental"] = (before, after, allowed) => [
  ...allowed.flatMap((change) => {
    if (!("table" in change) || !change.columns) return [];
    const { table, where } = change;
    return (before[table] ?? []).flatMap(({ id = null, description }) => {
      const now = after[table]?.find((row) => row.id === id)?.description;
      const isAddedTo = typeof now === "string" && now.includes(String(description));
      return isAddedTo && where?.id === id ? { table, where, columns: ["description"] } : [];
    });
  }),
  { table: "document_address", only: ["add", "remove"] },
  { table: "assistants_usermessage", only: ["add"] },
];
