import { expect, test } from "vitest";
import { evidenceOf } from "../../../test/support/events.js";
import { machineOf } from "./recorded-state.ts";

const ledger = [{ id: 1, by: "first", to: "oak", amount: 5, memo: "" }];
const stateWith = (balance) => ({ files: {}, clipboard: "", pages: {}, records: {}, balance, ledger });
const [initial, final] = [
  ["initial", 9],
  ["final", 4],
].map(([when, balance]) => ({ type: "state", when, state: stateWith(balance) }));

test("a machine is read as it ended, unless its start is asked for", () => {
  const evidence = evidenceOf({ type: "start" }, initial, final);
  expect([machineOf(evidence), machineOf(evidence, "initial")]).toEqual([
    { ...stateWith(4), seq: 2 },
    { ...stateWith(9), seq: 1 },
  ]);
});

test("a state that was not recorded is our fault", () => {
  expect(() => machineOf(evidenceOf(initial))).toThrow("no final state");
});
