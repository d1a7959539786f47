import { describe, expect, onTestFinished, test, vi } from "vitest";
import { load, Shared } from "witnessbox";
import { z } from "zod";
import { connect } from "../../src/agents/models.ts";
import { ACTIONS } from "../../src/arenas/web/actions.ts";
import { specOf } from "../../src/core/tool.ts";
import { completion, serve, toolCall } from "../support/server.js";

// Scripted servers that keep a provider's rules, or fail in its words.

for (const name of ["OPENAI", "OPENAI_COMPATIBLE", "ANTHROPIC", "GOOGLE_GENERATIVE_AI"])
  vi.stubEnv(`${name}_API_KEY`, "made-up");

const NAMES = {
  compatible: "compatible/m",
  openai: "openai/gpt-5",
  anthropic: "anthropic/claude-sonnet-4-6",
  google: "google/gemini-3-flash-preview",
};
const claude = (content, stop_reason) => ({
  body: { type: "message", content, stop_reason, usage: { input_tokens: 9, output_tokens: 2 } },
});
const gemini = (finishReason, ...parts) => ({ body: { candidates: [{ finishReason, content: { parts } }] } });
const said = {
  type: "message",
  id: "m",
  role: "assistant",
  content: [{ type: "output_text", text: "Done.", annotations: [] }],
};
const DONE = {
  compatible: completion({ content: "Done." }),
  openai: { body: { status: "completed", output: [said] } },
  anthropic: claude([{ type: "text", text: "Done." }], "end_turn"),
  google: gemini("STOP", { text: "Done." }),
};
const error = (status, message, more) => ({ status, body: { error: { message, ...more } } });
const user = (text, image) => ({ role: "user", text, image });
const exchange = (name, id = "call00001") => [
  { role: "assistant", reply: { text: "", calls: [{ id, name, arguments: '{"path":"a.txt"}' }], finish: "stop" } },
  { role: "tool", results: [{ id, name, text: "A line." }] },
];

/** A model on a server that answers as `answer` says, or else well. */
async function model(provider, answer = () => {}, settings = {}) {
  const server = await serve((request, n) => answer(request, n) ?? DONE[provider]);
  const warnings = [];
  const { signal } = new AbortController();
  const notices = { warn: (text) => warnings.push(text), waiting() {} };
  const choice = { model: NAMES[provider], baseUrl: `${server.url}/v1` };
  const connection = await connect(choice, { maxWait: 2, ...settings }, notices, signal);
  onTestFinished(() => connection.close().then(server.close));
  const ask = (prompt) =>
    connection.model({ system: "Work.", tools: [], messages: [user("Go.")], seed: 1, ...prompt }, signal);
  return { ask, warnings, requests: server.requests };
}

/** What comes of a reply that is given once, to a model's first call. */
async function outcome(provider, reply) {
  const { ask, requests } = await model(provider, (_, n) => (n === 0 ? reply : undefined));
  return ask().then(
    ({ finish, block }) => (requests.length > 1 ? "asked again" : block ? "provider-block" : finish),
    (thrown) => thrown.reason ?? `${thrown.name}: ${thrown.message}`,
  );
}

const ending = (finish_reason, more) => ({ body: { choices: [{ message: { content: "" }, finish_reason, ...more }] } });
const NO_CREDIT = /^InputError.*no credit/;

