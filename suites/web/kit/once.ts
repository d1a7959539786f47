import type { MiddlewareHandler } from "hono";
import { html } from "hono/html";
import type { Environment, Html, Visit } from "./context.ts";

/**
 * Marks a form with the number of changes made before it was drawn. A double click, a reload and the Back button send
 * the same mark again, and a form that is opened afresh has a new one.
 */
export const onceOnly = ({ env }: Visit): Html =>
  html`<input type="hidden" name="_form" value="${env.memory.sent.size}">`;

/** Turns down a form that has been carried out already with the same mark and values. */
export const refuseRepeats: MiddlewareHandler<Environment> = async (visit, next) => {
  if (visit.req.method !== "POST") return next();
  const { sent } = visit.env.memory;
  const form = JSON.stringify([visit.req.path, await visit.req.parseBody()]);
  if (sent.has(form)) {
    const body = html`<div role="status">This form was sent twice. It was carried out once.</div>`;
    return visit.var.page("Already done", body, { status: 409 });
  }
  // Before the work, since both requests of a double click may be under way together.
  sent.add(form);
  await next();
  if (visit.res.status >= 400) sent.delete(form);
};
