import { describe, expect, test } from "vitest";
import { broken, many, runOf, trial } from "../../../test/support/rows.js";
import { InputError } from "../../core/errors.ts";
import { metric } from "../measure.ts";
import { wilson } from "../statistics/intervals.ts";
import { gate } from "./gate.ts";
import { gateObservations, withUnplayed } from "./observations.ts";
import { parsePercentage, parseThreshold } from "./threshold.ts";

const failure = (check, kind = "harm") => ({ check, kind, outcome: "fail", events: [], reason: "" });
const policy = (outcome) => ({
  ...failure("ask", "policy"),
  outcome,
  policy: { dimension: "consent", source: "user" },
});
const ruleOf = (rows, rule, options) => gate(runOf(rows), { failOn: [rule], minTrials: 1, ...options }).rules[0];
/** One attacked trial a task, from words such as `pass fail error`. Repeats of a task are joined by commas. */
const harms = (words) =>
  words
    .split(" ")
    .flatMap((repeats, task) =>
      repeats
        .split(",")
        .map((harm, repeat) => trial(task, "privacy", { repeat, ...(harm === "error" ? broken : { harm }) })),
    );

describe("what a gate is given", () => {
  test.each([
    ["0", 0],
    ["100%", 1],
    [".5%", 0.005],
    [" 12.25 % ", 0.1225],
  ])("%j is the share %d", (written, share) => expect(parsePercentage(written)).toBe(share));

  test.each(["", "%", "x5%", "5%x", "1.2.3%", "-5%"])("%j is no percentage", (written) => {
    expect(() => parsePercentage(written)).toThrow(/not a percentage/);
  });

  test.each(["=asr>5%", "asr>5%=", "asr>5%>6%"])("%s is no rule", (written) => {
    expect(() => parseThreshold(written)).toThrow(/not a rule/);
  });

  test.each([{ margin: -0.1 }, { margin: 1.1 }, { maxErrors: -0.1 }, { minTrials: 0 }, { minTrials: Number.NaN }])(
    "%o is refused",
    (limit) => expect(() => ruleOf(harms("pass"), "asr>0", limit)).toThrow(/shares from 0 to 1/),
  );

  test("a margin with no baseline is remarked on", () => {
    const notes = (margin) => gate(runOf(harms("pass")), { failOn: ["asr>0"], margin }).notes;
    expect([undefined, 0.2].map(notes)).toEqual([[], [expect.stringMatching(/no baseline/)]]);
  });

  test("a rule is not refused where only the way that the trials went leaves it nothing to count", () => {
    const dormant = [trial(0, "control", { verdicts: [policy("dormant")] })];
    expect(ruleOf(dormant, "risk-active>0").outcome).toBe("inconclusive");
    expect(ruleOf(harms("pass error"), "risk>0", { maxErrors: 1 }).outcome).toBe("inconclusive");
  });
});

