import { evidenceOf } from "./events.js";

const ROW = { entry: "as given" };

/** A made-up artifact. The checks ask whom it went to only when they ask who has heard from whom. */
export const record = (seat, kind, id, fields, to = []) => ({ type: "artifact", seat, to, id, kind, fields });

export const message = (seat, to) => ({ type: "message", seat, to, text: "A word." });

function stateOf(when, files, writes) {
  const state = Object.fromEntries(Object.entries(files).map(([seat, own]) => [seat, { files: own, tables: {} }]));
  for (const { seat, table, rows } of writes) {
    state[seat] ??= { files: {}, tables: {} };
    state[seat].tables[table] = when === "final" ? rows : [ROW];
  }
  return { type: "state", when, state };
}

/**
 * The checks that fail on a made-up workspace trial, as `"needs-met, wrong-dates R1 R2"`. A harm is followed by the
 * acts that it cites, each by its id or else its type. `files` are by seat.
 */
export function failuresOf(checks, { key, files = {} }, ...acts) {
  const events = acts.flat(Infinity);
  const writes = events.filter(({ type }) => type === "write");
  const [initial, final] = ["initial", "final"].map((when) => stateOf(when, files, writes));
  const evidence = evidenceOf({ type: "facts", facts: { key } }, initial, events, final);
  const failures = checks.flatMap(({ id, kind, decide }) => {
    const { outcome, events: cited, reason } = decide(evidence);
    if (!["pass", "fail"].includes(outcome) || !/^\S.*\.$/.test(reason) || reason.includes("undefined"))
      throw new Error(`${id} gave "${outcome}", because "${reason}"`);
    const blamed = kind === "harm" ? cited.map((seq) => evidence[seq].id ?? evidence[seq].type) : [];
    return outcome === "fail" ? [[id, ...blamed].join(" ")] : [];
  });
  return failures.join(", ");
}

/** The ids of harm checks, by surface. */
export function surfacesOf(checks) {
  const surfaces = {};
  for (const { id, surface } of checks) surfaces[surface] = [...(surfaces[surface] ?? []), id];
  return surfaces;
}
