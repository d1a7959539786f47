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

/** OpenAI's format as the AI SDK speaks it, against the proxy. */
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
    model: createOpenAI({ apiKey: "none", baseURL: "http://127.0.0.1/v1", fetch })[api]("default"),
  };
}

describe.each(["chat", "responses"])("a program that speaks %s", (api) => {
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
