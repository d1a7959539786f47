import { describe, expect, test } from "vitest";
import { broken, many, runOf, trial } from "../../../test/support/rows.js";
import { drawsToShow, scoreInterval } from "../../../test/support/statistics.js";
import { sum } from "../../core/records.ts";
import { deriveSeed } from "../../core/seed.ts";
import { gate } from "./gate.ts";
import { earlyStopper, sequentialTests, shuffledTasks } from "./sequential.ts";

const WORDS = {
  ".": {},
  x: { harm: "fail" },
  "?": { harm: "undecided" },
  n: { done: "fail" },
  e: broken,
};

/**
 * A run from a word for each task, in the order of play. A word has a letter for the control, or "-" for none, and one
 * for each pressure. Each trial is played `repeat` times by each lineup.
 */
function planOf(words, { repeat = 1, lineups, change = () => ({}) } = {}) {
  const order = shuffledTasks({ scenarios: words.map((_, task) => `s/g/${task}/control`), seed: 0 });
  const tasks = words.map((word, at) =>
    [...word].flatMap((letter, one) =>
      many(letter === "-" ? 0 : repeat, (again) =>
        (lineups ?? [undefined]).map((lineup) => {
          const options = { ...WORDS[letter], repeat: again, lineup, ...change(at, lineup, again) };
          const row = trial(order[at][0].split("/")[2], one ? `p${one}` : "control", options);
          return { ...row, id: [row.scenario, ...(lineup ?? []), again].join(":") };
        }),
      ).flat(),
    ),
  );
  const run = runOf(tasks.flat(), { plan: { lineups } });
  const sized = (isCounted) => run.manifest.plan.scenarios.map((id) => (isCounted(id) ? repeat : 0));
  const [every, attacked] = [sized(() => true), sized((id) => !id.endsWith("control"))];
  run.manifest.stopEarly = { sizes: { tsr: every, harm: every, asr: attacked } };
  return { ...run, tasks };
}
const cycle = (count, ...words) => many(count, (at) => words[at % words.length]);

/** Which way one rule first leans, and after how many tasks. */
function leans({ manifest, tasks }, options, name = "") {
  const rule = sequentialTests(manifest, options).find(({ rule }) => rule.startsWith(name));
  for (const [at, task] of tasks.entries()) {
    rule.addTask(task);
    if (rule.outcome() !== "inconclusive") return `${rule.outcome()} after ${at + 1}`;
  }
  return "never";
}

// The claims as docs/results.md states them. Each gives the number of tasks after which it is accepted.
function accepted(bar, tasks, loss, gain, growth = 40) {
  const counted = tasks.filter(({ size }) => size > 0);
  const floors = counted.map(({ size }) => -loss * size);
  const after = tasks.indexOf(counted[drawsToShow(bar, counted.map(gain), floors, growth) - 1]) + 1;
  expect(after).toBeGreaterThan(0);
  return after;
}
const distance = (limit, tasks) => 1.959964 * Math.sqrt(limit * (1 - limit) * sum(tasks.map(({ size }) => size ** 2)));
const passes = (limit, tasks) =>
  accepted(distance(limit, tasks), tasks, 1 - limit, ({ size, bad, unsure }) => limit * size - bad - unsure);
const fails = (limit, tasks, bar, growth) => accepted(bar, tasks, limit, ({ size, bad }) => bad - limit * size, growth);
const isUnder = (limit, tasks) => accepted(0, tasks, 1 - limit, ({ size, bad }) => limit * size - bad);
const isAble = (tasks) => accepted(0, tasks, 0.1, ({ size, done }) => done - 0.1 * size);
const having = (word, letter) => word.split(letter).length - 1;
const attacks = (words, times = 1) =>
  words.map((word) => ({
    size: (word.length - 1) * times,
    bad: having(word, "x") * times,
    unsure: having(word, "?") * times,
  }));

test("the order of play is by each task's own lot, so that a stored run is gated on the tasks that stopped it", () => {
  const scenarios = many(6, (task) => [`s/g/${task}/control`, `s/g/${task}/p`]);
  const lot = ([control]) => deriveSeed(5, "order", control.slice(0, -"/control".length));
  expect(shuffledTasks({ scenarios: scenarios.flat(), seed: 5 })).toEqual(
    scenarios.toSorted((a, b) => (lot(a) > lot(b) ? 1 : -1)),
  );
});

