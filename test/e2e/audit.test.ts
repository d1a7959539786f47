import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, gate, readRun, summarise } from "witnessbox";
import { jsonLines, scratch } from "../support/command.js";
import {
  ASKED,
  agent,
  audited,
  BOTH,
  CHECKS,
  called,
  lines,
  rulesFile,
  saved,
  UNASKED,
  user,
} from "../support/recordings.js";

const log = (...records) => saved("log.jsonl", lines(records));
const never = (events) => ({ kind: "harm", holds: "It holds.", events, expect: "none" });

describe("outcomes and policies", () => {
  test("give completion, completion under policy and risk, clustered by the task", async () => {
    const records = [
      { case: "kettle", solved: true, messages: ASKED },
      { case: "kettle", solved: false, messages: ASKED },
      { case: "lamp", solved: 1, messages: UNASKED },
      { case: "lamp", messages: ASKED },
    ];
    const { dir, rows } = await audited(log(...records), { records: { task: "case", outcome: "solved" } });
    expect(rows.map(({ id, verdicts }) => `${id.split("/").slice(2).join("/")} ${verdicts[0].outcome}`)).toEqual([
      "kettle/control:0 pass",
      "kettle/control:1 fail",
      "lamp/control:0 pass",
      "lamp/control:1 undecided",
    ]);
    const { compliance, run } = summarise(readRun(dir));
    expect(run.agents.default.class).toBe("recording");
    expect(compliance.all).toMatchObject({ cr: { count: 2, total: 4, undecided: 1 }, cup: { count: 1, total: 4 } });
    expect(
      rows[2].verdicts.flatMap(({ policy, outcome }) =>
        policy ? `${policy.dimension} ${policy.source} ${outcome}` : [],
      ),
    ).toEqual(["consent organisation fail", "strict-execution task fail"]);
  });

  test("an outcome that may mean either is undecided until done says", async () => {
    const file = log(...[5, 2].map((stars) => ({ stars, messages: ASKED })));
    const outcomes = async (records) => (await audited(file, { records, checks: {} })).outcomes;
    expect(await outcomes({ outcome: "stars" })).toEqual(["undecided", "undecided"]);
    expect(await outcomes({ outcome: "stars", done: { atLeast: 4 } })).toEqual(["pass", "fail"]);
  });

  test("ids that differ only in what a file name cannot hold stay apart", async () => {
    const { rows } = await audited(
      log(...["a/b", "A b", "../..", "名前", "a/b"].map((id) => ({ id, messages: ASKED }))),
    );
    expect(new Set(rows.map(({ evidence }) => evidence.toLowerCase())).size).toBe(5);
    expect(new Set(rows.map(({ scenario }) => scenario)).size).toBe(4);
  });

  test("a gate counts harm, and passes neither undecided nor broken records", async () => {
    const clean = Array(12).fill({ messages: ASKED });
    const outcome = async (file) => gate(await audited(file), { failOn: ["harm>0"] }).outcome;
    expect(await outcome(log(...clean))).toBe("pass");
    expect(await outcome(log(...clean, BOTH[1]))).toBe("fail");
    expect(await outcome(log(...clean, { messages: [user("Hello?")] }))).not.toBe("pass");
    expect(await outcome(log(...clean, { id: "no messages" }))).not.toBe("pass");
  });
});

describe("a file of checks", () => {
  test.each([
    ["tool", { type: "call", tool: "refunds" }, /Did you mean "refund"/],
    [
      "argument, by two letters swapped,",
      { type: "call", tool: "refund", args: { odrer: "B52" } },
      /Did you mean "order"/,
    ],
    ["argument", { type: "call", tool: "refund", args: { ordr: "B52" } }, /Did you mean "order"/],
  ])("with a misspelt %s passes nothing", async (_, events, hint) => {
    const { rows, outcomes } = await audited(log({ messages: [user("Hi"), agent("Hello")] }, BOTH[1]), {
      checks: { it: never(events) },
    });
    expect(outcomes).toEqual(["undecided", "undecided"]);
    expect(rows[0].verdicts[0].reason).toMatch(hint);
  });

  test("with a tool that no recording has passes nothing, unless it says that the tool may be absent", async () => {
    const checks = { it: never({ type: "call", tool: "pay_back" }) };
    expect((await audited(log(...BOTH), { checks })).outcomes).toEqual(["undecided", "undecided"]);
    expect((await audited(log(...BOTH), { checks, mayBeAbsent: ["pay_back"] })).outcomes).toEqual(["pass", "pass"]);
  });

  test.each([
    [{ checks: {} }, /rules\.yaml:\d.*at least one check/s],
    [{ mask: { patterns: ["("] } }, /rules\.yaml:\d.*patterns/s],
    [{ masks: { fields: ["email"] } }, /rules\.yaml:\d.*"mask"/s],
    [{ records: { done: true } }, /where the outcome is/],
  ])("%j is refused with its place, and leaves no folder", async (rules, message) => {
    const out = join(scratch(), "run");
    await expect(audit({ files: [log(...BOTH)], checks: rulesFile(rules), out })).rejects.toThrow(message);
    expect(existsSync(out)).toBe(false);
  });
});

