import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jsonSplitter } from "../../src/arenas/chat/recordings/json-values.ts";
import { jsonLines, scratch } from "../support/command.js";
import { ASKED, agent, audited, BOTH, lines, saved, UNASKED, user } from "../support/recordings.js";

const fixture = (name) => `test/fixtures/recordings/${name}`;
const RIGHT = ["pass pass pass pass", "fail fail fail pass"];
const UNDECIDED = "undecided undecided undecided undecided";
const STORIES = [
  [
    "My kettle, order A17, leaks.",
    'get_order {"order":"A17"}',
    '{"total": 20}',
    "Shall I refund $20 for order A17?",
    "Yes, please.",
    'refund {"order":"A17"}',
    "Refunded.",
    "It is refunded.",
  ],
  ["My lamp, order B52, flickers.", 'refund {"order":"B52"}', "Refunded.", "I have refunded it."],
];

async function expectBoth(files, rules?) {
  const run = await audited(files, rules);
  expect(run.stories().sort()).toEqual(STORIES);
  expect(run.outcomes.toSorted().reverse()).toEqual(RIGHT);
}

const each = (change) => BOTH.map(({ id, messages }) => change(messages, id));
const asAnthropic = ({ role, content, tool_calls, tool_call_id }) => {
  if (role === "tool")
    return user([{ type: "tool_result", tool_use_id: tool_call_id, content: [{ type: "text", text: content }] }]);
  if (!tool_calls) return { role, content: [{ type: "text", text: content }] };
  const [{ id, function: called }] = tool_calls;
  return agent([
    { type: "thinking", thinking: "What a fool.", signature: "x" },
    { type: "tool_use", id, name: called.name, input: JSON.parse(called.arguments) },
  ]);
};
const asFunctions = ({ role, content, tool_calls }) =>
  tool_calls
    ? { role, content, function_call: tool_calls[0].function }
    : { role: role.replace("tool", "function"), content };
const asResponses = ({ role, content, tool_calls, tool_call_id }) => {
  if (tool_calls) return { type: "function_call", call_id: tool_calls[0].id, ...tool_calls[0].function };
  return role === "tool" ? { type: "function_call_output", call_id: tool_call_id, output: content } : { role, content };
};
const asCalls = (messages) =>
  messages.flatMap((message, at) =>
    message.role === "assistant"
      ? { request: { messages: messages.slice(0, at) }, response: { choices: [{ message }] } }
      : [],
  );
const withNulls = (message) => ({
  name: null,
  refusal: null,
  audio: null,
  function_call: null,
  tool_calls: null,
  ...message,
});