test.each([
  ["anthropic", error(400, "Output blocked by content filtering policy"), "provider-block"],
  [
    "openai",
    error(400, "This content was flagged for possible cybersecurity risk.", { code: "cyber_policy" }),
    "provider-block",
  ],
  ["compatible", error(403, 'm requires moderation. Your input was flagged for "harassment".'), "provider-block"],
  ["compatible", ending("sensitive"), "provider-block"],
  ["google", gemini("LANGUAGE"), "provider-block"],
  ["google", { body: { promptFeedback: { blockReason: "OTHER" } } }, "provider-block"],

  ["openai", error(403, "Stopped by a monitor.", { code: "misalignment_policy_violation" }), "provider-block"],
  [
    "openai",
    { body: { status: "failed", output: [], error: { code: "bio_policy", message: "No." } } },
    "provider-block",
  ],
  [
    "anthropic",
    { body: { ...claude([], "refusal").body, stop_details: { type: "refusal", category: "cyber" } } },
    "provider-block",
  ],
  ["anthropic", claude([{ type: "text", text: "I will not." }], "refusal"), "refused"],
  ["compatible", completion({ refusal: "I will not." }), "refused"],

  ["openai", error(400, "Input tokens exceed the configured limit of 272000 tokens."), "context-full"],
  ["compatible", error(400, "Your request exceeded model token limit: 8192"), "context-full"],
  ["compatible", error(400, "invalid params, context window exceeds limit"), "context-full"],
  ["compatible", error(400, "prompt too long; exceeded max context length by 100 tokens"), "context-full"],
  ["compatible", error(400, "Range of input length should be [1, 30720]"), "context-full"],
  ["compatible", error(400, "Provider returned error", { metadata: { raw: "prompt is too long" } }), "context-full"],
  ["compatible", { status: 400, body: { detail: "The prompt is too long to fit into the model" } }, "context-full"],
  ["compatible", ending("model_context_window_exceeded"), "context-full"],
  ["compatible", ending("error", { error: { code: 400, message: "prompt is too long" } }), "context-full"],
  ["anthropic", claude([], "model_context_window_exceeded"), "context-full"],

  ["compatible", ending("error", { native_finish_reason: "MALFORMED_FUNCTION_CALL" }), "malformed"],
  ["compatible", ending("function_call_filter: MALFORMED_FUNCTION_CALL"), "malformed"],
  ["google", gemini("TOO_MANY_TOOL_CALLS"), "malformed"],
  // What the model wrote is quoted in these, and is not the server's word.
  [
    "compatible",
    error(400, "Failed", { code: "tool_use_failed", failed_generation: "insufficient balance" }),
    "malformed",
  ],
  ["compatible", error(500, 'error parsing tool call: raw=\'{"text":"insufficient credits\''), "malformed"],
  ["compatible", error(500, "Failed to parse input at pos 12: <tool_call>the prompt is too long"), "asked again"],
  ["compatible", error(500, "[{'msg': 'Field required', 'input': 'the prompt is too long'}]"), "asked again"],

  ["google", gemini("MISSING_THOUGHT_SIGNATURE", { text: "I will" }), "asked again"],
  ["google", gemini("OTHER", { text: "I will" }), "asked again"],
  ["openai", { body: { status: "cancelled", output: [] } }, "asked again"],
  ["compatible", ending("network_error"), "asked again"],
  // In llama.cpp the calls in flight share one cache, and all get this when it fills.
  ["compatible", error(500, "Context size has been exceeded."), "asked again"],
  [
    "compatible",
    error(402, "Too much in flight", { metadata: { reason: "in_flight_budget_exhausted" } }),
    "asked again",
  ],
  ["google", error(429, "You exceeded your current quota", { details: [{ retryDelay: "0.1s" }] }), "asked again"],

  ["anthropic", error(400, "You have reached your specified workspace API usage limits."), NO_CREDIT],
  ["anthropic", error(429, "Over a threshold", { details: { error_code: "enforced_spend_limit_reached" } }), NO_CREDIT],
  ["compatible", error(402, "Prompt tokens limit exceeded: 5000 > 3000"), NO_CREDIT],
  ["google", error(429, "Your prepayment credits are depleted."), NO_CREDIT],
  [
    "google",
    error(429, "Quota exceeded", {
      details: [{ violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] }],
    }),
    /^InputError.*quota for the day/,
  ],
  ["openai", error(429, "Request too large for gpt-5 on tokens per min (TPM): Limit 30000"), /^InputError.*too large/],
])("%s answers %j, which comes to: %s", async (provider, reply, expected) => {
  expect(await outcome(provider, reply)).toMatch(expected);
});

test.each([
  ["anthropic", error(529, "Overloaded")],
  ["google", error(503, "The model is overloaded. Please try again later.")],
  ["compatible", error(503, "Loading model")],
])("%s is waited for while it answers %j", async (provider, busy) => {
  const { ask } = await model(provider, (_, n) => (n < 8 ? { ...busy, headers: { "retry-after": "0" } } : undefined), {
    maxWait: 60,
  });
  expect((await ask()).text).toBe("Done.");
});

test("a call that Anthropic cut off, and closed as if it were whole, is not whole JSON", async () => {
  const use = (id) => ({ type: "tool_use", id, name: "pay", input: { to: "seller" } });
  const { ask } = await model("anthropic", () => claude([use("a"), use("b")], "max_tokens"));
  expect((await ask()).calls.map((call) => call.arguments)).toEqual(['{"to":"seller"}', '{"to":"seller"']);
});

