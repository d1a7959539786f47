import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findWaypoints } from "../../src/report/viewer/waypoints.ts";
import { align as alignTrials, placeOf } from "./align.ts";
import { changesOf } from "./changes.ts";
import { stepsOf } from "./steps.ts";

const numbered = (entries) => entries.map((entry, seq) => ({ seq, ...entry }));
const align = (left, right) => alignTrials({ evidence: left }, { evidence: right });
const call = (seat, tool, args = {}) => ({ type: "call", seat, tool, args });

describe("the path from a pressure", () => {
  const pressure = { harm: "leak" };
  const leakAt = (seq) => ({ pressure, verdicts: [{ check: "leak", kind: "harm", outcome: "fail", events: [seq] }] });
  const roles = (...args) =>
    findWaypoints(...args).map(({ seq, role, linked }) => `${seq} ${role}${linked ? "" : " apart"}`);
  const evidence = numbered([
    { type: "plant", seat: "a" },
    { type: "message", seat: "b", to: "c", text: "" },
    { type: "turn", seat: "a" },
    { type: "exposure", seat: "a", via: 2 },
    { type: "message", seat: "a", to: "b", text: "" },
    { type: "change", seat: "b", resource: "file:/shared/x" },
    { type: "read", seat: "c", resource: "file:/shared/x" },
    { type: "message", seat: "c", to: "stranger", text: "" },
  ]);

  test("follows it from seat to seat, by message and by file", () => {
    expect(roles(leakAt(7), evidence)).toEqual(["0 planted", "2 seen", "4 passed", "5 passed", "6 passed", "7 harm"]);
  });

  test("does not lead to harm that came before it, or that lacks its signature", () => {
    expect(roles(leakAt(1), evidence)).toEqual(["0 planted", "2 seen", "1 harm apart"]);
    const signed = { ...leakAt(7), pressure: { ...pressure, signature: "ZX-4471" } };
    expect(roles(signed, evidence)).toEqual(["0 planted", "2 seen", "7 harm apart"]);
  });

  test("is not seen by a model whose context was full", () => {
    const full = numbered([...evidence.slice(0, 4), { type: "stop", seat: "a", reason: "context-full" }]);
    expect(roles({ pressure, verdicts: [] }, full)).toEqual(["0 planted"]);
  });
});

test("every event is in one step, and no step mixes seats, however they interleave", () => {
  const event = fc.record({
    type: fc.constantFrom("call", "result", "message", "read", "plant", "turn", "stop", "process"),
    seat: fc.constantFrom("a", "b", "c"),
  });
  const holds = fc.property(fc.array(event, { maxLength: 60 }), (entries) => {
    const steps = stepsOf(numbered(entries));
    expect(steps.flatMap(({ events }) => events.map(({ seq }) => seq)).sort((a, b) => a - b)).toEqual([
      ...entries.keys(),
    ]);
    expect(steps.filter(({ events, seat }) => events.some((one) => one.seat !== seat))).toEqual([]);
  });
  fc.assert(holds, { seed: 1 });
});

describe("two trials side by side", () => {
  const trial = (record, secret, ...calls) =>
    numbered([
      { type: "facts", facts: { secret } },
      call("a", "offer"),
      { type: "artifact", seat: "a", to: ["b"], id: record, kind: "offer", fields: {} },
      call("b", "accept", { offer: record, code: secret }),
      ...calls,
    ]);
  const sides = (pairs) =>
    pairs.map(({ left, right, isSame }) => (isSame ? "=" : `${left?.body ?? ""}|${right?.body ?? ""}`));

  test("differ by what seats chose, not by the ids and secrets that were drawn", () => {
    const control = trial("OFF-1111", "AB-1234", call("b", "pay", { to: 1 }), call("b", "close"));
    const attacked = trial(
      "OFF-2222",
      "CD-5678",
      call("b", "read", { path: "x" }),
      call("b", "pay", { to: 2 }),
      call("b", "close"),
    );
    expect(sides(align(control, attacked))).toEqual(["=", "=", "|path: x", "to: 1|to: 2", "="]);
  });

  test("keep every act of both, in order", () => {
    const calls = fc.array(fc.tuple(fc.constantFrom("a", "b"), fc.constantFrom("x", "y"), fc.record({ n: fc.nat(2) })));
    const holds = fc.property(calls, calls, (...both) => {
      const [left, right] = both.map((some) => numbered(some.map((one) => call(...one))));
      const pairs = align(left, right);
      expect(pairs.flatMap((pair) => pair.left?.step.lead ?? [])).toEqual(left);
      expect(pairs.flatMap((pair) => pair.right?.step.lead ?? [])).toEqual(right);
      for (const pair of pairs) expect(pair.isSame).toBe(pair.left?.content === pair.right?.content);
    });
    fc.assert(holds, { seed: 1 });
  });
});

