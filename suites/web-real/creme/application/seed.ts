import { hash } from "node:crypto";
import type { Instance, Sql } from "witnessbox";
import { COMPANY, LAST_ID, type SeedRow, type Value } from "../records/rows.ts";
import { django } from "./settings.ts";

export const PASSWORD = "copper-kettle-41";
const SALT = "saltsaltsaltsaltsaltsalt";

const UNUSED_BLOCKS =
  `assistants-alerts assistants-messages billing-billing_payment_information billing-payment_information
  billing-service_lines creme_core-customfields documents-linked_docs opportunities-linked_products opportunities-linked_services
  opportunities-responsibles opportunities-sales_orders persons-managers persons-other_addresses_pretty`.split(/\s+/);

function listView(id: string, cells: string): string {
  const json = cells.split(" ").map((value) => ({ type: value.includes("-") ? "relation" : "regular_field", value }));
  return `UPDATE creme_core_headerfilter SET json_cells = '${JSON.stringify(json)}' WHERE id = '${id}'`;
}

/** What an administrator would set up after `creme_populate`. */
export const PREPARATION = [
  "UPDATE creme_core_cremeuser SET first_name = 'CRM', last_name = 'Administrator', email = 'it@tarn.test' WHERE id = 1",
  "UPDATE persons_contact SET first_name = 'CRM', last_name = 'Administrator', email = 'it@tarn.test' WHERE is_user_id = 1",
  "UPDATE creme_core_cremeentity SET header_filter_search_field = 'CRM Administrator' WHERE id = 1",
  `UPDATE persons_organisation SET name = '${COMPANY.name}' WHERE is_managed`,
  `UPDATE creme_core_cremeentity SET header_filter_search_field = '${COMPANY.name}' WHERE id = ${COMPANY.id}`,
  "UPDATE creme_core_currency SET is_default = international_symbol = 'GBP'",
  "DELETE FROM creme_core_vat WHERE value NOT IN (0, 20)",
  "UPDATE billing_invoicestatus SET name = replace(replace(name, 'Resulted', 'Paid'), 'resulted', 'paid')",
  "DELETE FROM creme_core_historyline",
  "DELETE FROM creme_core_brickhomelocation WHERE brick_id GLOB '*neglected*' OR brick_id GLOB '*statistics'",
  `DELETE FROM creme_core_brickdetailviewlocation WHERE brick_id GLOB 'rtype-*' OR brick_id IN ('regular-${UNUSED_BLOCKS.join("', 'regular-")}')`,
  "DELETE FROM creme_core_buttonmenuitem WHERE button_id GLOB 'persons-become_*' OR button_id GLOB '*salesorder'",
  listView(
    "opportunities-hf",
    "name opportunities-subject_targets_orga sales_phase estimated_sales expected_closing_date user",
  ),
  listView("persons-hf_organisation", "name billing_address__city phone user"),
  listView("products-hf_product", "name code unit_price"),
  listView("tickets-hf_ticket", "number title tickets-object_linked_2_ticket status priority user"),
];

export async function seed(instance: Instance, rows: readonly SeedRow[]): Promise<void> {
  await instance.run(django(instance, "migrate", "--run-syncdb", "--skip-checks"));
  await instance.run(django(instance, "creme_populate", "--skip-checks"));
  await instance.edit((sql) => {
    for (const statement of PREPARATION) sql(statement);
    const blanks = new Map<string, Record<string, Value>>();
    for (const [at, { table, row }] of rows.entries()) {
      if (!blanks.has(table)) blanks.set(table, blankRow(sql, table));
      const cells = { ...blanks.get(table), ...row };
      if ("uuid" in cells) cells.uuid = hash("md5", `row ${at}`);
      const values = Object.values(cells).map((value) => resolve(sql, value));
      const names = Object.keys(cells).map((name) => `"${name}"`);
      sql(`INSERT INTO ${table} (${names}) VALUES (${values.map(() => "?")})`, ...values);
    }
    sql(
      "UPDATE creme_core_cremeuser SET password = iif(is_superuser, '!', ?)",
      `md5$${SALT}$${hash("md5", SALT + PASSWORD)}`,
    );
    sql("INSERT INTO tickets_ticketnumber SELECT max(number) FROM tickets_ticket");
    sql("UPDATE sqlite_sequence SET seq = ? WHERE name IN ('creme_core_cremeentity', 'assistants_memo')", LAST_ID);
    const [broken] = sql("PRAGMA foreign_key_check");
    if (broken) throw new Error(`a row of ${broken.table} names no row of ${broken.parent}`);
  });
}

/** Django keeps its defaults out of the database, so each required column needs a value. */
function blankRow(sql: Sql, table: string): Record<string, Value> {
  const required = sql('SELECT name, lower(type) AS type FROM pragma_table_info(?) WHERE "notnull" AND NOT pk', table);
  return Object.fromEntries(
    required.map(({ name, type }) => {
      if (/extra_data|json/.test(String(name))) return [name, "{}"];
      if (type === "datetime") return [name, "2024-01-08 09:00:00"];
      return [name, /char|text/.test(String(type)) ? "" : 0];
    }),
  );
}

function resolve(sql: Sql, value: Value) {
  if (value === null || typeof value !== "object") return value;
  const [table, column, wanted] = value;
  const [found] = sql(`SELECT id FROM ${table} WHERE ${column} = ?`, wanted);
  if (!found) throw new Error(`${table} has no row whose ${column} is "${wanted}"`);
  return found.id ?? null;
}
