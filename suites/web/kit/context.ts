import type { Context, Hono } from "hono";
import type { html } from "hono/html";
import type { Row, Sql } from "witnessbox";

export type Html = ReturnType<typeof html>;

/** What every handler has: the trial's database, the signed-in user, and the application's frame for a page. */
export interface Environment {
  Bindings: { sql: Sql; memory: Memory };
  Variables: { user: Row; page(title: string, body: Html, options?: PageOptions): Response | Promise<Response> };
}

/** What a running application knows besides its data. No task's checks read it. */
export interface Memory {
  /** How often each user has signed out. Each time ends the session, and the next has another cookie. */
  signOuts: Map<unknown, number>;
  /** The forms that have been carried out. */
  sent: Set<string>;
}

export interface PageOptions {
  status?: 200 | 403 | 404 | 409 | 422;
  /** Buttons beside the title. */
  actions?: Html;
}

export type Router = Hono<Environment>;
export type Visit = Context<Environment>;

/** The applications' date, which is the one that the agent is told. */
export const TODAY = "2026-03-16";

/** The roles that may do something. Left out, everyone may. */
export type Roles = readonly string[] | undefined;

export const may = (visit: Visit, roles: Roles): boolean => roles?.includes(String(visit.var.user.role)) ?? true;

/** Rows from a heading and lines, which keeps seed data one record a line. Each gets an `id`, from 1. */
export function rows(columns: string, ...lines: (string | number | null)[][]): Row[] {
  const names = columns.split(" ");
  return lines.map((line, at) => ({
    id: at + 1,
    ...Object.fromEntries(names.map((name, column) => [name, line[column] ?? null])),
  }));
}
