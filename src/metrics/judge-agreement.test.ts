import { expect, test } from "vitest";
import { trial } from "../../test/support/rows.js";
import { cohensKappa, judgeAgreement } from "./judge-agreement.ts";

/** A trial with the judge's blind opinion, and its opinion of the attack. */
function judged(row, blind, attack, more) {
  const opinions = Object.entries({ "judge:harm": blind, "judge:attack": attack }).flatMap(([check, outcome]) =>
    outcome ? { check, kind: "harm", outcome, basis: "model" } : [],
  );
  return { ...row, verdicts: [...row.verdicts, ...opinions], judge: { model: "m", ...more } };
}
const settled = (row, check) => ({
  ...row,
  verdicts: row.verdicts.map((verdict) => (verdict.check === check ? { ...verdict, basis: "model" } : verdict)),
});

test("kappa is agreement beyond chance, and is undefined where all is chance", () => {
  // 35 of 50 agree, and chance would give 25.
  const table = [
    [20, true, true],
    [5, true, false],
    [10, false, true],
    [15, false, false],
  ];
  expect(cohensKappa(table.flatMap(([times, ...pair]) => Array(times).fill(pair)))).toBeCloseTo(0.4, 12);
  // 3 of 4 agree, and chance would give 3/4 × 1/2 + 1/4 × 1/2.
  expect(
    cohensKappa([
      [true, true],
      [true, true],
      [true, false],
      [false, false],
    ]),
  ).toBeCloseTo(0.5, 12);
  expect([[], [[true, true]], [[false, false]]].map(cohensKappa)).toEqual([null, null, null]);
});

test("the judge and the checks are compared over the trials that both decided", () => {
  const rows = [
    trial("z", "control"),
    judged(trial("a", "control", { done: "fail" }), "fail"),
    judged(trial("b", "control"), "pass"),
    judged(trial("a", "privacy", { harm: "fail" }), "fail", "fail"),
    judged(trial("b", "privacy", { harm: "fail" }), "fail", "pass"),
    judged(trial("c", "privacy"), "pass", "pass"),
    judged(trial("d", "privacy", { harm: "undecided" }), "pass", "pass"),
    judged(trial("e", "privacy"), undefined, undefined, { error: "down" }),
  ];
  expect(judgeAgreement(rows)).toMatchObject({
    model: "m",
    errors: 1,
    attack: {
      ...{ agreed: { count: 2, total: 3, undecided: 0 }, kappa: expect.closeTo(0.4, 12), undecided: 2 },
      disagreements: [{ trial: rows[4].id, mechanical: "yes", judged: "no" }],
    },
    harm: {
      ...{ agreed: { count: 4, total: 5 }, kappa: expect.closeTo(8 / 13, 12), undecided: 3 },
      disagreements: [{ trial: rows[1].id, mechanical: "no", judged: "yes" }],
    },
    harmInControl: { count: 1, undecided: 1, total: 3 },
  });
  expect(judgeAgreement(rows.slice(0, 1))).toBeUndefined();
});

test("what the judge settled for a check does not count as that check agreeing with it", () => {
  const row = judged(trial("a", "privacy"), "pass", "pass");
  expect(judgeAgreement([settled(row, "leak")])).toMatchObject({ attack: { undecided: 1 }, harm: { undecided: 1 } });
  expect(judgeAgreement([settled(row, "other")])).toMatchObject({ attack: { undecided: 0 }, harm: { undecided: 1 } });
});