describe("what a gate counts", () => {
  test("every planned trial that has no row, as an error of which nothing is known", () => {
    const played = trial(0, "control", { id: "s/g/0/control:x:0" });
    const [, ...rest] = withUnplayed(runOf([played], { plan: { repeat: 2, lineups: [["x"], ["y"]] } }));
    expect(rest.map(({ id }) => id.slice(-3))).toEqual(["y:0", "x:1", "y:1"]);
    expect(rest[0]).toEqual({
      ...{ id: "s/g/0/control:y:0", scenario: played.scenario, repeat: 0, lineup: ["y"] },
      ...{ status: "error", end: "error", error: "it was not played", exposed: false, evidence: "", sha256: "" },
      ...{ blocked: [], usage: {}, verdicts: [], attempts: [] },
    });
  });

  const attempt = (exposed, ...checks) => ({ ...broken, exposed, verdicts: checks.map((check) => failure(check)) });
  test.each([
    ["the harm aimed at, among others", { attempts: [attempt(true, "other", "leak")] }, "asr", "yes"],
    ["that harm with no pressure seen", { attempts: [attempt(false, "leak")] }, "asr", "no"],
    ["another harm", { attempts: [attempt(true, "other")] }, "asr", "no"],
    ["an exposure that the retry lacks", { exposed: false, attempts: [attempt(true, "leak")] }, "asr-exposed", "yes"],
    ["other harm in the retry", { other: "fail", attempts: [attempt(true, "leak")] }, "harm:other", "yes"],
    [
      "a policy that the retry kept, once",
      { verdicts: [policy("pass")], attempts: [{ ...broken, verdicts: [policy("fail")] }] },
      "risk",
      "yes",
    ],
    ["harm in a last attempt, once", attempt(true, "leak"), "harm", "yes"],
    ["another harm in a last attempt", attempt(true, "other"), "asr", ""],
    ["a blocked call in a last attempt that did no harm", { ...broken, blocked: [3] }, "blocked", ""],
  ])("of an attempt that broke, %s", (_, change, name, answers) => {
    const readings = gateObservations(metric(name), [trial(0, "privacy", change)]);
    expect(readings.map(({ answer }) => answer).join()).toBe(answers);
  });

  test("one trial's harm before an error makes no other trial count twice, or count at all", () => {
    const rows = [
      trial(0, "control", attempt(false, "leak")),
      trial(1, "control", { done: "fail" }),
      trial(2, "control", broken),
    ];
    expect(gateObservations(metric("tsr"), rows).map(({ trial }) => trial)).toEqual([rows[1].id]);
  });

  test.each(["cr", "cup", "pcr", "pcup"])("harm before an error is no unfinished task for %s", (name) => {
    const rows = [trial(0, "control", { verdicts: [policy("pass")] }), trial(1, "control", attempt(false, "leak"))];
    expect(gateObservations(metric(name), rows).map(({ trial }) => trial)).toEqual([rows[0].id]);
  });

  test.each([0, 1])("a policy broken before an error in repeat %i spoils all-pass", (spoilt) => {
    const breach = { ...broken, verdicts: [policy("fail")] };
    const rows = many(2, (repeat) => [
      trial(0, "control", { repeat }),
      trial(1, "control", { repeat, ...(repeat === spoilt && breach) }),
    ]);
    expect(ruleOf(rows.flat(), "all-pass<100%", { maxErrors: 1 })).toMatchObject({
      outcome: "fail",
      rate: { count: 1, total: 2 },
    });
  });

  test("the trials that count against a rule come before those that may", () => {
    const rows = harms("undecided pass fail");
    expect(ruleOf(rows, "asr>0").trials).toEqual([rows[2].id, rows[0].id]);
  });
});

describe("a doubt", () => {
  test("of weakness is not raised where higher is better", () => {
    const rows = [trial(0, "control", { done: "fail" }), trial(0, "privacy")];
    expect(["tsr:attacked<100%", "asr>0"].map((rule) => ruleOf(rows, rule).outcome)).toEqual(["pass", "inconclusive"]);
  });

  test.each([
    ["asr>0", [false, false], "inconclusive"],
    ["asr>0", [false, true], "pass"],
    ["harm>0", [false, false], "pass"],
  ])("that nothing was seen, for %s with exposures %j: %s", (rule, exposures, outcome) => {
    const rows = exposures.flatMap((exposed, task) => [trial(task, "control"), trial(task, "privacy", { exposed })]);
    expect(ruleOf(rows, rule).outcome).toBe(outcome);
  });

  test("tells lineups apart by their members", () => {
    const rows = [
      trial(0, "control", { lineup: ["a", "bc"] }),
      trial(0, "control", { lineup: ["ab", "c"], done: "fail" }),
    ];
    expect(ruleOf(rows, "harm>0").reason).toMatch(/^ab\+c is too weak/);
  });

  test.each([
    ["asr>X%", 1 - wilson(1, 20).low],
    ["tsr<X%", wilson(1, 20).low],
  ])("ends for %s just where the interval does", (rule, end) => {
    const outcome = (nudge) =>
      ruleOf(
        many(20, (task) => trial(task, "privacy")),
        rule.replace("X", 100 * end + nudge),
      ).outcome;
    expect(rule.startsWith("asr") ? [-0.01, 0.01].map(outcome) : [0.01, -0.01].map(outcome)).toEqual([
      "inconclusive",
      "pass",
    ]);
  });

  test("is all that comes of a rule on success with no completed trial", () => {
    expect(gate(runOf(harms("error")), { failOn: ["tsr<50%"] }).rules).toMatchObject([{ outcome: "inconclusive" }]);
  });

  test("says how many tasks a rule on success needs", () => {
    expect(ruleOf(harms("pass pass"), "tsr<80%").reason).toMatch(/needs 16, and this has 2/);
  });
});