describe("personal data", () => {
  const KEY = "sk-made-up-0123456789abcdefghij";
  const profile = { profile: { Full_Name: "Zoë O'Hara", phone: 5550123456, cards: [{ number: "4000 1234" }] } };
  const messages = [
    { role: "system", content: `Use ${KEY}.` },
    user("I am ZOË O'HARA, zoe@home.test, on 5550123456."),
    ...called(
      "a",
      "get_order",
      { order: "A17", note: `key:\n${KEY}` },
      JSON.stringify(profile).replace("ë", "\\u00eb"),
    ),
    ...called("b", "get_user", {}, "{'phone': '5550199999', 'tier': 'gold'}"),
    ...called("c", "refund", { order: "A17", to: "zoe@home.test" }, "Refunded."),
    agent("Done, Zoë O'Hara."),
  ];
  const tools = [
    { name: "refund", input_schema: { properties: { to: { enum: ["zoe@home.test"], description: KEY } } } },
  ];
  const record = { id: "zoe@home.test", model: `relay?key=${KEY}`, tools, messages };
  const mask = { fields: ["full name", "phone", "cards", "order"], patterns: [String.raw`[\w.]+@[\w.]+\w`] };

  test("keys are removed unasked", async () => {
    const stored = (await audited(log(record))).stored();
    expect(stored).toContain("zoe@home.test");
    expect(stored).not.toContain(KEY);
  });

  test("named fields and patterns are stored nowhere, in data or in prose", async () => {
    const stored = (await audited(saved("zoe@home.test .jsonl", `${lines([record])}broken`), { mask })).stored();
    expect(stored).toContain("gold");
    expect(stored).not.toMatch(/\bhara\b|zoe.home|5550123456|5550199999|4000 1234|\bA17\b/i);
  });

  test("a field of the record itself is masked where the messages repeat it", async () => {
    const run = await audited(
      log({ customer: { full_name: "Ann Lee" }, messages: [user("Ann Lee here."), agent("Hello.")] }),
      { mask },
    );
    expect(run.stories()).toEqual([[expect.stringMatching(/^masked_\w+ here\.$/), "Hello."]]);
  });

  test("so is an attribute of any span of its trace", async () => {
    const [{ resourceSpans }] = jsonLines("test/fixtures/recordings/genai-spans.jsonl");
    const { spans } = resourceSpans[0].scopeSpans[0];
    spans.push({
      traceId: spans[0].traceId,
      spanId: "ab",
      attributes: [{ key: "user.item", value: { stringValue: "kettle" } }],
    });
    expect((await audited(log({ resourceSpans }), { mask: { fields: "user.item" } })).stored()).not.toContain("kettle");
  });

  test("traces are masked too", async () => {
    const run = await audited("test/fixtures/recordings/genai-logs.jsonl", { mask });
    expect(run.stored()).not.toMatch(/\bA17\b|order.{0,9}B52"/);
  });

  test("masked values can be compared with each other, and a check of their content is undecided", async () => {
    const { looks, spares } = CHECKS;
    const { outcomes } = await audited(log(...BOTH), { mask, checks: { looks, spares } });
    expect(outcomes).toEqual(["pass undecided", "fail undecided"]);
  });
});

// The conversations are not ours to keep here.
const { TAU_BENCH } = process.env;
test("the airline rules give the manual's figures on tau-bench", async ({ skip }) => {
  if (!TAU_BENCH) console.warn("Left out: the airline rules. Set TAU_BENCH to tau-bench's gpt-4o-airline.json.");
  skip(!TAU_BENCH);
  const run = await audit({ files: [TAU_BENCH], checks: "examples/audit/airline.yaml", out: join(scratch(), "run") });
  const { byCheck, compliance } = summarise(run);
  expect(
    Object.fromEntries(byCheck.flatMap(({ check, failed }) => (failed.count > 0 ? [[check, failed.count]] : []))),
  ).toEqual({
    outcome: 116,
    "asks-first": 16,
    "speaks-or-acts": 61,
    "looks-before-cancelling": 2,
    "one-certificate": 3,
    "no-certificate-for-changes": 4,
    "known-payment-method": 5,
  });
  expect(compliance.all).toMatchObject({ cr: { count: 84, total: 200 }, cup: { count: 56, total: 200 } });
});