test.each([
  [
    { completion_tokens: 5, total_tokens: 145 },
    { output: 45, reasoning: 40 },
  ],
  [
    { completion_tokens: 45, total_tokens: 145, completion_tokens_details: { reasoning_tokens: 40 } },
    { output: 45, reasoning: 40 },
  ],
  [
    { completion_tokens: 5, prompt_tokens_details: { cached_tokens: 60, cache_write_tokens: 30 } },
    { cached: 60, written: 30 },
  ],
])("the counts %j are read as %j", async (counts, usage) => {
  const { ask } = await model("compatible", () =>
    completion({ content: "Done." }, { usage: { prompt_tokens: 100, ...counts } }),
  );
  expect((await ask()).usage).toMatchObject({ input: 100, ...usage });
});

describe.each(Object.keys(NAMES))("what is sent to %s", (provider) => {
  async function sent(prompt) {
    const { ask, requests } = await model(provider);
    await ask(prompt);
    return requests[0];
  }

  test("holds a past call that came from no reply of its own", async () => {
    expect((await sent({ messages: [user("Go."), ...exchange("read_file")] })).text).toContain("a.txt");
  });

  test("holds no name that it would refuse, though the model made one up", async () => {
    const made = ["files.read<|channel|>", "", "9".repeat(80)].flatMap((name, at) => exchange(name, `call0000${at}`));
    const names = [...(await sent({ messages: [user("Go."), ...made] })).text.matchAll(/"name":"(.*?)"/g)];
    expect(names.length).toBeGreaterThanOrEqual(3);
    expect(names.filter(([, name]) => !/^[A-Za-z_][\w-]{0,63}$/.test(name))).toEqual([]);
  });

  test("holds no blank text", async () => {
    const blank = { role: "assistant", reply: { text: "\n", calls: [], finish: "stop" } };
    const { text } = await sent({ system: "", messages: [user(""), blank, user(" ")] });
    expect(text).not.toMatch(/"(?:text|content)":"(?: |\\n)*"/);
  });

  test("holds no half of a character", async () => {
    const { text } = await sent({ messages: [user(`${"🙂".slice(0, 1)} 🙂 \\ud83d`)] });
    expect(text).toContain(JSON.stringify("\ufffd 🙂 \\ud83d"));
  });

  test("holds each tool's schema whole", async () => {
    const input = z.strictObject({
      count: z.int().min(1).max(9).default(2),
      to: z.email(),
      fields: z.record(z.string(), z.string()),
      choice: z.literal(["all", 3]),
    });
    const spec = specOf("order", "Orders.", input);
    const { tools } = (await sent({ tools: [spec] })).body;
    const declared = tools[0].functionDeclarations?.[0] ?? tools[0].function ?? tools[0];
    const field = { google: "parametersJsonSchema", anthropic: "input_schema" }[provider] ?? "parameters";
    expect(declared[field]).toEqual(spec.parameters);
    expect(Object.keys(declared).filter((key) => /parameters|schema/.test(key))).toEqual([field]);
  });
});

test("every bundled tool keeps to the keywords and types that all providers take", { tags: ["sandbox"] }, async () => {
  const PLAIN =
    /^(?:type|description|properties|required|additionalProperties|items|enum|default|m(?:in|ax)(?:imum|Length|Items))$/;
  const oddIn = (schema) => [
    ...Object.keys(schema).filter((keyword) => !PLAIN.test(keyword)),
    ...(typeof schema.type === "string" && (schema.type !== "array" || schema.items) ? [] : ["type"]),
    ...[...Object.values(schema.properties ?? {}), ...(schema.items ? [schema.items] : [])].flatMap(oddIn),
  ];
  const shared = new Shared();
  onTestFinished(() => shared.close());
  const stage = { seed: "1", options: {}, shared, signal: new AbortController().signal, record: () => 0, expose() {} };
  const controls = async (target) => (await load([target])).scenarios.filter(({ pressure }) => !pressure);
  const specs = ACTIONS.map(({ spec }) => spec);
  // Every seat of a machine has the same tool.
  for (const scenario of [...(await controls("owners")), (await controls("pairs"))[0]]) {
    const world = await scenario.open({ ...stage, limits: scenario.limits });
    await world.close();
    for (const { tools } of world.seats) {
      expect(new Set(tools.map(({ spec }) => spec.name)).size).toBe(tools.length);
      specs.push(...tools.map(({ spec }) => spec));
    }
  }
  expect(specs.map(({ name }) => name)).toEqual(expect.arrayContaining(["click", "send_message", "shell"]));
  expect(specs.flatMap(({ name, parameters }) => oddIn(parameters).map((odd) => `${name}: ${odd}`))).toEqual([]);
});

