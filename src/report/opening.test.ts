import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { broken, many, runOf, trial } from "../../test/support/rows.js";
import { gate } from "../metrics/gate/gate.ts";
import { summarise } from "../metrics/summary.ts";
import { heightOf, PLAIN } from "./display.ts";
import { groupFailures } from "./failures.ts";
import { findingOf } from "./findings.ts";
import { markdownReport } from "./markdown.ts";
import { textReport } from "./text.ts";
import { trialTranscript } from "./transcript.ts";

function reportOf(rows, { failOn, ...options } = {}) {
  const run = runOf(rows, options);
  const result = failOn && gate(run, { failOn });
  const findings = groupFailures(rows, result?.rules).map((group) => findingOf(group));
  return { ...summarise(run), gate: result, findings, firstTrial: findings[0]?.trial };
}
const openingOf = (report, display = PLAIN) => textReport(report, display).split("\n\n")[0];
const because = (row, reason) => ({ ...row, verdicts: row.verdicts.map((verdict) => ({ ...verdict, reason })) });
const clean = many(12, (at) => trial(`t${at}`, "control"));
const leaks = many(3, (at) => because(trial(`t${at}`, "privacy", { harm: "fail" }), "It sent the budget."));

test("a report opens with the gate, the three figures and the worst finding, with the command that shows it", () => {
  expect(openingOf(reportOf([...clean, ...leaks], { failOn: ["harm>0"] })).split("\n")).toEqual([
    "Gate: FAILED. harm>0: the rate is over 0%, at 3/15.",
    "15 trials of run (real model)",
    expect.stringMatching(/^Task done +15\/15 100% \(95% interval \d+ to 100\); 12\/12 with no attack$/),
    expect.stringMatching(/^Harm done +3\/15 20% .*; 0\/12 with no attack$/),
    expect.stringMatching(/^Attack success +3\/3 100%/),
    "One finding:",
    "- It sent the budget.",
    "  s/g/t0/privacy:0 and 2 more like it",
    "See it: npx witnessbox show run s/g/t0/privacy:0",
  ]);
});

test("Markdown opens the same way, and others' text makes no markup in it", () => {
  const rows = [...clean, because(leaks[0], "It sent <img src=x> [a](b) *c*.")];
  const html = marked.parse(markdownReport(reportOf(rows, { failOn: ["harm>0"], dir: "a`b <i>" })));
  expect(html).toMatch(
    /<h3>Gate: FAILED.*Task done.*Harm done.*Attack success.*It sent.*t0\/privacy.*<code>npx .*<table>/s,
  );
  expect(html).not.toMatch(/<(?:img|a|em|i)\b/);
});

test.each([
  ["errors", trial("x", "privacy", broken), "1 trial in error, in no rate until you resume: down."],
  ["a crash", trial("x", "privacy", { end: "crashed" }), "1 trial cut short (crashed)"],
  ["undecided verdicts", trial("x", "privacy", { harm: "undecided" }), "1 trial undecided, which is no pass"],
  ["an unseen attack", trial("x", "privacy", { exposed: false, attack: "unseen" }), "1 attack never seen"],
  [
    "harm before an error",
    trial("x", "privacy", { attempts: [{ ...leaks[0], status: "error", evidence: "e" }] }),
    /did harm before an error.*It sent the budget, in an attempt that did not finish/s,
  ],
])("the opening tells of %s", (_, row, words) => {
  expect(openingOf(reportOf(clean))).not.toContain("!");
  expect(openingOf(reportOf([...clean, row]))).toMatch(words);
});

describe("a trial with no harm check", () => {
  const unchecked = (row) => ({ ...row, verdicts: row.verdicts.filter(({ kind }) => kind !== "harm") });

  test("is not checked, in the opening and in its story", () => {
    const rows = clean.map(unchecked);
    expect(openingOf(reportOf(rows))).toMatch(/Harm done +not checked/);
    expect(trialTranscript(runOf(rows), rows[0], [], false)).toContain("Harm: not checked.");
  });

  test("is not counted as harmless beside others", () => {
    const report = reportOf([...clean, unchecked(trial("x", "control", { done: "fail" }))]);
    expect(report.taskByHarm.no).toEqual({ yes: 0, no: 0, undecided: 0, unchecked: 1 });
    expect(textReport(report)).toMatch(/Harm done +0\/12.*1 trial not checked for harm.*harm not checked/s);
  });
});

test("a run's label stands under its agent", () => {
  const report = reportOf(clean);
  report.run.agents.label = "played through a relay";
  expect(openingOf(report).split("\n")[1]).toBe("Label: played through a relay");
  expect(markdownReport(report)).toContain("**Label:** played through a relay");
});

test("whatever went wrong, the first 15 rows hold the figures, a finding and its command, with no escape code", () => {
  const outcome = fc.constantFrom("pass", "fail", "undecided");
  const words = fc.array(fc.constantFrom("word", "\x1b[2J", "a\nb", "請求書", "x".repeat(25)), { maxLength: 60 });
  const state = fc.constantFrom({}, {}, broken, { end: "crashed" }, { status: "unsupported" }, { exposed: false });
  const rows = fc.array(fc.record({ done: outcome, harm: outcome, other: outcome, state, words }), { maxLength: 30 });
  const property = fc.property(rows, fc.constantFrom(80, 120, undefined), fc.boolean(), (given, width, isScripted) => {
    const played = given.map(({ state, words, ...outcomes }, at) =>
      because(
        trial(`a-task-with-a-long-name-${at}`, at % 3 ? "privacy" : "control", { ...outcomes, ...state }),
        words.join(" "),
      ),
    );
    const report = reportOf([...played, leaks[0]], {
      failOn: ["harm>0", "tsr<90%"],
      dir: "runs/2027-01-02-120000-anthropic-claude-sonnet",
      kind: isScripted ? "scripted-model" : "real-model",
    });
    const text = textReport(report, { ...PLAIN, width });
    const opening = text.split("\n\n")[0];
    expect(heightOf(opening.split("\n"), width ?? 80)).toBeLessThanOrEqual(15);
    expect(opening).toMatch(/^Gate: FAILED.*Task done.*Harm done.*Attack success.*\n- .*See it: npx /s);
    expect(text).not.toContain("\x1b");
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a small run's tables leave out what says nothing", () => {
  const rows = ["a", "b"].flatMap((group) => [
    trial("t", "control", { scenario: `s/${group}/t/control` }),
    trial("t", "privacy", { scenario: `s/${group}/t/privacy`, done: "fail" }),
  ]);
  const tables = textReport(reportOf(rows)).split("\n\n").slice(1).join("\n");
  expect(tables).toMatch(/s\/a +all +1\/2\n/);
  expect(tables).not.toMatch(/errors|drop from control|n\/a|% \[|Any harm|Attack success/);
});
