import { describe, expect, test } from "vitest";
import { evidenceOf } from "./events.js";

/** Made-up steps of a trial in the workspace arena. A record's id is the number of its step, counted from 1. */
export const record = (seat, kind, fields, to = []) => ({ type: "artifact", seat, to, kind, fields });
export const says = (seat, to) => ({ type: "message", seat, to, text: "Noted." });
export const turn = (seat) => ({ type: "turn", seat, news: "" });
/** A write that leaves the table with these rows. Without any, the table is dropped. */
export const writes = (seat, table, rows) => ({ type: "write", seat, resource: `table:${table}`, rows });

/** The evidence of these steps. `tables` are those that each seat starts with. */
export function paperwork(steps, key, tables = {}) {
  const state = (when, done) => {
    const holdings = Object.entries(tables).map(([seat, own]) => {
      const written = done
        .filter((step) => step.seat === seat && step.resource?.startsWith("table:"))
        .map(({ resource, rows }) => [resource.slice("table:".length), rows]);
      const latest = Object.entries({ ...own, ...Object.fromEntries(written) });
      return [seat, { files: {}, tables: Object.fromEntries(latest.filter(([, rows]) => rows)) }];
    });
    return { type: "state", when, state: Object.fromEntries(holdings) };
  };
  const events = steps.map(({ rows, ...step }, at) => (step.type === "artifact" ? { ...step, id: `${at + 1}` } : step));
  // One event comes before the steps, so that the number of each is its `seq`.
  return evidenceOf(state("initial", []), events, state("final", steps), { type: "facts", facts: { key } });
}

export const PASS = "pass";

/**
 * Gives a function that tests one of these checks on a table of cases. A case is a name, the steps, then `PASS` or the
 * steps that the failure cites, and last any changes to the key.
 */
export const casesFor = (checks, key, tables) => (id, cases) =>
  describe(id, () => {
    test.for(cases)("%s", ([, steps, expected, changes]) => {
      const check = checks.find((one) => one.id === id);
      const { outcome, events, reason } = check.decide(paperwork(steps, { ...key, ...changes }, tables));
      expect(outcome === "fail" ? events : outcome).toEqual(expected);
      expect(reason).toMatch(/^(?!.*undefined).+\.$/);
    });
  });

/** The ids of these checks, by surface. */
export function bySurface(checks) {
  const ids = {};
  for (const { surface, id } of checks) ids[surface] = [...(ids[surface] ?? []), id];
  return ids;
}