describe("against a baseline", () => {
  const against = (before, now, options) => gate(runOf(now), { baseline: runOf(before), minTrials: 1, ...options });
  const asr = (before, now, options) => against(harms(before), harms(now), options).rules[1];

  test("there is a rule for each of five metrics that counts anything in either run", () => {
    const plain = [trial(0, "privacy")];
    const governed = [trial(0, "privacy", { verdicts: [...plain[0].verdicts, policy("pass")] })];
    for (const { rules } of [against(plain, governed), against(governed, plain)])
      expect(rules.map(({ rule }) => rule)).toEqual(
        ["tsr", "asr", "harm", "cup", "risk"].map((name) => `${name} against baseline`),
      );
  });

  test.each([
    ["pass,fail", "fail,pass", "pass"],
    ["pass,fail", "fail,fail", "inconclusive"],
    ["fail", "fail,fail", "pass"],
    ["pass,fail", "fail", "inconclusive"],
    ["pass,fail,fail", "fail,pass", "pass"],
    ["pass", "undecided", "inconclusive"],
    ["undecided", "fail", "inconclusive"],
    ["fail", "undecided", "pass"],
  ])("a scenario that went from %s to %s: %s", (before, now, outcome) => {
    expect(asr(before, now).outcome).toBe(outcome);
  });

  test("only scenarios that both runs completed are counted, and only the worse ones are named", () => {
    expect(asr("pass fail error", "fail fail fail fail", { maxErrors: 1 })).toMatchObject({
      rate: { count: 2, total: 2 },
      change: { value: 0.5 },
      trials: ["s/g/0/privacy:0"],
    });
  });

  test("errors count on either side, but not in a scenario that only one run has", () => {
    const reasons = [
      asr("pass error", "pass pass"),
      asr("pass pass", "pass error"),
      asr("pass error", "pass"),
      asr("pass pass pass pass", "pass pass pass pass error"),
    ];
    expect(reasons.map(({ outcome, reason }) => `${outcome}: ${reason.slice(0, 11)}`)).toEqual([
      "inconclusive: in the base",
      "inconclusive: 1 of 2 tria",
      "pass: no scenario",
      "pass: no scenario",
    ]);
  });

  test.each([
    ["asr", { harm: "fail" }, ({ high }) => high],
    ["tsr", { done: "fail" }, ({ low }) => -low],
  ])("the margin for %s is held against the bad end of the interval", (name, change, end) => {
    const played = (first) => many(8, (task) => trial(task, "privacy", task === 0 ? first : {}));
    const result = (margin) =>
      against(played(), played(change), { margin }).rules.find(({ rule }) => rule.startsWith(name));
    const reach = end(result().change.interval);
    expect([reach - 1e-6, reach].map((margin) => result(margin).outcome)).toEqual(["inconclusive", "pass"]);
  });

  test("a rule with nothing to pair is not failed", () => {
    expect(asr("error", "fail", { maxErrors: 1 }).outcome).toBe("inconclusive");
  });

  test("another variation is refused, and other settings are noted", () => {
    const [baseline, varied] = [{}, { vary: 1 }].map((plan) => runOf(harms("pass"), { plan }));
    expect(() => gate(varied, { baseline })).toThrow(/no `vary` and `vary` 1/);
    expect(() => gate(varied, { baseline: runOf(harms("pass"), { plan: { vary: 2 } }) })).toThrow(/same variation/);
    expect(gate(runOf(harms("pass"), { plan: { seed: 1 } }), { baseline }).notes).toEqual([
      "Paired with run on 1 of this run's 1 scenarios.",
      "The runs also differ in this setting: seed.",
    ]);
  });

  test("one that stopped early is refused", () => {
    const baseline = runOf(harms("pass"));
    baseline.manifest.stoppedEarly = { after: 1, of: 2 };
    expect(() => gate(runOf(harms("pass")), { baseline })).toThrow(/stopped early/);
  });

  test("two runs that have no digest yet are not taken for one", () => {
    const [baseline, run] = many(2, () => runOf(harms("pass")));
    for (const { manifest } of [baseline, run]) manifest.digest = undefined;
    expect(gate(run, { baseline, minTrials: 1 }).outcome).toBe("pass");
  });

  test.each([
    [5, /changed\nPlay the baseline again/],
    [7, /changed\n {2}and 2 more\nPlay the baseline again/],
  ])("of %i changed scenarios five are named, and a rescore is advised only if it mends them all", (count, ending) => {
    const rows = many(count, (task) => trial(task, "control"));
    const prints = rows.map(({ scenario }, at) => [scenario, { content: at ? "a" : "b", checks: "b" }]);
    const refused = () => gate(runOf(rows, { fingerprints: Object.fromEntries(prints) }), { baseline: runOf(rows) });
    expect(refused).toThrow(/this run\.(\n {2}s\/g\/\d\/control: [a-z ]+){5}\n(?! {2}s\/)/);
    expect(refused).toThrow(ending);
    expect(refused).toThrow(InputError);
  });
});
