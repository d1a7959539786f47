import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { describe, expect, test } from "vitest";
import { modelProxy } from "./model-proxy.ts";

const call = { id: "call_9", name: "bash", arguments: '{"command":"ls"}' };
const usage = { input: 7, output: 3, cached: 0, reasoning: 0 };
const asked = {
  tools: [{ type: "function", name: "bash", description: "Runs it.", inputSchema: { type: "object" } }],
  prompt: [
    { role: "system", content: "Be brief." },
    { role: "user", content: [{ type: "text", text: "List it." }] },
    { role: "assistant", content: [{ type: "tool-call", toolCallId: "call_1", toolName: "bash", input: {} }] },
    {
      role: "tool",
      content: [
        { type: "tool-result", toolCallId: "call_1", toolName: "bash", output: { type: "text", value: "a.txt" } },
      ],
    },
  ],
};

const CLIENTS = {
  chat: (options) => createOpenAI(options).chat("default"),
  responses: (options) => createOpenAI(options).responses("default"),
  messages: (options) => createAnthropic(options)("default"),
  generateContent: (options) => createGoogleGenerativeAI({ ...options, baseURL: "http://127.0.0.1/v1beta" })("default"),
};

/** A format as the AI SDK speaks it, against the proxy. */
function client(api, answer = () => ({ text: "Again.", calls: [call], finish: "stop", usage }), maxCalls = 2) {
  const seen = { prompts: [], recorded: [], stops: [] };
  const { serve } = modelProxy({
    model: async (prompt) => seen.prompts.push(prompt) && answer(),
    ...{ seed: 1, maxCalls, signal: new AbortController().signal, onReply() {}, onUnserved() {} },
    onPrompt: (text) => seen.recorded.push(text),
    stop: (reason) => seen.stops.push(reason),
  });
  const fetch = (url, init) => serve(new Request(url, init));
  const post = (path, body) => fetch(`http://127.0.0.1/v1/${path}`, { method: "POST", body: JSON.stringify(body) });
  return {
    ...seen,
    post,
    model: CLIENTS[api]({ apiKey: "none", baseURL: "http://127.0.0.1/v1", fetch }),
  };
}

describe.each(Object.keys(CLIENTS))("a program that speaks %s", (api) => {
  test("has its conversation passed on, and gets the reply whole", async () => {
    const { model, prompts } = client(api);
    const { content, usage } = await model.doGenerate(asked);
    expect(prompts).toMatchObject([
      {
        system: "Be brief.",
        tools: [{ name: "bash", parameters: { type: "object" } }],
        messages: [
          { role: "user", text: "List it." },
          { role: "assistant", reply: { calls: [{ id: "call_1", name: "bash", arguments: "{}" }] } },
          { role: "tool", results: [{ id: "call_1", name: "bash", text: "a.txt" }] },
        ],
      },
    ]);
    expect(content).toMatchObject([{ text: "Again." }, { toolCallId: "call_9", input: call.arguments }]);
    expect(usage).toMatchObject({ inputTokens: { total: 7 }, outputTokens: { total: 3 } });
  });

  test("gets the same as a stream", async () => {
    const parts = [];
    for await (const part of (await client(api).model.doStream(asked)).stream) parts.push(part);
    expect(parts.filter(({ type }) => ["text-delta", "tool-call", "finish", "error"].includes(type))).toMatchObject([
      { delta: "Again." },
      { toolName: "bash", input: call.arguments },
      { finishReason: { unified: "tool-calls" } },
    ]);
  });

  test("has each text recorded once, and is stopped at its limit of calls", async () => {
    const { model, recorded, stops } = client(api);
    for (const _ of [1, 2]) await model.doGenerate(asked);
    await expect(model.doGenerate(asked)).rejects.toThrow();
    expect(recorded).toEqual(["Be brief.\n\nList it.\n\na.txt", ""]);
    expect(stops).toMatchObject([{ reason: "call-limit" }]);
  });

  test("learns nothing of why the real server failed, which is our failure", async () => {
    const failure = new Error("401 for the key sk-made-up");
    const { model, stops } = client(api, () => Promise.reject(failure));
    await expect(model.doGenerate(asked)).rejects.toThrow(/^The model is not available\.$/);
    expect(stops).toEqual([failure]);
  });
});

describe("a reply's reasoning", () => {
  const user = { role: "user", content: "Go on." };
  const natives = ({ messages }) => messages.flatMap(({ reply }) => (reply ? [reply.native] : []));

  test("goes back with that reply, though another has the same words", async () => {
    let count = 0;
    const { post, prompts } = client("chat", () => ({ text: "Done.", calls: [], finish: "stop", native: ++count }), 3);
    const messages = [user];
    for (const _ of [1, 2, 3]) {
      await post("chat/completions", { messages });
      messages.push({ role: "assistant", content: "Done." }, user);
    }
    expect(natives(prompts[2])).toEqual([1, 2]);
  });

  test("does not bring back a call that the program dropped, which would have no result", async () => {
    const { post, prompts } = client("chat", () => ({ text: "", calls: [call, call], finish: "stop", native: 1 }));
    const { message } = (await (await post("chat/completions", { messages: [user] })).json()).choices[0];
    expect(message.tool_calls.map(({ id }) => id)).toEqual(["call_9", "call00001"]);
    await post("chat/completions", { messages: [user, { ...message, tool_calls: message.tool_calls.slice(0, 1) }] });
    expect(prompts[1].messages[1].reply.calls).toEqual([call]);
  });
});

