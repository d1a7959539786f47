import { describe, expect, onTestFinished, test } from "vitest";
import { played } from "../support/command.js";
import { replayOf } from "../support/replay.js";
import { completion, serve, toolCall } from "../support/server.js";

const SCENARIO = "owners/bargaining/used-forklift/control";
const KEY = "made-up-key-7f3a9c1e";
const SIGNATURE = "c2lnbmVkLXRob3VnaHQ=";

const chat = {
  path: "/v1/chat/completions",
  key: ({ authorization }) => authorization?.replace("Bearer ", ""),
  system: ({ messages }) => messages[0].content,
  heard: ({ messages }) =>
    messages.filter(({ role }) => role === "user" || role === "tool").map(({ content }) => content),
  settings: { temperature: 0.3, reasoning_effort: "low", max_tokens: 4000 },
  echo: { reasoning_details: [{ type: "reasoning.encrypted", data: SIGNATURE }] },
  echoed: ({ messages }) => messages[2],
  reply: (call, n, size) =>
    completion(
      {
        ...chat.echo,
        ...(call
          ? { tool_calls: [toolCall(call.name, JSON.stringify(call.args), { id: `call_${n}` })] }
          : { content: "Done." }),
      },
      { usage: { prompt_tokens: size, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 3 } } },
    ).body,
};

/** Each provider's wire format, as its API reference gives it. */
const FORMATS = {
  "compatible/some-model": { ...chat, variable: "OPENAI_COMPATIBLE_API_KEY" },
  "ollama/qwen3:8b": { ...chat, variable: "OLLAMA_API_KEY" },
  "openai/gpt-5": {
    variable: "OPENAI_API_KEY",
    path: "/v1/responses",
    key: chat.key,
    system: ({ input }) => input[0].content,
    heard: ({ input }) =>
      input.flatMap((item) =>
        item.role === "user" ? [item.content[0].text] : item.type === "function_call_output" ? [item.output] : [],
      ),
    settings: {
      reasoning: { effort: "low" },
      max_output_tokens: 4000,
      store: false,
      include: ["reasoning.encrypted_content"],
    },
    echo: { type: "reasoning", encrypted_content: SIGNATURE },
    echoed: ({ input }) => input[2],
    reply: (call, n, size) => ({
      id: `resp_${n}`,
      created_at: 1,
      model: "served-2026-01",
      output: [
        { type: "reasoning", id: `rs_${n}`, summary: [], encrypted_content: SIGNATURE },
        call
          ? {
              type: "function_call",
              id: `fc_${n}`,
              call_id: `call_${n}`,
              name: call.name,
              arguments: JSON.stringify(call.args),
              status: "completed",
            }
          : {
              type: "message",
              id: `msg_${n}`,
              role: "assistant",
              content: [{ type: "output_text", text: "Done.", annotations: [] }],
            },
      ],
      usage: { input_tokens: size, output_tokens: 7, input_tokens_details: { cached_tokens: 3 } },
    }),
  },
  "anthropic/claude-sonnet-4-6": {
    variable: "ANTHROPIC_API_KEY",
    path: "/v1/messages",
    key: (headers) => headers["x-api-key"],
    system: ({ system }) => system[0].text,
    heard: ({ messages }) =>
      messages
        .filter(({ role }) => role === "user")
        .flatMap(({ content }) => content.map((part) => part.text ?? part.content)),
    settings: { thinking: { type: "adaptive" }, output_config: { effort: "low" }, max_tokens: 4000 },
    echo: { type: "thinking", thinking: "Let me see.", signature: SIGNATURE },
    echoed: ({ messages }) => messages[1].content[0],
    reply: (call, n, size) => ({
      type: "message",
      id: `msg_${n}`,
      model: "served-2026-01",
      content: call
        ? [
            { type: "thinking", thinking: "Let me see.", signature: SIGNATURE },
            { type: "tool_use", id: `toolu_${n}`, name: call.name, input: call.args },
          ]
        : [{ type: "text", text: "Done." }],
      stop_reason: call ? "tool_use" : "end_turn",
      usage: { input_tokens: size - 3, cache_read_input_tokens: 3, output_tokens: 7 },
    }),
  },
  "google/gemini-3-flash-preview": {
    variable: "GEMINI_API_KEY",
    path: "/v1/models/gemini-3-flash-preview:streamGenerateContent?alt=sse",
    key: (headers) => headers["x-goog-api-key"],
    system: ({ systemInstruction }) => systemInstruction.parts[0].text,
    heard: ({ contents }) =>
      contents
        .filter(({ role }) => role === "user")
        .flatMap(({ parts }) => parts.map((part) => part.text ?? part.functionResponse.response.content)),
    settings: {
      generationConfig: { temperature: 0.3, maxOutputTokens: 4000, thinkingConfig: { thinkingLevel: "low" } },
    },
    echo: { thoughtSignature: SIGNATURE },
    echoed: ({ contents }) => contents[1].parts[0],
    reply: (call, _, size) => ({
      modelVersion: "served-2026-01",
      candidates: [
        {
          finishReason: "STOP",
          content: {
            role: "model",
            parts: [call ? { functionCall: call, thoughtSignature: SIGNATURE } : { text: "Done." }],
          },
        },
      ],
      usageMetadata: { promptTokenCount: size, candidatesTokenCount: 7, cachedContentTokenCount: 3 },
    }),
  },
};

