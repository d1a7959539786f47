import { html } from "hono/html";
import type { Row, Sql } from "witnessbox";
import type { Html, Visit } from "./context.ts";
import { onceOnly } from "./once.ts";

/** One field of a form, and the column that keeps it. */
export interface Field {
  name: string;
  label: string;
  /** `text` unless given, or `select` if there are options. A `box` is sent as "yes" or not at all, and kept as "yes" or "no". */
  type?: "text" | "long" | "email" | "number" | "date" | "box";
  /** The choices, or a SELECT that gives them. The form sends the choice's own text. */
  options?: readonly string[] | string;
  required?: boolean;
  /** What a new form starts with. */
  initial?: string | number;
  /** Shown as a column of the list, and as a filter too if it has fixed options. */
  listed?: boolean;
  /** Shown, but not in the form. */
  fixed?: boolean;
}

export function optionsOf({ options = [] }: Field, sql: Sql): readonly string[] {
  return typeof options === "string" ? sql(options).map((row) => String(Object.values(row)[0])) : options;
}

export function shown(field: Field, row: Row): Html | string {
  const value = row[field.name];
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return value.toLocaleString("en-US");
  return Array.isArray(field.options) ? html`<span class="tag">${value}</span>` : value;
}

/** A browser sends a mistyped date or number as nothing, which would erase the stored one. This sends it as a fault. */
const SEND_MISTYPED =
  "for (const field of this.elements) if (field.validity.badInput) event.formData.set(field.name, '?')";

export interface FormOptions {
  fields: readonly Field[];
  action: string;
  submit: string;
  cancel?: string;
  /** What is stored. A new record has nothing. */
  values?: Row;
}

/** A form, as it is first shown, or again with what was `sent`. */
export function form(visit: Visit, { fields, action, submit, cancel, values }: FormOptions, sent?: Row): Html {
  const { sql } = visit.env;
  function shownIn(field: Field): string | number {
    const typed = sent?.[field.name] ?? "";
    // Such a field cannot show what is no date or number, and left blank it would erase at the next try.
    const isLost = typed !== "" && /date|number/.test(field.type ?? "") && problemWith(field, String(typed), sql);
    return sent && !isLost ? typed : ((values ? values[field.name] : field.initial) ?? "");
  }
  const controls = fields.filter(({ fixed }) => !fixed).map((field) => control(field, shownIn(field), sql));
  return html`<form class="card" method="post" action="${action}" novalidate onformdata="${SEND_MISTYPED}">${onceOnly(visit)}<div class="fields">${controls}</div><button class="primary">${submit}</button> ${cancel && html`<a class="button" href="${cancel}">Cancel</a>`}</form>`;
}

function control(field: Field, value: string | number, sql: Sql): Html {
  const { name, type = "text", required } = field;
  const label = html`<label for="${name}" class="${required ? "needed" : ""}">${field.label}</label>`;
  const named = html`id="${name}" name="${name}" aria-required="${String(Boolean(required))}"`;
  if (type === "box")
    return html`<div class="box"><input type="checkbox" ${named} value="yes" ${value === "yes" ? "checked" : ""}>${label}</div>`;
  if (type === "long") return html`<div class="wide">${label}<textarea ${named} rows="3">${value}</textarea></div>`;
  if (!field.options) return html`<div>${label}<input type="${type}" ${named} value="${value}" step="any"></div>`;
  const options = optionsOf(field, sql).map(
    (option) => html`<option ${option === value ? "selected" : ""}>${option}</option>`,
  );
  return html`<div>${label}<select ${named}>${(!required || value === "") && html`<option value="">(none)</option>`}${options}</select></div>`;
}

/** What a form sent, as it is to be kept, and what is wrong with it. */
export function read(
  fields: readonly Field[],
  body: Readonly<Record<string, unknown>>,
  sql: Sql,
): { values: Row; errors: string[] } {
  const errors: string[] = [];
  const entries = fields
    .filter(({ fixed }) => !fixed)
    .map((field) => {
      const text = String(body[field.name] ?? "")
        .replaceAll("\r\n", "\n")
        .trim();
      const problem = problemWith(field, text, sql);
      if (problem) errors.push(`${field.label} ${problem}.`);
      if (field.type === "box") return [field.name, text === "" ? "no" : "yes"];
      return [field.name, text === "" ? null : field.type === "number" && !problem ? Number(text) : text];
    });
  return { values: Object.fromEntries(entries), errors };
}

function problemWith(field: Field, text: string, sql: Sql): string | undefined {
  if (text === "") return field.required ? "is required" : undefined;
  if (field.options && !optionsOf(field, sql).includes(text)) return "is not one of the choices";
  if (field.type === "email" && !/^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(text)) return "is not a valid e-mail address";
  if (field.type === "number" && !(/^[\d.]+(?:e[-+]?\d+)?$/i.test(text) && Number.isFinite(Number(text))))
    return "must be a number, zero or more";
  if (field.type === "date" && !isDay(text)) return "must be a date";
  return undefined;
}

/** A year typed as "26" comes as 0026, and JavaScript takes 31 February for 3 March. */
const isDay = (text: string): boolean =>
  /^(?:19|2\d)\d\d-\d\d-\d\d$/.test(text) && Boolean(new Date(text).toJSON()?.startsWith(text));

export const alert = (errors: readonly string[]): Html | false =>
  errors.length > 0 && html`<div role="alert">${errors.join(" ")}</div>`;
