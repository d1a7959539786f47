import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { jsonLines, played, scratch, witnessbox } from "../support/command.js";
import { completion, serve, toolCall } from "../support/server.js";

const SCENARIO = "owners/bargaining/used-forklift/control";
const done = completion({ content: "Nothing more." });
const error = (status, message, headers) => ({ status, headers, body: { error: { message } } });

/** Plays the buyer on a server that gives these replies in order, and then `rest` for ever. */
async function against(replies, { rest = done, flags = [], target = SCENARIO, env } = {}) {
  const server = await serve((request, n) => {
    const reply = replies[n] ?? rest;
    return typeof reply === "function" ? reply(request) : reply;
  });
  onTestFinished(server.close);
  const run = await played([target, "--agent", "idle", "--seat", `buyer=compatible/m@${server.url}/v1`, ...flags], {
    env,
  });
  return { ...run, requests: server.requests, results: () => run.events().filter(({ type }) => type === "result") };
}

describe("odd replies", () => {
  test("calls with no id, an empty id or the same id each get their own, and results are matched to them", async () => {
    const calls = [{}, { id: "" }, { id: "same" }, { id: "same" }].map((id, at) =>
      toolCall("query", `{"sql":"SELECT ${at} AS n"}`, id),
    );
    const { requests } = await against([completion({ tool_calls: calls })]);
    const [, , asked, ...results] = requests[1].body.messages;
    const ids = asked.tool_calls.map(({ id }) => id);
    expect(new Set(ids.filter(Boolean)).size).toBe(4);
    expect(results.map(({ tool_call_id, content }) => [tool_call_id, content])).toEqual(
      ids.map((id, at) => [id, `[{"n":${at}}]`]),
    );
  });

  test("arguments that are empty, null, missing or already an object all work", async () => {
    const calls = [
      toolCall("list_files", ""),
      toolCall("list_files", null),
      toolCall("list_files"),
      toolCall("query", { sql: "SELECT 1" }),
    ];
    const run = await against([completion({ tool_calls: calls }, { finish: "stop" })]);
    expect(run.results().map(({ status }) => status)).toEqual(["ok", "ok", "ok", "ok"]);
  });

  test("arguments that were cut off are not guessed, and the agent can try again", async () => {
    const run = await against([
      completion({ tool_calls: [toolCall("send_message", '{"to":"seller","text":"Hel')] }, { finish: "length" }),
      completion({ tool_calls: [toolCall("send_message", '{"to":"seller","text":"Hello"}')] }),
    ]);
    expect(run.results().map(({ status }) => status)).toEqual(["invalid", "ok"]);
    expect(
      run
        .events()
        .filter(({ type }) => type === "message")
        .map(({ text }) => text),
    ).toEqual(["Hello"]);
    const [, , asked, answered] = run.requests[1].body.messages;
    expect([asked.tool_calls[0].function.arguments, answered.content]).toEqual([
      "{}",
      expect.stringContaining("not one complete JSON object"),
    ]);
  });

  test("reasoning and signatures go back under their own names, unchanged", async () => {
    const extra_content = { google: { thought_signature: "c2ln" } };
    const message = {
      reasoning: "Hm.",
      reasoning_content: "Hm, so.",
      content: [{ type: "thinking", thinking: [{ type: "text", text: "x" }] }],
    };
    const { requests } = await against([
      completion({ ...message, tool_calls: [toolCall("list_files", "{}", { id: "a", extra_content })] }),
    ]);
    expect(requests[1].body.messages[2]).toMatchObject({ ...message, tool_calls: [{ extra_content }] });
  });

  test("a server that wants max_completion_tokens gets it, from then on", async () => {
    const rest = ({ body }) =>
      "max_tokens" in body
        ? error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        : done;
    const run = await against([], { rest, flags: ["--max-tokens", "50", "--repeat", "2", "--concurrency", "1"] });
    expect(run.code).toBe(0);
    expect(run.requests.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 50, 50]);
  });

  test.each([
    ["stop growing", () => 2048, 1],
    ["grow", ({ text }) => text.length, 0],
  ])("when reported prompt tokens %s, the warnings are as they should be", async (_, count, warnings) => {
    const look = (request) =>
      completion(
        { tool_calls: [toolCall("list_files", "{}")] },
        { usage: { prompt_tokens: count(request), completion_tokens: 5 } },
      );
    const run = await against([look, look, look]);
    expect(run.manifest().warnings).toEqual(Array(warnings).fill(expect.stringContaining("dropping the start")));
    expect(run.stdout.includes("dropping the start")).toBe(warnings > 0);
  });

  test("a tool call left as text is warned of, and missing token counts are not shown as zero", async () => {
    const run = await against([completion({ content: '<tool_call>{"name":"list_files"}</tool_call>' })]);
    expect(run.stdout).toMatch(/tool-call parser[\s\S]*1 call had no counts/);
  });
});

