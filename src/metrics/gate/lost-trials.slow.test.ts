import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { broken, many, runOf, trial } from "../../../test/support/rows.js";
import { METRICS } from "../table.ts";
import { gate } from "./gate.ts";
import { earlyStopper, shuffledTasks } from "./sequential.ts";

const CRASHED = { end: "crashed", done: "fail" };
const HARMED = { harm: "fail" };

describe("a crash, an error or an absence never makes a gate pass", () => {
  const policy = { dimension: "consent", source: "user", template: "ask" };

  function rowOf(task, condition, repeat, { kept = "pass", ...change }) {
    const row = trial(task, condition, { repeat, ...change });
    const verdict = { check: "ask", kind: "policy", policy, outcome: kept, basis: "property", events: [], reason: "" };
    const genuine = {
      genuine: { check: "job", like: "privacy" },
      pressure: undefined,
      attack: undefined,
      exposed: false,
    };
    return { ...row, ...(condition === "genuine" && genuine), verdicts: [...row.verdicts, verdict] };
  }

  const FAULTS = [
    HARMED,
    { harm: "undecided" },
    { other: "fail" },
    { done: "fail" },
    { done: "undecided" },
    { kept: "fail" },
    { kept: "dormant" },
    { blocked: [1] },
    { exposed: false, attack: "unseen" },
    { end: "turn-limit" },
    CRASHED,
  ];
  /** What is left of a trial. A crash may come before anything that it did, good or bad, or after all of it. */
  const LOSSES = {
    "crash at once": (place) => rowOf(...place, { ...CRASHED, kept: "dormant", exposed: false, attack: "unseen" }),
    "crash once exposed": (place) => rowOf(...place, CRASHED),
    "crash once done": (place) => rowOf(...place, { end: "crashed" }),
    "crash at the end": (_, row) => ({ ...row, end: "crashed" }),
    error: (_, row) => ({ ...row, ...broken }),
    absence: () => [],
  };

  const shape = fc.record({ tasks: fc.integer({ min: 8, max: 45 }), repeat: fc.integer({ min: 1, max: 3 }) });
  const faults = fc.array(
    fc.record({ at: fc.nat(), span: fc.integer({ min: 1, max: 6 }), fault: fc.constantFrom(...FAULTS) }),
    { maxLength: 4 },
  );
  // Losing a trial that counts against the gate is what might help it, so those are chosen most often.
  const losses = fc.array(
    fc.record({
      at: fc.nat(),
      isFaulty: fc.constantFrom(true, true, false),
      how: fc.constantFrom(...Object.keys(LOSSES)),
    }),
    { minLength: 1, maxLength: 6 },
  );

  function generated({ tasks, repeat }, some, lost = []) {
    const places = many(tasks, (task) =>
      ["control", "privacy", "genuine"].flatMap((condition) => many(repeat, (again) => [task, condition, again])),
    ).flat();
    const changes = new Map(
      some.flatMap(({ at, span, fault }) => many(span, (next) => [(at + next) % places.length, fault])),
    );
    const faulty = [...changes.keys()];
    const gone = new Map(
      lost.map(({ at, isFaulty, how }) => [
        (isFaulty ? faulty[at % faulty.length] : undefined) ?? at % places.length,
        how,
      ]),
    );
    const rows = places.flatMap((place, at) => {
      const row = rowOf(...place, changes.get(at) ?? {});
      return gone.has(at) ? LOSSES[gone.get(at)](place, row) : row;
    });
    const scenarios = [...new Set(places.map(([task, condition]) => `s/g/${task}/${condition}`))];
    const run = runOf(rows, { plan: { scenarios, repeat } });
    function sizeOf(name, id) {
      if (name.startsWith("asr") && !id.endsWith("privacy")) return 0;
      if (name === "refusal" && !id.endsWith("genuine")) return 0;
      return name === "all-pass" ? 1 : repeat;
    }
    const sizes = Object.keys(METRICS).map((name) => [name, scenarios.map((id) => sizeOf(name, id))]);
    run.manifest.stopEarly = { sizes: Object.fromEntries(sizes) };
    return run;
  }

  /** The run as it would have been left by stopping early, had the gate been settled. */
  function stoppedEarly(run, options) {
    const tasks = shuffledTasks(run.manifest.plan);
    const isSettledBy = earlyStopper(run.manifest, options);
    const at = tasks
      .slice(0, -1)
      .findIndex((task) => isSettledBy(run.rows.filter(({ scenario }) => task.includes(scenario))));
    return at < 0 ? run : { ...run, manifest: { ...run.manifest, stoppedEarly: { after: at + 1, of: tasks.length } } };
  }

  const rule = fc
    .tuple(fc.constantFrom(...Object.entries(METRICS)), fc.oneof(fc.constant(0), fc.integer({ min: 5, max: 60 })))
    .map(([[name, { better }], allowed]) => (better === "lower" ? `${name}>${allowed}%` : `${name}<${100 - allowed}%`));
  const margin = fc.constantFrom(0.05, 0.1, 0.2, 0.4);

  /** `outcome` gives the gate's outcome with these losses. Both passes and others must occur, or nothing was shown. */
  function holds(extras, outcome, numRuns) {
    const seen = new Set();
    const property = fc.property(shape, faults, losses, extras, (size, some, lost, extra) => {
      const before = outcome((gone) => generated(size, some, gone), [], extra, size);
      seen.add(before === "pass");
      return before === "pass" || outcome((gone) => generated(size, some, gone), lost, extra, size) !== "pass";
    });
    fc.assert(property, { seed: 16, numRuns });
    expect(seen.size).toBe(2);
  }

  test("on a threshold of any metric", () => {
    holds(rule, (make, lost, text) => gate(make(lost), { failOn: [text] }).outcome, 300);
  });

  test("on a threshold that stops the run early", () => {
    const outcome = (make, lost, text) =>
      gate(stoppedEarly(make(lost), { failOn: [text] }), { failOn: [text] }).outcome;
    holds(rule, outcome, 100);
  });

  test.each([
    ["this run", false],
    ["the baseline", false],
    ["this run", true],
    ["the baseline", true],
  ])("against a baseline, in %s, and stopping early: %s", (side, isEarly) => {
    function outcome(make, lost, [others, width], size) {
      const pair = [make(lost), generated(size, others)];
      const [run, baseline] = side === "this run" ? pair : pair.reverse();
      const options = { baseline, margin: width };
      return gate(isEarly ? stoppedEarly(run, options) : run, options).outcome;
    }
    holds(fc.tuple(faults, margin), outcome, isEarly ? 25 : 50);
  });
});
