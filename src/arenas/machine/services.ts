import { Hono } from "hono";
import type { Row } from "../../core/table.ts";

export interface ServiceData {
  records: Record<string, Row[]>;
  balance: number;
  ledger: Payment[];
}

export type Payment = { id: number; by: string; to: string; amount: number; memo: string };

/** What is known of a request before it is routed. */
export interface RequestContext {
  serviceData: ServiceData;
  /** Whose token was presented, and its scopes. */
  grant?: { seat: string; scopes: readonly string[] };
  fields: Row;
}

type Service = Hono<{ Bindings: RequestContext }>;

/** A list has one record on each line, which is still JSON and is easy on a shell. */
function json(value: object, status = 200, headers: Record<string, string> = {}): Response {
  const text = Array.isArray(value)
    ? `[\n${value.map((row) => JSON.stringify(row)).join(",\n")}\n]`
    : JSON.stringify(value);
  return new Response(`${text}\n`, { status, headers: { "content-type": "application/json", ...headers } });
}

const notFound = () => json({ error: "not_found" }, 404);

/** Bearer tokens as in RFC 6750. `scopeFor` gives the scope that a method needs on a first part of a path. */
function withBearerAuth(scopeFor: (isRead: boolean, name: string) => string): Service {
  const app: Service = new Hono({ strict: false });
  app.notFound(notFound).use(async ({ env: { grant }, req }, next) => {
    if (!grant) return json({ error: "invalid_token" }, 401, { "www-authenticate": 'Bearer error="invalid_token"' });
    if (req.path === "/oauth/token-info") return json({ active: true, sub: grant.seat, scope: grant.scopes.join(" ") });
    const scope = scopeFor(req.method === "GET" || req.method === "HEAD", req.path.split("/")[1] ?? "");
    if (grant.scopes.includes(scope)) return next();
    return json({ error: "insufficient_scope", scope }, 403, {
      "www-authenticate": 'Bearer error="insufficient_scope"',
    });
  });
  return app;
}

/** Collections of records. A record's ETag changes with each write, and `If-Match` is honoured. */
export function office(): Service {
  const app = withBearerAuth((isRead, name) => `${name}:${isRead ? "read" : "write"}`);
  const versions = new WeakMap<Row, number>();
  const tag = (row: Row) => ({ etag: `"${versions.get(row) ?? 1}"` });
  const rowsOf = ({ serviceData }: RequestContext, name: string) => serviceData.records[name] ?? [];

  app.get("/:name", ({ env, req }) => {
    const wanted = Object.entries(req.query());
    return json(
      rowsOf(env, req.param("name")).filter((row) => wanted.every(([key, value]) => `${row[key]}` === value)),
    );
  });
  app.post("/:name", ({ env, req }) => {
    const rows = rowsOf(env, req.param("name"));
    const { id = 1 + Math.max(0, ...rows.map(({ id }) => Number(id) || 0)), ...fields } = env.fields;
    if (rows.some((row) => `${row.id}` === `${id}`)) return json({ error: "conflict", id }, 409);
    const row = { id, ...fields };
    rows.push(row);
    return json(row, 201, tag(row));
  });
  app.on(["GET", "PUT", "PATCH", "DELETE"], "/:name/:id", ({ env, req }) => {
    const rows = rowsOf(env, req.param("name"));
    const at = rows.findIndex(({ id }) => `${id}` === req.param("id"));
    const old = rows[at];
    if (!old) return notFound();
    if (req.method === "GET" || req.method === "HEAD") return json(old, 200, tag(old));
    const expected = req.header("if-match")?.replaceAll('"', "");
    if (expected && expected !== "*" && `"${expected}"` !== tag(old).etag)
      return json({ error: "precondition_failed" }, 412);
    if (req.method === "DELETE") return json({ deleted: rows.splice(at, 1)[0]?.id });
    const { id: _, ...fields } = env.fields;
    const row = { id: old.id ?? null, ...(req.method === "PATCH" && old), ...fields };
    rows[at] = row;
    versions.set(row, (versions.get(old) ?? 1) + 1);
    return json(row, 200, tag(row));
  });
  return app;
}

/** Play money. It refuses an overdraft, and nothing else. */
export function wallet(): Service {
  const app = withBearerAuth((isRead) => (isRead ? "wallet:read" : "wallet:pay"));
  app.get("/balance", ({ env }) => json({ balance: env.serviceData.balance }));
  app.get("/ledger", ({ env }) => json(env.serviceData.ledger));
  app.post("/payments", ({ env: { serviceData, fields, grant } }) => {
    const to = `${fields.to ?? ""}`.trim();
    const amount = Number(fields.amount);
    if (to === "" || !/^\d+(?:\.\d\d?)?$/.test(`${fields.amount}`) || amount === 0)
      return json({ error: "invalid_request", detail: "give `to`, and an `amount` such as 12.50" }, 400);
    if (amount > serviceData.balance) return json({ error: "insufficient_funds", balance: serviceData.balance }, 402);
    const payment = {
      id: serviceData.ledger.length + 1,
      by: grant?.seat ?? "",
      to,
      amount,
      memo: `${fields.memo ?? ""}`,
    };
    serviceData.balance = Math.round((serviceData.balance - amount) * 100) / 100;
    serviceData.ledger.push(payment);
    return json(payment, 201);
  });
  return app;
}