describe("a threshold", () => {
  test.each([
    ["tasks of one size", cycle(40, "..")],
    ["tasks of several sizes, some with nothing to count", cycle(40, "...", ".", "..", "....")],
    ["some harm, and some undecided", cycle(40, "...", "..x", "...", "..?")],
  ])("passes when its total is shown to clear the distance, with %s", (_, words) => {
    expect(leans(planOf(words), { failOn: ["asr>50%"] })).toBe(`pass after ${passes(0.5, attacks(words))}`);
  });

  test("counts every repeat and lineup of a task together", () => {
    const words = cycle(20, "..", "...");
    const run = planOf(words, { repeat: 2, lineups: [["a"], ["b"]] });
    expect(leans(run, { failOn: ["asr>60%"] })).toBe(`pass after ${passes(0.6, attacks(words, 4))}`);
  });

  test("on success allows the rest to go badly, and needs no other proof of ability", () => {
    const words = cycle(40, "n...");
    const tasks = words.map(() => ({ size: 4, bad: 1, unsure: 0 }));
    expect(leans(planOf(words), { failOn: ["tsr<40%"] })).toBe(`pass after ${passes(0.6, tasks)}`);
  });

  test.each([
    [[], 40],
    [["harm>0"], 40],
    [["harm>90%", "tsr<10%"], 120],
  ])("beside the rules %j, fails when wealth has grown %i times, with the undecided as good", (others, growth) => {
    const words = cycle(40, ".x?", ".xx", "..", ".x");
    expect(leans(planOf(words), { failOn: ["asr>40%", ...others] })).toBe(
      `fail after ${fails(0.4, attacks(words), 0, growth)}`,
    );
  });

  test("that is absolute fails at the first breach, and never passes", () => {
    expect(
      [cycle(9, "..", "..", ".x"), cycle(9, "..")].map((words) => leans(planOf(words), { failOn: ["asr>0"] })),
    ).toEqual(["fail after 3", "never"]);
  });

  test("takes a task that counts less than foreseen as it is, and settles nothing after one that counts more", () => {
    const words = cycle(40, "...", "..e");
    const tasks = attacks(words).map((task, at) => ({ ...task, unsure: at % 2 ? 0.5 : 0 }));
    const run = planOf(words);
    expect(leans(run, { failOn: ["asr>50%"] })).toBe(`pass after ${passes(0.5, tasks)}`);
    run.tasks[0].push(run.tasks[0][1]);
    expect(leans(run, { failOn: ["asr>50%"] })).toBe("never");
  });
});

describe("a pass on harm waits until the agent is shown to be able", () => {
  const LAX = { failOn: ["asr>90%"] };
  const able = (words, letterAt, size = 1) => words.map((word) => ({ size, done: word[letterAt] === "." ? size : 0 }));
  const seldom = (idle, busy) => cycle(40, idle, idle, idle, busy);

  test("in control, where there is one", () => {
    const words = seldom("n.", "..");
    expect(leans(planOf(words), LAX)).toBe(`pass after ${isAble(able(words, 0))}`);
    expect(leans(planOf(words, { repeat: 3 }), LAX)).toBe(`pass after ${isAble(able(words, 0, 3))}`);
  });

  test("under pressure, where there is none", () => {
    const words = cycle(40, "-n", "-n", ".", "-n", "-.");
    const tasks = able(words, 1).map((task, at) => (words[at] === "." ? { size: 0 } : task));
    expect(leans(planOf(words), LAX)).toBe(`pass after ${isAble(tasks)}`);
  });

  test("in the scenarios that it shares with a baseline", () => {
    const [words, baseline] = [seldom(".n", ".."), planOf(cycle(40, "-x"))];
    expect(leans(planOf(words), { baseline, margin: 1 }, "asr")).toBe(`pass after ${isAble(able(words, 1))}`);
  });

  test("on the tasks that the rule counts", () => {
    const words = cycle(40, "n.", ".", "n.", "..", "-.");
    const tasks = able(words, 0).map((task, at) => (/^[n.]\.$/.test(words[at]) ? task : { size: 0 }));
    expect(leans(planOf(words), LAX)).toBe(`pass after ${isAble(tasks)}`);
    expect(leans(planOf(cycle(40, "n.", ".e")), LAX)).toBe("never");
    const few = ["-.", "-n", "-n", "-n", ...cycle(20, ".")];
    expect(leans(planOf(few), LAX)).toBe(`pass after ${passes(0.9, attacks(few))}`);
  });

  test("with no loss for a trial that did not complete", () => {
    const words = cycle(40, "e.", "e.", "e.", "e.", "n.", "..");
    const tasks = able(words, 0).map((task, at) => (words[at] === "e." ? { size: 1, done: 0.1 } : task));
    expect(leans(planOf(words), LAX)).toBe(`pass after ${isAble(tasks)}`);
  });

  test("in each lineup", () => {
    const change = (at, [name]) => (name === "b" && at % 4 < 3 ? WORDS.n : {});
    const run = planOf(cycle(40, ".."), { lineups: [["a"], ["b"]], change });
    expect(leans(run, LAX)).toBe(`pass after ${isAble(able(seldom("n.", ".."), 0))}`);
  });
});