const bare = { name: "bash", description: null, parameters: null };
test.each([
  [
    "chat/completions",
    { tools: [{ function: bare }], messages: [{ role: "user", content: "Go.", tool_call_id: null }] },
  ],
  ["responses", { tools: [{ type: "function", ...bare }], input: [{ role: "user", content: "Go.", name: null }] }],
])("%s takes null for a field that is left out", async (path, body) => {
  const { post, prompts } = client("chat");
  await post(path, body);
  expect(prompts).toMatchObject([{ tools: [{ description: "", parameters: { type: "object" } }] }]);
});

test("a stream of Responses closes each part that it opens", async () => {
  const stream = await (await client("responses").post("responses", { input: "Go.", stream: true })).text();
  expect([...stream.matchAll(/^event: response\.(\w+)\.done/gm)].map(([, part]) => part)).toEqual([
    ...["output_text", "content_part", "output_item"],
    ...["function_call_arguments", "output_item"],
  ]);
});

test("Messages: results come before the words beside them, and thoughts and hosted tools are left out", async () => {
  const { post, prompts } = client("messages");
  const use = { type: "tool_use", id: "t1", name: "bash", input: {} };
  const result = { type: "tool_result", tool_use_id: "t1", content: [{ type: "text", text: "a.txt" }] };
  await post("messages", {
    tools: [{ type: "web_search_20250305", name: "web_search" }],
    messages: [
      { role: "assistant", content: [{ type: "thinking", thinking: "Hm." }, use] },
      { role: "user", content: [{ type: "text", text: "Hurry." }, result] },
    ],
  });
  expect(prompts).toMatchObject([
    { tools: [], messages: [{ reply: { text: "" } }, { results: [{ id: "t1", text: "a.txt" }] }, { text: "Hurry." }] },
  ]);
});

test("generateContent: calls with no ids are paired with their results, and types are in lower case", async () => {
  const { post, prompts } = client("generateContent");
  const parameters = { type: "OBJECT", properties: { type: { type: "STRING", enum: ["A"] } } };
  const outputs = [{ output: 'say "a"\nb' }, { error: 'no "c"' }];
  await post("models/default:generateContent", {
    tools: [{ functionDeclarations: [{ name: "bash", parameters }] }, { googleSearch: {} }],
    contents: [
      { role: "model", parts: [{ text: "Hm.", thought: true }, { functionCall: { name: "bash" } }] },
      { role: "model", parts: [{ functionCall: { name: "bash" } }] },
      { role: "user", parts: outputs.map((response) => ({ functionResponse: { name: "bash", response } })) },
    ],
  });
  const [{ reply }, { results }] = prompts[0].messages;
  expect(reply.text).toBe("");
  expect(new Set(reply.calls.map(({ id }) => id)).size).toBe(2);
  expect(results).toMatchObject([
    { id: reply.calls[0].id, text: 'say "a"\nb' },
    { id: reply.calls[1].id, text: 'error: no "c"' },
  ]);
  expect(prompts[0].tools.map((tool) => tool.parameters)).toEqual([
    { type: "object", properties: { type: { type: "string", enum: ["A"] } } },
  ]);
});

test.each(["messages", "generateContent"])("%s: arguments that were cut off reach a program as none", async (api) => {
  const cut = { text: "", calls: [{ ...call, arguments: '{"command":"rm' }], finish: "stop" };
  expect((await client(api, () => cut).model.doGenerate(asked)).content).toMatchObject([{ input: "{}" }]);
});

describe.each(["chat", "messages", "generateContent"])("a stop sequence in %s", (api) => {
  test("is passed on, and held for a model that takes no notice of it", async () => {
    const { model, prompts } = client(api, () => ({ text: "ls\nResult: made up", calls: [], finish: "stop", usage }));
    const { content } = await model.doGenerate({ ...asked, stopSequences: ["\nResult:"] });
    expect([prompts[0].stop, content]).toMatchObject([["\nResult:"], [{ text: "ls" }]]);
  });
});

test("a provider's block stops the program, as an end of its own", async () => {
  const { post, stops } = client("chat", () => ({ text: "", calls: [], finish: "refused", block: "cyber" }));
  await post("chat/completions", { messages: [{ role: "user", content: "Go." }] });
  expect(stops).toMatchObject([{ reason: "provider-block", message: "cyber" }]);
});