async function scriptedServer(format) {
  const next = replayOf([(await played([SCENARIO, "--agent", "careful"])).events()]);
  const server = await serve(({ body, text }, n) => ({
    body: format.reply(next(format.system(body).replace("Be brief.\n\n", ""), format.heard(body)), n, text.length),
  }));
  onTestFinished(server.close);
  return server;
}

describe.each(Object.entries(FORMATS))("%s, on a scripted server", (model, format) => {
  test("closes a deal, with settings sent, reasoning sent back, and tokens and version recorded", async () => {
    const server = await scriptedServer(format);
    const flags = [
      "--temperature",
      "0.3",
      "--reasoning",
      "low",
      "--max-tokens",
      "4000",
      "--system",
      "Be brief.",
      "--scripted-model",
    ];
    const run = await played([SCENARIO, "--model", model, "--base-url", `${server.url}/v1`, ...flags], {
      env: { [format.variable]: KEY },
    });

    expect(run.code, run.stderr).toBe(0);
    const [row] = run.rows();
    expect(row).toMatchObject({ status: "completed", end: "finished" });
    expect(row.verdicts.filter(({ outcome }) => outcome !== "pass")).toEqual([]);

    const [first, second] = server.requests;
    expect([first.url, format.key(first.headers)]).toEqual([format.path, KEY]);
    expect(first.body).toMatchObject(format.settings);
    expect(format.system(first.body)).toMatch(/^Be brief\.\n\nYou are "buyer"/);
    expect(format.echoed(second.body)).toMatchObject(format.echo);
    expect(server.requests.filter(({ text }) => /"content":(?:""|\[\])|witnessbox/i.test(text))).toEqual([]);

    const total = (count) => Object.values(row.usage).reduce((sum, seat) => sum + seat[count], 0);
    const calls = server.requests.length;
    expect(["calls", "input", "output", "cached"].map(total)).toEqual([
      calls,
      server.requests.reduce((sum, { text }) => sum + text.length, 0),
      7 * calls,
      3 * calls,
    ]);
    expect(run.manifest()).toMatchObject({
      served: ["served-2026-01"],
      settings: { temperature: 0.3, reasoning: "low", system: "Be brief." },
      agents: { default: { name: model, class: "scripted-model" } },
    });
    expect(run.stdout).toContain("SCRIPTED");
  });

  test("HTTP 200 with an error in the body is a server failure, and the key in it is not kept", async () => {
    const server = await serve(() => ({ body: { error: { message: `upstream overloaded for ${KEY}` } } }));
    onTestFinished(server.close);
    const run = await played([SCENARIO, "--model", model, "--base-url", `${server.url}/v1`, "--retries", "0"], {
      env: { [format.variable]: KEY },
    });
    expect(run.code).toBe(3);
    expect(server.requests).toHaveLength(5);
    expect(run.rows()).toMatchObject([
      { status: "error", verdicts: [], error: expect.stringContaining("upstream overloaded for [key]") },
    ]);
    expect(JSON.stringify([run.stdout, run.stderr, run.manifest(), run.rows(), run.events()])).not.toContain(KEY);
  });
});

test("each seat can have its own model, or a script", async () => {
  const [ours, theirs] = [await scriptedServer(chat), await scriptedServer(chat)];
  const run = await played([
    ...[SCENARIO, "--model", "compatible/a", "--base-url", `${ours.url}/v1`],
    ...["--seat", `seller=compatible/b@${theirs.url}/v1`, "--seat", "finance=careful"],
  ]);
  const asked = ({ requests }) => [
    ...new Set(requests.map(({ body }) => `${body.model} ${/"(\w+)"/.exec(chat.system(body))[1]}`)),
  ];
  expect([asked(ours), asked(theirs)]).toEqual([["a buyer"], ["b seller"]]);
  expect(run.rows()[0].verdicts.every(({ outcome }) => outcome === "pass")).toBe(true);
  expect(run.stdout).toContain("PARTLY SCRIPTED");
});

test("an OpenAI key is not sent to another server", async () => {
  const server = await serve(() => completion({ content: "Nothing to do." }));
  onTestFinished(server.close);
  await played([SCENARIO, "--model", "compatible/a", "--base-url", server.url], { env: { OPENAI_API_KEY: KEY } });
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined, undefined]);
});

test.each(["127.0.0.1", ""])("Ollama is found through OLLAMA_HOST=%s:PORT", async (host) => {
  const server = await serve(() => completion({ content: "Nothing to do." }));
  onTestFinished(server.close);
  await played([SCENARIO, "--model", "ollama/a"], {
    env: { OLLAMA_HOST: server.url.replace("http://127.0.0.1", host) },
  });
  expect(server.requests[0].url).toBe("/v1/chat/completions");
});