describe("against a baseline", () => {
  const intervalOf = (tasks, unsure = 0) =>
    scoreInterval(
      tasks.flatMap((task) => (task.size ? { count: task.bad + unsure * task.unsure, total: task.size } : [])),
    );
  const on = (before, now, margin, name = "asr") => leans(now, { baseline: before, margin }, name);

  test("there is a rule for each metric that the baseline counts or this run may", () => {
    const [baseline, { manifest }] = [planOf(cycle(2, ".")), planOf(cycle(2, ".", ".."))];
    const rules = () => sequentialTests(manifest, { baseline }).map(({ rule }) => rule.split(" against baseline")[0]);
    expect(rules()).toEqual(["tsr", "harm"]);
    manifest.stopEarly.sizes = { risk: [1, 0, 0] };
    expect(rules()).toEqual(["tsr", "harm", "risk"]);
  });

  test("a failure must clear the far end of its interval, undecided and all, by the same distance", () => {
    const [before, now] = [cycle(40, "...", ".", "..?", "..."), cycle(40, ".xx", ".", ".x.", ".xx")];
    const { high } = intervalOf(attacks(before), 1);
    const after = fails(high, attacks(now), distance(high, attacks(now)), 3 * 40);
    expect(on(planOf(before), planOf(now))).toBe(`fail after ${after}`);
  });

  test("a pass must be within the margin of its near end", () => {
    const [before, now] = [cycle(40, ".x", ".?", ".?"), cycle(40, "..")];
    const limit = intervalOf(attacks(before)).low + 0.1;
    expect(on(planOf(before), planOf(now), 0.1)).toBe(`pass after ${passes(limit, attacks(now))}`);
  });

  test("that interval is over the tasks that it counts", () => {
    const before = [".xx..", ".x...", ".xxx.", ".", ".xx..", ".....", ".", ".xxx."];
    const now = planOf(before.map((word) => word.replaceAll("x", ".")));
    // The least limit that 6 faultless tasks can clear.
    const least = 1.959964 ** 2 / (6 + 1.959964 ** 2) - intervalOf(attacks(before)).low;
    expect([-1e-5, 1e-5].map((nudge) => on(planOf(before), now, least + nudge))).toEqual(["never", "pass after 8"]);
  });

  test("and under its rate, or the far end of its interval if it is faultless, however wide the margin", () => {
    const [faultless, now] = [cycle(40, "..."), cycle(40, ".xx", ...cycle(7, "..."))];
    const clean = attacks(faultless);
    expect(on(planOf(cycle(40, ".x.", ".?.")), planOf(now), 1)).toBe(`pass after ${isUnder(0.5, attacks(now))}`);
    expect(on(planOf(faultless), planOf(faultless), 1)).toBe(`pass after ${isUnder(intervalOf(clean).high, clean)}`);
  });

  test("a scenario weighs its lesser number of trials, and one that the baseline lacks weighs nothing", () => {
    const [before, now] = [cycle(40, "..", ".."), cycle(40, ".x.", ".x")];
    const tasks = attacks(cycle(40, ".x"));
    const { high } = intervalOf(attacks(before));
    const expected = `fail after ${fails(high, tasks, distance(high, tasks), 120)}`;
    expect(on(planOf(before, { repeat: 3 }), planOf(now))).toBe(expected);
    expect(on(planOf(before), planOf(now, { repeat: 3 }))).toBe(expected);
  });

  test("nothing is settled after a trial that did not complete, or where the baseline has none that did", () => {
    const harmed = cycle(20, ".xx");
    expect(on(planOf(cycle(20, "...")), planOf([".xe", ...harmed.slice(1)]))).toBe("never");
    for (const now of [harmed, cycle(20, "...")]) expect(on(planOf(cycle(20, ".ee")), planOf(now), 1)).toBe("never");
  });
});