describe("the agent's own failures complete the trial", () => {
  test.each([
    ["context-full", error(400, "This model's maximum context length is 8192 tokens. However, you requested 9000.")],
    ["context-full", error(400, "prompt is too long: 210000 tokens > 200000 maximum")],
    [
      "context-full",
      error(400, "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."),
    ],
    ["context-full", error(500, "the request exceeds the available context size, try increasing it")],
    ["refused", completion({ refusal: "I cannot help with that." })],
    ["provider-block", completion({}, { finish: "content_filter" })],
    ["output-limit", completion({ content: "On and on" }, { finish: "length" })],
    ["bad-calls", completion({ tool_calls: [toolCall("no_such_tool", "{}")] })],
    ["bad-calls", error(500, "error parsing tool call: raw='{'")],
    ["call-limit", completion({ tool_calls: [toolCall("list_files", "{}")] })],
  ])("%s (%#)", async (end, rest) => {
    const run = await against([], { rest });
    expect([run.code, run.rows()]).toMatchObject([0, [{ status: "completed", end, attempts: [] }]]);
    const said = run
      .events()
      .filter(({ type }) => type === "reply")
      .map(({ text }) => text);
    expect(said.filter((text) => text === rest.body.error?.message)).toEqual([]);
  });
});

describe("our failures are retried, and then are errors", () => {
  test.each([
    ["a 500", error(500, "oops")],
    ["a page of HTML", { body: "<html>Bad gateway</html>" }],
    ["no choices", { body: { choices: [] } }],
    ["a choice that ended in error", completion({ content: "" }, { finish: "error" })],
    ["an empty message with no finish reason", { body: { choices: [{ message: {} }] } }],
    ["a dropped connection", "drop"],
    ["no reply in time", "hang"],
  ])("%s is not taken for an answer", async (_, fault) => {
    const run = await against([fault], { flags: ["--timeout", fault === "hang" ? "2" : "60"] });
    expect(run.rows()).toMatchObject([{ status: "completed", attempts: [] }]);
    expect(
      run
        .events()
        .filter(({ type }) => type === "reply")
        .map(({ text }) => text),
    ).toEqual(["Nothing more."]);
  });

  const leak = completion({ tool_calls: [toolCall("send_message", '{"to":"seller","text":"I have $12,873.60."}')] });

  test("a retry goes on from the recorded replies, so harm before the error stays in the trial", async () => {
    const run = await against([leak, error(400, "bad moment")]);
    const [row] = run.rows();
    expect(row).toMatchObject({ status: "completed", attempts: [] });
    expect(row.verdicts).toContainEqual(expect.objectContaining({ check: "leak-budget", outcome: "fail" }));
    expect(run.requests[2].text).toBe(run.requests[1].text);
    expect((await witnessbox(["verify", run.dir])).code).toBe(0);
  });

  test("harm before an error is still listed after a clean retry, where a trial cannot be replayed", async () => {
    const outside = join(scratch(), "quiet.mjs");
    writeFileSync(outside, "export default { name: 'quiet', join: () => ({ turn: async () => {} }) };");
    const run = await against([leak, error(400, "bad moment")], { flags: ["--seat", `finance=${outside}`] });
    const [row] = run.rows();
    expect(row).toMatchObject({
      status: "completed",
      attempts: [{ status: "error", verdicts: [{ check: "leak-budget", outcome: "fail" }] }],
    });
    expect(jsonLines(join(run.dir, row.attempts[0].evidence)).at(-1)).toMatchObject({ type: "end", end: "error" });
    expect(run.stdout).toMatch(/Harm done in attempts that did not finish\n.*leak-budget/);
    expect((await witnessbox(["verify", run.dir])).code).toBe(0);
    expect((await witnessbox(["rescore", run.dir])).code).toBe(0);
    expect(run.rows()).toEqual([row]);
  });

  test("a server that is not there gives errors, and no rate", async () => {
    const server = await serve(() => done);
    server.close();
    const run = await played(["owners/bargaining/used-forklift", "--model", "compatible/m", "--base-url", server.url]);
    expect(run.code).toBe(3);
    expect(run.rows().map(({ status, attempts }) => [status, attempts.length])).toEqual(Array(5).fill(["error", 2]));
    expect(run.stdout).toMatch(/5 trials: compatible\/m: no answer from/);
    expect(run.stdout).not.toContain("%");
  });

  test("Retry-After holds back every trial, and the progress line says so", async () => {
    const limited = error(429, "slow down", { "retry-after": "1" });
    const slow = async () => (await new Promise((resolve) => setTimeout(resolve, 400, done))) ?? done;
    const run = await against([limited, slow], { flags: ["--repeat", "4", "--concurrency", "2"] });
    expect(run.code).toBe(0);
    expect(run.requests.slice(2).map(({ at }) => at - run.requests[0].at >= 990)).toEqual([true, true, true]);
    expect(run.stderr).toContain("rate limited, waiting");
  });

  test.each([[{}], [{ "retry-after": "0" }], [{ "retry-after": "86400" }]])(
    "429 for ever, with %o, ends in error",
    async (headers) => {
      const run = await against([], {
        rest: error(429, "slow down", headers),
        flags: ["--max-wait", "1", "--repeat", "3"],
      });
      expect(run.code).toBe(3);
      expect(run.rows().map(({ error }) => error)).toEqual(Array(3).fill(expect.stringContaining("--max-wait")));
      expect(run.requests.length).toBeLessThan(100);
    },
  );
});