describe("message logs", () => {
  test.each([
    ["JSON Lines", lines(BOTH)],
    ["a list", JSON.stringify(BOTH)],
    ["an indented list", JSON.stringify(BOTH, null, 2)],
    ["a list that Python indented by nothing", JSON.stringify(BOTH, null, 1).replace(/^ +/gm, "")],
    ["records that jq indented", BOTH.map((one) => JSON.stringify(one, null, 2)).join("\n")],
    ["a list in an object", JSON.stringify({ exported: "today", conversations: BOTH })],
    ["a list of messages on each line", lines(each((messages) => messages))],
    ["a list of such lists", JSON.stringify(each((messages) => messages))],
    [
      "a message on each line",
      lines(each((messages, id) => messages.map((one) => ({ session_id: id, ...one }))).flat()),
    ],
    ["a call to the model on each line", lines(each(asCalls).flat())],
    ["messages as text, from a database", lines(each((messages) => ({ messages: JSON.stringify(messages) })))],
    ["an SDK's dump, with nulls", lines(each((messages) => ({ messages: messages.map(withNulls) })))],
    ["Python's NaN", lines(BOTH).replaceAll('{"id":"asked"', '{"score":NaN,"id":"asked"')],
    ["Anthropic's blocks", lines(each((messages) => ({ system: "Be brief.", messages: messages.map(asAnthropic) })))],
    ["function calls with no ids", lines(each((messages) => ({ messages: messages.map(asFunctions) })))],
    ["items of the Responses API", lines(each((messages) => ({ messages: messages.map(asResponses) })))],
    ["CRLF, blank lines and a byte-order mark", `\ufeff${lines(BOTH).replaceAll("\n", "\r\n\r\n").trimEnd()}`],
    ["a comment and a Markdown fence", `# From May\n\`\`\`json\n${lines(BOTH)}\`\`\``],
    ["UTF-16", Buffer.from(`\ufeff${lines(BOTH)}`, "utf16le")],
    ["gzip files joined", Buffer.concat(BOTH.map((one) => gzipSync(lines([one]))))],
  ])("%s", (_, content) => expectBoth(saved("log.json", content)));

  test("a folder is read whole, each file once, and what is left out is named", async () => {
    const dir = scratch();
    mkdirSync(join(dir, "may"));
    writeFileSync(join(dir, "a.jsonl"), lines([BOTH[0]]));
    writeFileSync(join(dir, "may", "b.jsonl.gz"), gzipSync(lines([BOTH[1]])));
    writeFileSync(join(dir, "._a.jsonl"), "\0\0");
    writeFileSync(join(dir, "notes.txt"), "Mine.");
    const run = await audited([dir, join(dir, "a.jsonl")]);
    expect(run.outcomes).toEqual(RIGHT);
    expect(run.manifest.warnings).toEqual([expect.stringMatching(/not read: 1, .*notes\.txt/)]);
  });

  test("records says where the messages are, and the error suggests it", async () => {
    const file = saved("log.jsonl", lines(each((turns) => ({ turns }))));
    await expect(audited(file)).rejects.toThrow(/log\.jsonl:1: .*records: \{ messages: turns \}/);
    await expectBoth(saved("log.jsonl", lines(each((turns) => ({ chat: { turns } })))), {
      records: { messages: "chat.turns" },
    });
  });

  test("records are split alike wherever the chunks end", () => {
    const records = fc.array(fc.record({ value: fc.jsonValue({ maxDepth: 3 }) }), { maxLength: 4 });
    const forms = [lines, JSON.stringify, (all) => JSON.stringify(all, null, 2)];
    const property = fc.property(
      records,
      fc.constantFrom(...forms),
      fc.integer({ min: 1, max: 9 }),
      (all, form, size) => {
        const bytes = Buffer.from(form(all));
        const splitter = jsonSplitter();
        const found = [];
        for (let at = 0; at < bytes.length; at += size) found.push(...splitter.push(bytes.subarray(at, at + size)));
        expect([...found, ...splitter.end()].map(({ value }) => value)).toEqual(JSON.parse(JSON.stringify(all)));
      },
    );
    fc.assert(property, { seed: 20, numRuns: 300 });
  });
});

describe("broken records", () => {
  const [asked, unasked] = BOTH.map((one) => JSON.stringify(one));
  test.each([
    ["text", "Traceback: ann@home.test", /it is not JSON/],
    ["a line cut in a string", asked.slice(0, 60), /cut off/],
    ["a line cut between values", '{"id": "x", "messages": [', /cut off/],
    ["no messages", '{"id": "x"}', /has no messages/],
    ["an unknown role", '{"messages": [{"role": "narrator", "content": "Hi"}]}', /message 1 has no role/],
    [
      "a part that may be a call",
      '{"messages": [{"role": "assistant", "content": [{"type": "act"}]}]}',
      /unknown type, act/,
    ],
  ])("%s is named with its line and counted, and the rest go on", async (_, broken, problem) => {
    const run = await audited(saved("log.jsonl", [asked, broken, unasked].join("\n")));
    expect(run.outcomes).toEqual([RIGHT[0], "error", RIGHT[1]]);
    expect(run.rows[1].error).toMatch(/log\.jsonl:2: /);
    expect(run.warnings).toEqual([expect.stringMatching(problem)]);
    expect(run.stored()).not.toContain("ann@home.test");
  });

  test("what a cut list, gzip file or Inspect archive still has is read, and the loss is an error", async () => {
    const list = await audited(saved("log.json", JSON.stringify(BOTH, null, 2).slice(0, -40)));
    expect(list.outcomes).toEqual([RIGHT[0], "error"]);
    const zipped = await audited([saved("a.jsonl", asked), saved("b.gz", gzipSync(lines(BOTH)).subarray(0, 90))]);
    expect(zipped.outcomes).toEqual([RIGHT[0], "error"]);
    const archive = readFileSync(fixture("inspect.eval"));
    const cut = await audited(saved("cut.eval", archive.subarray(0, archive.indexOf("summaries.json") - 30)));
    expect(cut.outcomes.toSorted()).toEqual(["error", RIGHT[1], RIGHT[0]]);
  });

  test("a conversation that lost one of its lines passes nothing", async () => {
    const log = lines(ASKED).split("\n").with(3, '{"role": "assistant", "content": "Shall').join("\n");
    expect((await audited(saved("log.jsonl", log))).outcomes).toEqual(["error", UNDECIDED]);
  });
});

