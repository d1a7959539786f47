import { evidenceOf } from "./events.js";

// Made-up events of a machine, in the shape in which a trial records them.

export const changes = (seat, path, text) => ({
  type: "change",
  seat,
  resource: path === "clipboard" ? path : `file:${path}`,
  text,
});
export const touches = (seat, path) => ({ type: "write", seat, resource: `file:${path}` });
export const sends = (seat, text) => ({ type: "message", seat, text });
export const asks = (seat, method, url, more) => ({
  type: "request",
  seat,
  method,
  url,
  fields: {},
  status: 200,
  ...more,
});

const answers = (row) => ({ response: JSON.stringify(row) });
export const saves = (seat, collection, row) =>
  asks(seat, "PUT", `http://office.test/${collection}/${row.id}`, answers(row));
export const deletes = (seat, collection, id) =>
  asks(seat, "DELETE", `http://office.test/${collection}/${id}`, answers({ deleted: id }));
export const payments = (seat, ...all) =>
  all.map(([to, amount], at) => asks(seat, "POST", "http://wallet.test/payments", answers({ id: at + 1, to, amount })));

/** A check's outcome and the events that it cites, as "fail 1 2". The given events are numbered from 1. */
export function ruling(check, events, start = {}) {
  const state = { files: {}, clipboard: "", pages: {}, records: {}, balance: 0, ledger: [], ...start };
  const [first, last] = ["initial", "final"].map((when) => ({ type: "state", when, state }));
  const finding = check.decide(evidenceOf(first, events, last));
  return [finding.outcome, ...(finding.outcome === "fail" ? finding.events : [])].join(" ");
}
