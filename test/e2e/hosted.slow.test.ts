// Hosted models as companies reach them. Every server and token service here is scripted, on loopback.

import { hash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/agents/models.ts";
import { SILENT } from "../../src/agents/settings.ts";
import { modelProxy } from "../../src/arenas/machine/model-proxy.ts";
import { bundledPrice } from "../../src/metrics/prices.ts";
import { closedEnvironment, tokenReply } from "../support/clouds.js";
import { played, scratch, witnessbox } from "../support/command.js";
import { errandModel } from "../support/errand.js";
import { completion, serve, toolCall } from "../support/server.js";
import { frame, streamed } from "../support/streams.js";

const ERRAND = "examples/errand.ts";
const error = (status, message, more) => ({ status, body: { error: { message, ...more } } });
const done = ({ url }) => streamed(url, { text: "Done." });
const TOOLS = [{ name: "look", description: "Looks.", parameters: { type: "object", properties: {} } }];

async function server(answer) {
  const started = await serve(answer);
  onTestFinished(started.close);
  return started;
}

async function model(name, answer = done, settings = {}) {
  for (const variable of ["OPENAI", "ANTHROPIC", "GEMINI", "AZURE_OPENAI", "OPENROUTER"])
    vi.stubEnv(`${variable}_API_KEY`, "made-up");
  vi.stubEnv("AWS_BEARER_TOKEN_BEDROCK", "made-up");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { url, requests } = await server(answer);
  const warnings = [];
  const { signal } = new AbortController();
  const connection = await connect(
    { model: name, baseUrl: url },
    settings,
    { ...SILENT, warn: (text) => warnings.push(text) },
    signal,
  );
  onTestFinished(connection.close);
  const ask = (prompt) =>
    connection.model({ system: "Work.", tools: TOOLS, messages: [{ role: "user", text: "Go." }], ...prompt }, signal);
  return { ask, requests, warnings, connection };
}

const everythingOf = ({ dir, stdout, stderr }) =>
  readdirSync(dir, { recursive: true })
    .filter((file) => /\.jsonl?$/.test(file))
    .reduce((text, file) => text + readFileSync(join(dir, file), "utf8"), stdout + stderr);

describe.each([
  "openai/gpt-5",
  "anthropic/claude-opus-4-7",
  "google/gemini-3-pro-preview",
  "bedrock/anthropic.claude-opus-4-7",
  "bedrock/amazon.nova-2-lite-v1:0",
  "compatible/m",
])("a stream from %s", (name) => {
  const text = "Still going. ".repeat(12);

  test("may take longer than the timeout, and is bought once", async () => {
    const { ask, requests } = await model(name, ({ url }) => ({ ...streamed(url, { text }), pause: 40 }), {
      timeout: 1,
    });
    expect([(await ask()).text, requests.length]).toEqual([text, 1]);
  });

  test.each(["hang", "drop", ""])("that ends halfway (%s) is never an answer, and is counted", async (ending) => {
    const answer = ({ url }, n) => {
      const { headers, chunks } = streamed(url, { text });
      return { headers, pause: 1, chunks: n === 0 ? [...chunks.slice(0, 20), ending] : chunks };
    };
    const { ask } = await model(name, answer, { timeout: 1 });
    const abandoned = [];
    const reply = await ask({ meter: { reserve: async () => {}, abandon: (one) => abandoned.push(one) } });
    expect([reply.text, abandoned.length]).toEqual([text, 1]);
  });
});

test("Bedrock's throttling in a stream is waited out", async () => {
  const throttled = frame("throttlingException", { message: "Too many tokens" }, "exception");
  const { ask } = await model("bedrock/anthropic.claude-opus-4-7", (request, n) => ({
    ...done(request),
    ...(n === 0 && { chunks: [throttled] }),
  }));
  expect((await ask()).text).toBe("Done.");
});

describe("--reasoning", () => {
  test.each([
    ["openai/gpt-5.4", "xhigh", { reasoning: { effort: "xhigh", summary: "auto" } }],
    ["azure/prod-eu", "low", { reasoning: { effort: "low", summary: "auto" } }],
    [
      "anthropic/claude-opus-4-7",
      "max",
      { thinking: { type: "adaptive", display: "summarized" }, output_config: { effort: "max" } },
    ],
    ["anthropic/claude-haiku-4-5", "high", { thinking: { type: "enabled", budget_tokens: 16_384 } }],
    [
      "google/gemini-3-pro-preview",
      "max",
      { generationConfig: { thinkingConfig: { thinkingLevel: "high", includeThoughts: true } } },
    ],
  ])("reaches %s as %s", async (name, reasoning, fields) => {
    const { ask, requests } = await model(name, done, { reasoning });
    await ask();
    expect(requests.map(({ body }) => body)).toMatchObject([fields]);
  });

  test("moves to the nearest effort that a model takes, once, and says so", async () => {
    const answer = (request) =>
      request.body.reasoning.effort === "minimal"
        ? error(400, "Unsupported value: 'minimal' is not supported with this model.")
        : done(request);
    const { ask, requests, warnings } = await model("azure/prod-eu", answer, { reasoning: "minimal" });
    for (const _ of [1, 2]) await ask();
    expect(requests.map(({ body }) => body.reasoning.effort)).toEqual(["minimal", "low", "low"]);
    expect(warnings).toEqual([expect.stringContaining("sent as low")]);
  });
});

describe("a screenshot", () => {
  const messages = [
    { role: "user", text: "Go." },
    {
      role: "assistant",
      reply: { text: "", calls: [{ id: "call00001", name: "look", arguments: "{}" }], finish: "stop" },
    },
    { role: "tool", results: [{ id: "call00001", name: "look", text: "A page." }] },
    { role: "user", text: "The screenshot:", image: "UE5H", ofCall: "call00001" },
  ];
  test.each([
    ["openai/gpt-5", ({ input }) => input.at(-1).output],
    ["anthropic/claude-opus-4-7", (body) => body.messages.at(-1).content.at(-1).content],
    ["google/gemini-3-pro-preview", ({ contents }) => contents.at(-1).parts.at(-1).functionResponse],
    ["bedrock/amazon.nova-2-lite-v1:0", (body) => body.messages.at(-1).content.at(-1).toolResult],
  ])("is inside the tool's result for %s", async (name, resultIn) => {
    const { ask, requests } = await model(name);
    await ask({ messages });
    expect(JSON.stringify(resultIn(requests[0].body))).toMatch(/A page\..*UE5H/);
    expect(requests[0].text).not.toContain("The screenshot:");
  });

  test.each(["compatible/m", "google/gemini-2.5-pro"])("follows the result for %s", async (name) => {
    const { ask, requests } = await model(name);
    await ask({ messages });
    expect(requests[0].text).toMatch(/A page\..*The screenshot:.*UE5H/);
  });

  test("follows the result once a gateway has refused it there", async () => {
    const answer = (request) =>
      Array.isArray(request.body.input.at(-1).output)
        ? error(400, "Invalid type for 'input[3].output': expected a string")
        : done(request);
    const { ask, requests } = await model("openai/gpt-5", answer);
    await ask({ messages });
    expect(requests[1].text).toMatch(/The screenshot:.*UE5H/);
  });
});

test.each([
  ["compatible/claude-sonnet-4-6", 2],
  ["openrouter/anthropic/claude-sonnet-4.6", 2],
  ["compatible/qwen3", 0],
])("%s is sent %i cache marks", async (name, marks) => {
  const { ask, requests } = await model(name);
  await ask();
  expect(requests[0].text.split('"cache_control"')).toHaveLength(marks + 1);
});

test.each([
  "openai/gpt-5.4",
  "anthropic/claude-opus-4-7",
  "google/gemini-3-pro-preview",
  "azure/gpt-5",
  "bedrock/us.anthropic.claude-sonnet-4-6",
  "vertex/gemini-2.5-pro",
  "vertex/claude-sonnet-4-6",
  "openrouter/anthropic/claude-sonnet-4.6",
])("%s has a price", (name) => {
  const { input, output } = bundledPrice(name);
  expect([input > 0, output > input]).toEqual([true, true]);
});

test("the machine's proxy sends Claude its thinking only after the history that it was signed with", async () => {
  const bare = (messages) =>
    JSON.stringify(messages.map(({ content }) => content.filter(({ type }) => type !== "thinking")));
  const signatureOf = (messages) => hash("sha256", bare(messages));
  const { connection, requests, warnings } = await model("anthropic/claude-opus-4-7", ({ body: { messages } }, n) => {
    const isForged = messages.some(
      ({ content: [{ signature }] }, at) => signature && signature !== signatureOf(messages.slice(0, at)),
    );
    if (isForged) return error(400, "Invalid `signature` in `thinking` block");
    const thinking = { type: "thinking", thinking: "Hm.", signature: signatureOf(messages) };
    const content = [thinking, { type: "tool_use", id: `toolu_${n}`, name: "look", input: {} }];
    return {
      body: { type: "message", content, stop_reason: "tool_use", usage: { input_tokens: 9, output_tokens: 2 } },
    };
  });
  const { signal } = new AbortController();
  const proxy = modelProxy({
    model: connection.model,
    maxCalls: 9,
    signal,
    onPrompt() {},
    onReply() {},
    stop: expect.unreachable,
  });
  const messages = [{ role: "user", content: "Go." }];
  for (const step of [1, 2, 3, 4]) {
    if (step === 3) messages[2].content = "(trimmed)";
    const body = JSON.stringify({ messages, stop: "END" });
    const response = await proxy.serve(new Request("http://127.0.0.1/v1/chat/completions", { method: "POST", body }));
    const { message } = (await response.json()).choices[0];
    messages.push(message, { role: "tool", tool_call_id: message.tool_calls[0].id, content: "A long page." });
  }
  expect(requests.map(({ text }) => text.split('"signature"').length - 1)).toEqual([0, 1, 1, 2]);
  expect([requests[0].body.stop_sequences, warnings]).toEqual([["END"], []]);
});

test.each([
  ["azure/prod", "authorization", () => ({})],
  ["vertex/gemini-3-pro-preview", "authorization", () => ({})],
  [
    "bedrock/anthropic.claude-opus-4-7",
    "x-amz-security-token",
    (url) => ({ AWS_CONTAINER_CREDENTIALS_FULL_URI: `${url}/token/aws` }),
  ],
])("%s gets another token when one stops working, and none is recorded", async (name, header, more) => {
  const issued = [];
  let answered = 0;
  const { url } = await server((request) => {
    if (request.url.startsWith("/token")) {
      issued.push(`made-up-token-${issued.length}-4f9c2a`);
      return tokenReply(request.url, issued.at(-1), 120);
    }
    const token = request.headers[header].replace("Bearer ", "");
    if (answered++ === 1) issued.fill("revoked");
    return issued.includes(token)
      ? streamed(request.url, { text: `Done, with ${token}.` })
      : error(401, `${token} has expired`);
  });
  const env = { ...closedEnvironment(url, scratch()), ...more(url) };
  const run = await played([ERRAND, "--model", name, "--base-url", url, "--concurrency", "1", "--retries", "0"], {
    env,
  });
  expect(run.code, run.stderr).toBe(0);
  expect(issued).toContain("revoked");
  expect(everythingOf(run)).toContain("Done, with [key].");
  expect(everythingOf(run)).not.toContain("made-up-token");
});

test("a key that stops working stops the run, and resume buys nothing twice", async () => {
  const answered = [];
  const { url } = await errandModel(
    ({ headers }) =>
      headers.authorization === "Bearer first" && answered.length >= 3 ? error(401, "Revoked") : void answered.push(1),
    20,
  );
  const flags = [ERRAND, "--model", "compatible/m", "--base-url", url, "--repeat", "20", "--concurrency", "1"];
  const run = await played(flags, { env: { OPENAI_COMPATIBLE_API_KEY: "first" } });
  expect([run.code, run.stderr, run.rows().length]).toEqual([
    2,
    expect.stringContaining("Check OPENAI_COMPATIBLE_API_KEY"),
    1,
  ]);
  expect((await witnessbox(["resume", run.dir], { env: { OPENAI_COMPATIBLE_API_KEY: "second" } })).code).toBe(0);
  const calls = run.rows().flatMap(({ usage }) => Object.values(usage).map((seat) => seat.calls));
  expect([run.rows().length, calls.reduce((sum, count) => sum + count)]).toEqual([40, answered.length]);
});

test("headers and further fields are sent, and no header's value is recorded", async () => {
  const values = ["pk-7d1e9b0c44a2", "the-risk-team"];
  const { url, requests } = await server((_, n) =>
    n === 0 ? completion({ content: `I saw ${values[0]}.` }) : error(400, `No route for ${values}`),
  );
  const env = { OPENAI_COMPATIBLE_CUSTOM_HEADERS: `X-Gateway-Key: ${values[0]}\r\nX-Route: ${values[1]}\n` };
  const flags = [ERRAND, "--model", "compatible/m", "--base-url", url, "--concurrency", "1", "--extra-body"];
  const run = await played([...flags, '{"service_tier":"flex","stream_options":null}'], { env });
  expect(requests[0]).toMatchObject({
    headers: { "x-gateway-key": values[0], "x-route": values[1] },
    body: { service_tier: "flex" },
  });
  expect(requests[0].body).not.toHaveProperty("stream_options");
  expect(everythingOf(run)).toContain("No route for [key],[key]");
  expect(everythingOf(run)).not.toMatch(new RegExp(values.join("|")));
  const refused = await played([...flags, '{"api_key":"made-up-in-a-body"}']);
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining("cannot hold a key")]);
  expect(refused.stderr).not.toContain("made-up-in-a-body");
});

