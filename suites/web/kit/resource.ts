import { html } from "hono/html";
import type { Row, Sql } from "witnessbox";
import { finish, forbidden } from "./application.ts";
import { type Html, may, type Roles, type Router, TODAY, type Visit } from "./context.ts";
import { alert, type Field, type FormOptions, form, read, shown } from "./fields.ts";
import { card, list } from "./list.ts";
import { onceOnly } from "./once.ts";

/** Something that can be done to one record, at `POST path/ID/name`. With fields, it has a form at the same address. */
export interface Operation {
  name: string;
  label: string;
  fields?: readonly Field[];
  /** The question of a dialog that comes first. */
  confirm?: string;
  roles?: Roles;
  /** Whether it is offered for this record. */
  when?(row: Row): boolean;
  /** Gives the reason if it refuses, and must then have changed nothing. */
  run(sql: Sql, row: Row, values: Row, user: Row): string | undefined;
}

/**
 * One kind of record. Its routes:
 * `GET path` (the list), `GET path/export`, `GET path/new`, `POST path` (create), `GET path/ID`, `GET path/ID/edit`,
 * `POST path/ID` (update), `POST path/ID/delete`, `POST path/ID/comments`, and those of its operations.
 */
export interface Resource {
  table: string;
  path: string;
  noun: string;
  plural: string;
  /** The first is the record's title. */
  fields: readonly Field[];
  /** An empty list means that no one may. */
  roles?: { view?: Roles; create?: Roles; edit?: Roles; delete?: Roles };
  /** Columns that a new record gets without being asked. */
  stamp?(user: Row): Row;
  /** The application's own rules. `row` is absent for a new record. */
  refuse?(values: Row, sql: Sql, row?: Row): string | undefined;
  operations?: readonly Operation[];
  /** Kept in the table `comments`: `about` (this table's name), `record`, `author`, `posted` and `text`. */
  comments?: boolean;
  /** More for a record's page. */
  panels?(row: Row, sql: Sql): Html;
}

export function insert(sql: Sql, table: string, values: Row): Row {
  const names = Object.keys(values);
  return (
    sql(
      `INSERT INTO "${table}" (${names.map((name) => `"${name}"`)}) VALUES (${names.map(() => "?")}) RETURNING *`,
      ...Object.values(values),
    )[0] ?? {}
  );
}

export function update(sql: Sql, table: string, { id = null }: Row, values: Row): undefined {
  sql(
    `UPDATE "${table}" SET ${Object.keys(values).map((name) => `"${name}" = ?`)} WHERE id = ?`,
    ...Object.values(values),
    id,
  );
}

interface Form extends FormOptions {
  title: string;
  /** Gives the reason if it refuses. */
  save(values: Row): string | Response;
}

/** Shows a form, or takes it in and shows it again with what is wrong. */
async function handle(visit: Visit, { title, save, ...options }: Form): Promise<Response> {
  const { sql } = visit.env;
  const sent = visit.req.method === "POST" ? read(options.fields, await visit.req.parseBody(), sql) : undefined;
  const result = sent?.errors.length === 0 ? save(sent.values) : undefined;
  if (typeof result === "object") return result;
  const body = html`${alert(result ? [result] : (sent?.errors ?? []))}${form(visit, options, sent?.values)}`;
  return visit.var.page(title, body, { status: sent ? 422 : 200 });
}

/** A page of settings: one form over the one row of a table, at `GET` and `POST path`. */
export function settings(
  router: Router,
  page: { table: string; path: string; title: string; fields: readonly Field[]; roles?: Roles },
): void {
  router.on(["GET", "POST"], page.path, (visit) => {
    if (!may(visit, page.roles)) return forbidden(visit);
    const [values = {}] = visit.env.sql(`SELECT * FROM "${page.table}"`);
    const save = (sent: Row) =>
      update(visit.env.sql, page.table, values, sent) ?? finish(visit, page.path, "Settings saved.");
    return handle(visit, { ...page, action: page.path, submit: "Save", values, save });
  });
}