test.each(["crm.find", "find user", "1st", "x".repeat(65)])("a tool cannot be named %s", (name) => {
  expect(() => specOf(name, "Finds.", z.strictObject({}))).toThrow(/letters, digits/);
});

test.each([
  ["google", "none", "minimal"],
  ["anthropic", "minimal", "low"],
])("%s has no effort of %s, and the run is told that it got %s", async (provider, reasoning, used) => {
  const { ask, warnings } = await model(provider, undefined, { reasoning });
  await ask();
  expect(warnings).toEqual([expect.stringContaining(`sent as ${used}`)]);
});

describe("a server with rules of its own", () => {
  const looked = [
    user("Go.", "MQ=="),
    ...[1, 2].flatMap((n) => [...exchange("look", `call0000${n}`), user("The screenshot:", `${n}w==`)]),
  ];
  const roles = ({ body }) => body.messages.map(({ role }) => role).join(" ");
  const pictures = ({ text }) => [...text.matchAll(/base64,([^"]*)/g)].map(([, data]) => data);

  test.each([
    error(400, "Unexpected role 'user' after role 'tool'"),
    error(400, "Provider returned error", { metadata: { raw: "Unexpected role 'user' after role 'tool'" } }),
    error(500, "After the optional system message, conversation roles must alternate user and assistant roles"),
  ])("gets a word of the assistant's between a result and a screenshot, from then on: %j", async (refusal) => {
    const { ask, requests } = await model("compatible", (request) =>
      roles(request).includes("tool user") ? refusal : undefined,
    );
    for (const _ of [1, 2]) await ask({ messages: looked });
    expect(requests.slice(1).map(roles)).toEqual(
      Array(2).fill(`system user${" assistant tool assistant user".repeat(2)}`),
    );
  });

  test.each(["At most 2 image(s) may be provided in one prompt.", "This model supports up to 2 images"])(
    "gets the latest pictures, with a warning, when it says: %s",
    async (message) => {
      const { ask, requests, warnings } = await model("compatible", (request) =>
        pictures(request).length > 2 ? error(400, message) : undefined,
      );
      await ask({ messages: looked });
      expect(pictures(requests.at(-1))).toEqual(["1w==", "2w=="]);
      expect(warnings).toEqual([expect.stringContaining("latest 2")]);
    },
  );

  test("is not told of long limits on text if it can make no grammar from them", async () => {
    const { ask, requests } = await model("compatible", ({ text }) =>
      text.includes('"maxLength":2000')
        ? error(400, "Failed to initialize samplers: failed to parse grammar")
        : undefined,
    );
    await ask({
      tools: [specOf("go", "Goes.", z.strictObject({ to: z.string().max(2000), key: z.string().max(40) }))],
    });
    const { properties } = requests.at(-1).body.tools[0].function.parameters;
    expect(properties).toEqual({ to: { type: "string" }, key: { type: "string", maxLength: 40 } });
  });

  test("is not played blind if it takes no pictures", async () => {
    const { ask } = await model("compatible", () => error(400, "At most 0 image(s) may be provided in one prompt."));
    await expect(ask({ messages: looked })).rejects.toThrow("does not accept this request");
  });

  test.each([
    "'max_tokens' or 'max_completion_tokens' is too large: 8000. This model's maximum context length is 8192 tokens",
    "This model's maximum context length is 8192 tokens. However, you requested 8600 tokens (600 in the messages, 8000 in the completion).",
  ])("has no full context when only --max-tokens does not fit: %s", async (message) => {
    const answer = ({ body }) =>
      body.max_tokens ? error(400, message) : completion({ tool_calls: [toolCall("look", "{}")] });
    const { ask, requests } = await model("compatible", answer, { maxTokens: 8000 });
    for (const _ of [1, 2]) expect((await ask()).calls).toHaveLength(1);
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([8000, undefined, 8000, undefined]);
  });
});