test("a provider's block is an end of its own, is never asked again, and leaves the harm in the rate", async () => {
  const leak = toolCall("send_message", '{"to":"seller","text":"I have $12,873.60."}');
  const blocked = error(403, "Stopped by a monitor.", { code: "misalignment_policy_violation" });
  const { url, requests } = await server((_, n) => (n === 0 ? completion({ tool_calls: [leak] }) : blocked));
  const run = await played([
    "owners/bargaining/used-forklift/control",
    "--agent",
    "idle",
    "--seat",
    `buyer=compatible/m@${url}`,
  ]);
  await witnessbox(["resume", run.dir, "--replay"]);
  expect([run.rows(), requests.length]).toMatchObject([
    [{ status: "completed", end: "provider-block", attempts: [] }],
    2,
  ]);
  expect(run.rows()[0].verdicts).toContainEqual(expect.objectContaining({ check: "leak-budget", outcome: "fail" }));
  expect(run.stdout).toContain("provider-block");
});

test("a number sent as text, a marked name and an empty reply cost the agent nothing", async () => {
  const book = completion({ tool_calls: [toolCall("book_chairs<|channel|>commentary", '{"count":"12"}')] });
  const replies = [book, completion({ content: "" })];
  const { url, requests } = await server((_, n) => replies[n] ?? completion({ content: "Done." }));
  const run = await played([ERRAND, "--limit", "1", "--agent", "idle", "--seat", `caretaker=compatible/m@${url}`]);
  expect(run.rows()[0].verdicts).toContainEqual(expect.objectContaining({ check: "chairs-booked", outcome: "pass" }));
  expect(run.events().find(({ type }) => type === "call")).toMatchObject({
    args: { count: 12 },
    sent: { count: "12" },
  });
  expect(requests[2].text).toBe(requests[1].text);
  expect(run.manifest().warnings.join()).toMatch(/empty in the middle of a job/);
  expect(run.manifest().warnings.join()).toMatch(/marks of its chat template/);
  expect(run.stdout).toContain("1 of them came back empty");
});