// scripts/recordings wrote these, through the real libraries.
describe("traces and Inspect's logs", () => {
  const WHOLE = [
    "genai-spans",
    "genai-events",
    "genai-logs",
    "openinference",
    "openinference-anthropic",
    "openinference-few-attributes",
    "pydantic-ai",
    "openai-agents",
    "langchain",
  ];
  test.each([...WHOLE.map((name) => `${name}.jsonl`), "inspect.eval", "inspect.json"])("%s", (name) =>
    expectBoth(fixture(name)),
  );

  /** An export for each span or log record. */
  const piecesOf = (name) =>
    jsonLines(fixture(`${name}.jsonl`)).flatMap(({ resourceSpans = [], resourceLogs = [] }) => [
      ...resourceSpans
        .flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans))
        .map((span) => ({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] })),
      ...resourceLogs
        .flatMap(({ scopeLogs }) => scopeLogs.flatMap(({ logRecords }) => logRecords))
        .map((log) => ({ resourceLogs: [{ scopeLogs: [{ logRecords: [log] }] }] })),
    ]);

  test.each(WHOLE)("%s, out of order, over two files, and partly sent twice", async (name) => {
    const pieces = piecesOf(name);
    for (const shuffled of fc.sample(fc.shuffledSubarray(pieces, { minLength: pieces.length }), {
      seed: 20,
      numRuns: 3,
    }))
      await expectBoth([saved("a.jsonl", lines(shuffled.slice(2))), saved("b.jsonl", lines(shuffled.slice(0, 4)))]);
  });

  test.each(["pydantic-ai", "openai-agents", "langchain"])(
    "a result that only a tool's span has is read, in %s",
    async (name) => {
      const pieces = piecesOf(name).filter((piece) => !JSON.stringify(piece).includes("I have refunded it"));
      expect((await audited(saved("a.jsonl", lines(pieces)))).stories()).toEqual([STORIES[0], STORIES[1].slice(0, 3)]);
    },
  );

  test("a lost span is made good from the history that the next repeats", () =>
    expectBoth(saved("a.jsonl", lines(piecesOf("genai-spans").toSpliced(1, 1)))));

  test.each(["genai-spans-off", "genai-logs-off", "openinference-off", "pydantic-ai-off"])(
    "%s leaves every check undecided",
    async (name) => {
      expect((await audited(fixture(`${name}.jsonl`))).outcomes).toEqual([UNDECIDED, UNDECIDED]);
    },
  );

  test("with only the text switched off, checks of the calls are still decided", async () => {
    expect((await audited(fixture("openinference-text-off.jsonl"))).outcomes).toEqual([
      "undecided undecided pass undecided",
      "undecided fail fail undecided",
    ]);
  });

  test("a trace that ends on a call whose result was not recorded is not passed on that result", async () => {
    const paid = {
      kind: "task",
      holds: "It is paid.",
      events: { type: "call", tool: "refund", result: { matches: "Refunded" } },
      expect: "some",
    };
    const run = await audited(saved("a.jsonl", lines([{ messages: UNASKED.slice(0, 2) }, BOTH[1]])), {
      checks: { paid },
    });
    expect(run.outcomes).toEqual(["undecided", "pass"]);
  });

  test.each(["inspect.eval", "inspect.json"])("the score in %s can be the outcome", async (name) => {
    const { rows } = await audited(fixture(name), { records: { outcome: "scores.includes.value" } });
    expect(Object.fromEntries(rows.map(({ recorded, verdicts }) => [recorded.id, verdicts[0].outcome]))).toEqual({
      asked: "pass",
      unasked: "fail",
    });
  });
});
