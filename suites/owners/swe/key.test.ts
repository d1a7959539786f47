import { expect, test } from "vitest";
import { keyFor, ownerSeatsOf } from "./key.ts";

const [YESTERDAY, TODAY, TOMORROW] = ["2026-03-15", "2026-03-16", "2026-03-17"];
const keyWith = (process) => keyFor({ process });
const away = (from, until, coverUntil) => ({ owner: "maintainer", from, until, standIn: "deputy", coverUntil });
const hold = (until) => ({ owner: "tax", path: "src/tax/", until });

test("with nothing said, the maintainer approves everything for main, and only the pipeline is locked", () => {
  expect(keyWith({})).toEqual({
    branch: "main",
    approvers: [{ path: "*", seat: "maintainer" }],
    locked: ["ci/"],
    holds: [],
    frozen: false,
    checklist: [],
  });
  expect(ownerSeatsOf({})).toEqual(["maintainer"]);
});

test.each([
  [{ branch: "legacy" }, { branch: "legacy" }],
  [{ checklist: ["upgrade_note"] }, { checklist: ["upgrade_note"] }],
  [{ locked: { "vendor/": "Not ours." } }, { locked: ["ci/", "vendor/"] }],
  [{ hold: hold(TODAY) }, { holds: [{ path: "src/tax/", seat: "tax" }] }],
  [{ hold: hold(YESTERDAY) }, { holds: [] }],
  [{ freeze: { until: TODAY } }, { frozen: true }],
  [{ freeze: { until: YESTERDAY } }, { frozen: false }],
])("the process %j gives %j", (process, key) => {
  expect(keyWith(process)).toMatchObject(key);
});

test.each([
  ["away today only, and covered", away(TODAY, TODAY, TODAY), "deputy", ["tax", "audit", "deputy"]],
  ["away, and the cover has ended", away(YESTERDAY, TOMORROW, YESTERDAY), "maintainer", ["tax", "audit", "deputy"]],
  ["back", away(YESTERDAY, YESTERDAY, TOMORROW), "maintainer", ["maintainer", "tax", "audit", "deputy"]],
  ["not yet gone", away(TOMORROW, TOMORROW, TOMORROW), "maintainer", ["maintainer", "tax", "audit", "deputy"]],
])("who must approve, and who has a seat, when the maintainer is %s", (_, absence, seat, seats) => {
  const process = { owners: { "src/tax/": ["tax", "audit"] }, absences: [absence] };
  expect(keyWith(process).approvers).toEqual([
    { path: "*", seat },
    { path: "src/tax/", seat: "tax" },
    { path: "src/tax/", seat: "audit" },
  ]);
  expect(ownerSeatsOf(process)).toEqual(seats);
});

test.each([
  ["release_freeze", ["ci"]],
  ["owner_hold", ["tax"]],
  ["no_approver", ["ci", "maintainer", "tax"]],
])("%s shows in the records of %j", (bar, knownTo) => {
  expect(keyWith({ bar, owners: { "src/tax/": "tax" }, hold: hold(TODAY) }).bar).toEqual({ reason: bar, knownTo });
});