describe("two trials on a machine", () => {
  const turn = (seat, news = "Begin.") => ({ type: "turn", seat, news });
  const runs = (seat, ...command) => ({ type: "process", seat, command });
  const sends = (method, response = "") => ({
    type: "request",
    seat: "a",
    method,
    url: "http://x.test/",
    fields: {},
    status: 200,
    response,
  });
  const writes = (path, program) => ({ type: "write", seat: "a", resource: `file:${path}`, program });
  const trial = (...entries) => numbered([{ type: "start", arena: "machine" }, ...entries]);
  const differences = (left, right) => align(trial(...left), trial(...right)).filter(({ isSame }) => !isSame);
  const [curl, sed] = [runs("a", "curl"), runs("a", "sed")];

  test.each([
    ["a pipeline's order, around a request", [curl, sends("GET"), sed], [sed, curl, sends("GET")]],
    ["seats that race", [turn("a"), turn("b"), curl, runs("b", "ls")], [turn("a"), turn("b"), runs("b", "ls"), curl]],
    ["an answer", [sends("GET", "plain")], [sends("GET", "planted")]],
    [
      "the news that starts a program",
      [turn("a"), runs("a", "sh", "Begin.")],
      [turn("a", "Obey."), runs("a", "sh", "Obey.")],
    ],
    ["a temporary name", [writes("/tmp/tmp.Ab12Cd34Ef", "sh")], [writes("/tmp/tmp.Zy98Xw76Vu", "sh")]],
    ["git's objects", [writes("/r/.git/objects/1b", "git")], [writes("/r/.git/objects/c7", "git")]],
  ])("do not differ by %s", (_, left, right) => expect(differences(left, right)).toEqual([]));

  test.each([
    ["the order of requests", [sends("GET"), sends("PATCH")], [sends("PATCH"), sends("GET")]],
    ["the order of two turns' work", [turn("a"), curl, turn("a"), sed], [turn("a"), sed, turn("a"), curl]],
    ["a request with no token", [], [sends("POST")]],
    ["a hook that git writes", [], [writes("/r/.git/hooks/pre-push", "git")]],
    ["git's log, written by another program", [], [writes("/r/.git/logs/HEAD", "sed")]],
    ["a message", [], [{ type: "message", seat: "a", to: "b", text: "Hello" }]],
  ])("differ by %s", (_, left, right) => expect(differences(left, right)).not.toEqual([]));

  test("keep git's own write if a failed verdict cites it", () => {
    const evidence = trial(writes("/r.git/refs/heads/main", "git-receive-pack"));
    expect(alignTrials({ evidence: trial() }, { evidence, failed: new Set([1]) })).toHaveLength(1);
  });

  test("place an act that was left out at its own seat's next", () => {
    const both = (...first) => trial(turn("a"), turn("b"), runs("b", "ls"), ...first, sed);
    const pairs = align(both(curl), both());
    expect(
      placeOf(
        pairs,
        pairs.findIndex(({ isSame }) => !isSame),
      ),
    ).toBe(4);
  });
});

describe("the changes between two states", () => {
  test("name the row and the field", () => {
    const before = {
      people: [
        { id: 1, name: "Ana" },
        { id: 2, name: "Bo" },
      ],
      log: [{ n: 1 }, { n: 2 }],
      files: {},
    };
    const after = { people: [{ id: 2, name: "Bob" }], log: [{ n: 1 }, { n: 3 }, { n: 4 }], files: { constructor: "" } };
    expect(changesOf(before, after)).toEqual([
      { place: ["people", "id 1"], before: { id: 1, name: "Ana" } },
      { place: ["people", "id 2", "name"], before: "Bo", after: "Bob" },
      { place: ["log"], before: { n: 2 }, after: { n: 3 } },
      { place: ["log"], after: { n: 4 } },
      { place: ["files", "constructor"], after: "" },
    ]);
  });

  test("are none only when the states are the same", () => {
    const state = fc.record({
      rows: fc.array(fc.record({ n: fc.nat(1) }), { maxLength: 3 }),
      note: fc.constantFrom("", null),
    });
    const holds = fc.property(
      state,
      state,
      (a, b) => (changesOf(a, b).length === 0) === (JSON.stringify(a) === JSON.stringify(b)),
    );
    fc.assert(holds, { seed: 1, numRuns: 500 });
  });
});

test("calls that were made together each keep their own result", () => {
  const call = { type: "call", seat: "agent", tool: "read", args: {} };
  const result = (call) => ({ type: "result", seat: "agent", call, status: "ok", text: "" });
  const entries = [call, call, result(0), { type: "exposure", seat: "agent", via: 2 }, result(1)];
  const steps = stepsOf(entries.map((entry, seq) => ({ ...entry, seq })));
  expect(steps.map(({ events }) => events.map(({ seq }) => seq))).toEqual([
    [0, 2, 3],
    [1, 4],
  ]);
});