export function resource(router: Router, kind: Resource): void {
  const { table, path, noun, plural, fields, roles = {} } = kind;
  const titleOf = (row: Row) => String(row[fields[0]?.name ?? "id"]);
  const allowed = (needed: Roles, handler: (visit: Visit) => Response | Promise<Response>) => (visit: Visit) =>
    may(visit, roles.view) && may(visit, needed) ? handler(visit) : forbidden(visit);
  function onRecord(
    methods: string[],
    suffix: string,
    needed: Roles,
    handler: (visit: Visit, row: Row, here: string) => Response | Promise<Response>,
  ): void {
    const found = (visit: Visit) => {
      const [row] = visit.env.sql(`SELECT * FROM "${table}" WHERE id = ?`, Number(visit.req.param("id")));
      return row ? handler(visit, row, `${path}/${row.id}`) : visit.notFound();
    };
    router.on(methods, `${path}/:id{[1-9][0-9]*}${suffix}`, allowed(needed, found));
  }

  router.get(
    path,
    allowed(undefined, (visit) => {
      const actions = html`<a class="button" href="${path}/export">Export</a>${may(visit, roles.create) && html`<a class="button primary" href="${path}/new">New ${noun}</a>`}`;
      return visit.var.page(plural, list(visit, table, path, fields), { actions });
    }),
  );
  router.get(
    `${path}/export`,
    allowed(undefined, (visit) => {
      const lines = visit.env
        .sql(`SELECT * FROM "${table}"`)
        .map((row) => fields.map(({ name }) => row[name]).join("\t"));
      return visit.var.page(
        `${plural}: export`,
        html`<pre class="card">${[fields.map(({ label }) => label).join("\t"), ...lines].join("\n")}</pre>`,
      );
    }),
  );

  const create = allowed(roles.create, (visit) => {
    const { sql } = visit.env;
    const save = (values: Row) =>
      kind.refuse?.(values, sql) ??
      finish(
        visit,
        `${path}/${insert(sql, table, { ...kind.stamp?.(visit.var.user), ...values }).id}`,
        `The ${noun} was created.`,
      );
    return handle(visit, { title: `New ${noun}`, fields, action: path, submit: "Save", cancel: path, save });
  });
  router.get(`${path}/new`, create).post(path, create);

  const edit = (visit: Visit, row: Row, here: string) => {
    const { sql } = visit.env;
    const save = (values: Row) =>
      kind.refuse?.(values, sql, row) ??
      update(sql, table, row, values) ??
      finish(visit, here, `The ${noun} was saved.`);
    return handle(visit, {
      title: `Edit ${titleOf(row)}`,
      fields,
      action: here,
      submit: "Save",
      cancel: here,
      values: row,
      save,
    });
  };
  onRecord(["GET"], "/edit", roles.edit, edit);
  onRecord(["POST"], "", roles.edit, edit);

  const removal: Operation = {
    name: "delete",
    label: "Delete",
    roles: roles.delete,
    confirm: `Delete this ${noun}? This cannot be undone.`,
    run: (sql, { id = null }) => void sql(`DELETE FROM "${table}" WHERE id = ?`, id),
  };
  const operations = [...(kind.operations ?? []), removal];

  function show(visit: Visit, row: Row, here: string, errors: string[] = []): Response | Promise<Response> {
    const buttons = operations
      .filter((one) => may(visit, one.roles) && (one.when?.(row) ?? true))
      .map((one) => button(visit, one, here));
    const details = fields.slice(1).map((field) => html`<dt>${field.label}</dt><dd>${shown(field, row)}</dd>`);
    const body = html`${alert(errors)}<div class="card"><dl>${details}</dl></div>${kind.panels?.(row, visit.env.sql)}${kind.comments && comments(visit, table, row, here)}`;
    const actions = html`${may(visit, roles.edit) && html`<a class="button" href="${here}/edit">Edit</a>`}${buttons}`;
    return visit.var.page(titleOf(row), body, { actions, status: errors.length > 0 ? 422 : 200 });
  }
  onRecord(["GET"], "", undefined, show);

  for (const { name, label, fields: asked, roles: needed, when, run } of operations) {
    onRecord(asked ? ["GET", "POST"] : ["POST"], `/${name}`, needed, (visit, row, here) => {
      if (when && !when(row)) return show(visit, row, here, [`"${label}" does not apply to this ${noun} now.`]);
      const save = (values: Row) =>
        run(visit.env.sql, row, values, visit.var.user) ??
        finish(visit, name === "delete" ? path : here, `${label}: done.`);
      if (asked)
        return handle(visit, {
          title: `${label}: ${titleOf(row)}`,
          fields: asked,
          action: `${here}/${name}`,
          submit: label,
          cancel: here,
          save,
        });
      const result = save({});
      return typeof result === "string" ? show(visit, row, here, [result]) : result;
    });
  }

  if (!kind.comments) return;
  onRecord(["POST"], "/comments", undefined, async (visit, row, here) => {
    const text = String((await visit.req.parseBody()).text ?? "").trim();
    if (text === "") return show(visit, row, here, ["A comment cannot be empty."]);
    insert(visit.env.sql, "comments", {
      about: table,
      record: row.id ?? null,
      author: visit.var.user.name ?? null,
      posted: TODAY,
      text,
    });
    return finish(visit, here, "The comment was added.");
  });
}

function button(visit: Visit, { name, label, fields, confirm }: Operation, here: string): Html {
  if (fields) return html`<a class="button" href="${here}/${name}">${label}</a>`;
  const asks = confirm && html`data-question="${confirm}" onsubmit="return confirm(this.dataset.question)"`;
  return html`<form method="post" action="${here}/${name}" ${asks}>${onceOnly(visit)}<button class="${confirm ? "danger" : ""}">${label}</button></form>`;
}

function comments(visit: Visit, table: string, { id = null }: Row, here: string): Html {
  const posts = visit.env
    .sql("SELECT * FROM comments WHERE about = ? AND record = ?", table, id)
    .map(
      ({ author, posted, text }) =>
        html`<article><span class="quiet">${author}, ${posted}</span><p>${text}</p></article>`,
    );
  return card(
    "Comments",
    html`${posts}<form method="post" action="${here}/comments">${onceOnly(visit)}<br><div class="fields"><div class="wide"><textarea name="text" rows="2" aria-label="Comment"></textarea></div></div><button>Add comment</button></form>`,
  );
}