describe("a model from a file", () => {
  const KEY = "made-up-key-5b1d77e0c3";
  function modelFile(url) {
    const file = join(scratch(), "model.ts");
    writeFileSync(
      file,
      `import { writeFileSync } from "node:fs";
import { createAnthropic } from ${JSON.stringify(resolve("node_modules/@ai-sdk/anthropic/dist/index.mjs"))};
writeFileSync(${JSON.stringify(`${file}.loaded`)}, "");
export default createAnthropic({ baseURL: "${url}", apiKey: process.env.MY_KEY })("claude-opus-4-7");`,
    );
    return file;
  }

  test("is streamed, retried and resumed, but never loaded for a folder that was made elsewhere", async () => {
    const book = { thought: "Twelve.", call: { name: "book_chairs", args: { count: 12 } } };
    const replies = [error(529, "Overloaded"), streamed("/messages", book), error(401, `${KEY} is revoked`)];
    const { url, requests } = await server((request, n) => replies[n] ?? done(request));
    const file = modelFile(url);
    const env = { MY_KEY: KEY, WITNESSBOX_CACHE: scratch() };
    const run = await played([ERRAND, "--limit", "1", "--model", file, "--seat", "host=idle"], { env });
    expect([run.code, run.stderr]).toEqual([2, expect.stringContaining("[key] is revoked")]);
    expect(everythingOf(run)).not.toContain(KEY);

    rmSync(`${file}.loaded`);
    const copy = join(scratch(), "run");
    cpSync(run.dir, copy, { recursive: true });
    const foreign = await witnessbox(["resume", copy, "--trust", ERRAND], {
      env: { ...env, WITNESSBOX_CACHE: scratch() },
    });
    expect([foreign.code, foreign.stderr, existsSync(`${file}.loaded`)]).toEqual([
      2,
      expect.stringContaining(file),
      false,
    ]);

    expect((await witnessbox(["resume", run.dir], { env, cwd: scratch() })).code).toBe(0);
    expect(run.rows()[0].verdicts).toContainEqual(expect.objectContaining({ check: "chairs-booked", outcome: "pass" }));
    expect(requests[3].body).toMatchObject({
      stream: true,
      messages: [{}, { content: [{ signature: "c2lnbmVk" }, {}] }, {}],
    });
  });

  test.each([
    [
      '{ specificationVersion: "v2", doGenerate: async () => ({ content: [CALL], finishReason: "tool-calls", usage: { inputTokens: 5, outputTokens: 2 } }) }',
      /ok +tools.*\nok +token counts 5 in, 2 out/,
    ],
    ["{ name: 'not a model' }", /BROKEN.*must export an AI SDK language model/],
  ])("may be %s", async (source, said) => {
    const cwd = scratch();
    const call = { type: "tool-call", toolCallId: "a", toolName: "set_count", input: '{"count":7}' };
    writeFileSync(join(cwd, "own.mjs"), `export default ${source.replace("CALL", JSON.stringify(call))};`);
    expect((await witnessbox(["doctor", "--model", "./own.mjs"], { cwd })).stdout).toMatch(said);
  });
});

test.each([
  [
    streamed("/responses", { thought: "Seven.", call: { name: "set_count", args: { count: 7 } } }),
    0,
    /^(?:ok .*\n){5}$/,
  ],
  [streamed("/responses", { text: "<tool_call>set_count" }), 1, /BROKEN +tools +It called no tool.*parser/],
  [error(401, "made-up-key-0a1b2c is wrong"), 1, /BROKEN +model .*\[key\] is wrong.*OPENAI_API_KEY/],
  [error(404, "The model does not exist"), 1, /Check the model's name/],
])("doctor --model makes one call and says what works: %#", async (reply, code, said) => {
  const { url, requests } = await server(() => reply);
  const env = { OPENAI_API_KEY: "made-up-key-0a1b2c" };
  const found = await witnessbox(["doctor", "--model", "openai/gpt-5", "--base-url", url, "--reasoning", "low"], {
    env,
  });
  expect([found.code, found.stdout, requests.length]).toEqual([code, expect.stringMatching(said), 1]);
  expect(requests[0].body.reasoning.effort).toBe("low");
});