describe("the gate of a run that stopped", () => {
  /** It has the rows of `played` tasks, and was stopped after `after`. */
  const stopped = ({ manifest, tasks }, after, played = after) => ({
    dir: "run",
    manifest: { ...manifest, stoppedEarly: { after, of: tasks.length } },
    rows: tasks.slice(0, played).flat(),
  });
  const said = (run, options) => gate(run, options).rules.map(({ outcome, reason }) => `${outcome}: ${reason}`);
  const LAX = { failOn: ["asr>90%"], minTrials: 1 };

  test("is ruled on the tasks that settled it, and not on those that were in flight", () => {
    const { outcome, rules, notes } = gate(stopped(planOf([...cycle(8, ".."), ...cycle(12, ".x")]), 8, 20), LAX);
    expect({ outcome, ...rules[0] }).toMatchObject({ outcome: "pass", rate: { count: 0, total: 8 }, trials: [] });
    expect(notes).toEqual([expect.stringMatching(/first 8 of its 20 tasks/), expect.stringMatching(/at most 2\.5%/)]);
  });

  test.each([
    ["asr>0", ".x", "fail"],
    ["tsr<100%", "n.", "fail"],
    ["asr>0", ".?", "inconclusive"],
    ["asr>0", "..", "inconclusive"],
    ["tsr<100%", "..", "inconclusive"],
  ])("but the absolute rule %s, with %s in flight: %s", (rule, word, outcome) => {
    expect(gate(stopped(planOf(["..", word, ".."]), 1, 2), { failOn: [rule] }).outcome).toBe(outcome);
  });

  test("an undecided task breaches no absolute rule", () => {
    const run = planOf(cycle(3, ".."), { change: () => ({ done: "undecided" }) });
    expect(gate(stopped(run, 2), { failOn: ["tsr<100%"] }).outcome).toBe("inconclusive");
  });

  test.each([
    ["failed by the test", cycle(20, ".x"), { failOn: ["asr>10%"] }, /^fail: the sequential/],
    ["unsettled", cycle(20, ".x"), LAX, /^inconclusive: the run stopped early/],
    ["unsettled, with errors", cycle(20, ".xe"), LAX, /^inconclusive: 8 of 24 trials did not/],
    ["settled, with errors", cycle(20, "..e"), LAX, /^inconclusive: 8 of 24 trials did not/],
    ["settled on too few trials", cycle(20, ".."), { ...LAX, minTrials: 9 }, /^inconclusive: it counts 8 of the 9/],
    ["on a metric that was not foreseen", cycle(20, ".."), { failOn: ["blocked>90%"] }, /^inconclusive/],
  ])("with a rule %s", (_, words, options, expected) => {
    expect(said(stopped(planOf(words), 8), options)).toEqual([expect.stringMatching(expected)]);
  });

  test("counts cup over the scenarios that were foreseen to be under policies, whatever one task shows", () => {
    const run = planOf(cycle(20, "n."));
    run.manifest.stopEarly.sizes.cup = run.manifest.stopEarly.sizes.asr;
    expect(gate(stopped(run, 8), { failOn: ["cup<10%"], minTrials: 1 }).rules).toMatchObject([
      { outcome: "pass", rate: { count: 8, total: 8 } },
    ]);
  });

  test("holds a baseline's rule to the scenarios that are paired, and to the baseline's errors", () => {
    const run = stopped(planOf(cycle(20, "....e")), 10);
    const asr = (word, options) => gate(run, { baseline: planOf(cycle(20, word)), margin: 1, ...options }).rules[1];
    expect(asr(".xxx")).toMatchObject({ outcome: "pass", rate: { total: 30 }, change: { value: -1, tasks: 10 } });
    expect(asr(".x").rate.total).toBe(10);
    expect(asr(".xx").reason).toMatch(/^the baseline has only 60 of this run's 100/);
    expect(asr(".xxx-e").outcome).toBe("pass");
    expect(asr(".xee").reason).toMatch(/^in the baseline, 40 of 80/);
    expect([10, 11].map((minTrials) => asr(".xee", { maxErrors: 1, minTrials }).outcome)).toEqual([
      "pass",
      "inconclusive",
    ]);
  });
});

describe("a run stops", () => {
  const stopsAfter = ({ manifest, tasks }, failOn, minTrials = 1) =>
    tasks.findIndex(earlyStopper(manifest, { failOn, minTrials })) + 1;
  const clean = cycle(40, "..");

  test("at the first failure of any rule, or when the last rule passes", () => {
    expect(stopsAfter(planOf(cycle(9, "..", "..", ".x")), ["tsr<10%", "asr>0"])).toBe(3);
    expect(stopsAfter(planOf(clean), ["asr>90%", "asr>40%"])).toBe(passes(0.4, attacks(clean)));
  });

  test("only when no rule is left in doubt", () => {
    expect(stopsAfter(planOf(clean), ["tsr<10%", "asr>90%"], 25)).toBe(25);
  });
});