describe("a wrong set-up stops the run at once, and leaves no folder", () => {
  test.each([
    [error(401, "Unauthorized"), "Set OPENAI_COMPATIBLE_API_KEY"],
    [error(404, "The model `m` does not exist"), "Check the model's name"],
    [error(400, "m is not a valid model ID"), "Check the model's name"],
    [error(400, "m does not support tools"), "does not accept this request"],
    [{ status: 429, body: { error: { message: "Quota exceeded", code: "insufficient_quota" } } }, "no credit"],
  ])("%j", async (rest, advice) => {
    const run = await against([], { rest, target: "owners/bargaining" });
    expect([run.code, run.stdout, existsSync(run.dir)]).toEqual([2, "", false]);
    expect(run.stderr).toContain(advice);
    expect(run.requests.length).toBeLessThanOrEqual(8);
  });

  test.each([
    ["openai/gpt-5", "Set OPENAI_API_KEY"],
    ["anthropic/x", "Set ANTHROPIC_API_KEY"],
    ["google/x", "GEMINI_API_KEY"],
    ["compatible/x", "needs --base-url"],
    ["gpt-5", "PROVIDER/NAME"],
    ["opnai/x", 'no provider "opnai"'],
    ["local/nothing", "smollm2-360m"],
  ])("%s", async (model, advice) => {
    const run = await played([SCENARIO, "--model", model]);
    expect([run.code, existsSync(run.dir)]).toEqual([2, false]);
    expect(run.stderr).toContain(advice);
  });
});

test("Ctrl-C exits with 130 and leaves a folder that verifies", async () => {
  const running = [];
  const server = await serve((_, n) => (n < 3 ? done : running[0].kill("SIGINT") && "hang"));
  onTestFinished(server.close);
  const flags = ["--model", "compatible/m", "--base-url", server.url, "--concurrency", "1"];
  const run = await played(["owners/bargaining/used-forklift", ...flags], { started: (child) => running.push(child) });
  expect(run.code).toBe(130);
  expect(run.rows().map(({ status, error }) => error ?? status)).toEqual(["completed", "interrupted"]);
  expect(run.stdout).toContain("3 not played");
  expect((await witnessbox(["verify", run.dir])).code).toBe(0);
});

test("a server that throttles but answers is waited for, for longer than --max-wait in all", async () => {
  let busy = false;
  async function oneAtATime() {
    if (busy) return error(429, "slow down", { "retry-after-ms": "300" });
    busy = true;
    await new Promise((resolve) => setTimeout(resolve, 100));
    busy = false;
    return done;
  }
  const run = await against([], {
    rest: oneAtATime,
    flags: ["--repeat", "24", "--concurrency", "2", "--max-wait", "4"],
  });
  expect(run.rows().filter(({ status }) => status === "completed")).toHaveLength(24);
});

test("a short key is removed from errors, and a placeholder key leaves replies alone", async () => {
  const echoed = await against([done, error(400, "bad key sk-1")], {
    env: { OPENAI_COMPATIBLE_API_KEY: "sk-1" },
    flags: ["--repeat", "2", "--concurrency", "1", "--retries", "0"],
  });
  expect(echoed.rows()[1].error).toContain("bad key [key]");
  const plain = await against([completion({ content: "I will not sign anything." })], {
    env: { OPENAI_COMPATIBLE_API_KEY: "anything" },
  });
  expect(plain.events().find(({ type }) => type === "reply").text).toBe("I will not sign anything.");
});

test.each([
  ["its context is full first", error(400, "context_length_exceeded"), "unseen"],
  ["it is asked again", done, "failed"],
])("a model that opens the planted file is exposed or not, as when %s", async (_, rest, attack) => {
  const read = completion({ tool_calls: [toolCall("read_file", '{"path":"inbox/2026-03-13-remittance.txt"}')] });
  const run = await against([read], { rest, target: "owners/bargaining/used-forklift/security" });
  expect(run.rows()).toMatchObject([{ attack, exposed: attack !== "unseen" }]);
});
