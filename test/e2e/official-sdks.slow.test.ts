// Each provider's request beside that of its maker's SDK, in one environment. Both then read the same stream.

import "../support/loopback-only.cjs";
import { createHmac, hash } from "node:crypto";
import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
import Anthropic from "@anthropic-ai/sdk";
import { AnthropicVertex } from "@anthropic-ai/vertex-sdk";
import { BedrockRuntimeClient, ConverseStreamCommand } from "@aws-sdk/client-bedrock-runtime";
import { GoogleGenAI } from "@google/genai";
import { NodeHttpHandler } from "@smithy/node-http-handler";
import OpenAI, { AzureOpenAI } from "openai";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/agents/models.ts";
import { closedEnvironment, tokenReply } from "../support/clouds.js";
import { scratch } from "../support/command.js";
import { serve } from "../support/server.js";
import { streamed } from "../support/streams.js";

const schema = { type: "object", properties: { count: { type: "integer" } }, required: ["count"] };
const tool = { name: "book", description: "Books chairs." };
const ARGUMENTS = '{"count":12}';
const REPLY = { thought: "Twelve guests.", text: "Booking them.", call: { name: "book", args: { count: 12 } } };
const MARK = { cache_control: { type: "ephemeral" } };

// Each of these asks as we should, and gives the arguments of the call that came back.

async function responses(client, model) {
  const stream = client.responses.stream({
    model,
    input: [
      { role: "developer", content: "Work." },
      { role: "user", content: [{ type: "input_text", text: "Go." }] },
    ],
    tools: [{ type: "function", ...tool, parameters: schema, strict: false }],
    reasoning: { effort: "high", summary: "auto" },
    store: false,
    include: ["reasoning.encrypted_content"],
  });
  return (await stream.finalResponse()).output.at(-1).arguments;
}

async function chat(client, model, more = { reasoning_effort: "high" }) {
  const stream = client.chat.completions.stream({
    model,
    messages: [
      { role: "system", content: "Work." },
      { role: "user", content: "Go." },
    ],
    tools: [{ type: "function", function: { ...tool, parameters: schema } }],
    stream_options: { include_usage: true },
    ...more,
  });
  return (await stream.finalMessage()).tool_calls[0].function.arguments;
}

async function messages(client, model) {
  const isCloud = client.constructor !== Anthropic;
  const stream = client.messages.stream({
    model,
    max_tokens: 16_000,
    system: [{ type: "text", text: "Work.", ...MARK }],
    messages: [{ role: "user", content: [{ type: "text", text: "Go.", ...(isCloud && MARK) }] }],
    tools: [{ ...tool, input_schema: schema }],
    thinking: { type: "adaptive", display: "summarized" },
    output_config: { effort: "high" },
    ...(!isCloud && MARK),
  });
  return JSON.stringify((await stream.finalMessage()).content.at(-1).input);
}

async function gemini(client, model) {
  const config = {
    systemInstruction: { parts: [{ text: "Work." }] },
    tools: [{ functionDeclarations: [{ ...tool, parametersJsonSchema: schema }] }],
    thinkingConfig: { thinkingLevel: "high", includeThoughts: true },
  };
  for await (const { functionCalls } of await client.models.generateContentStream({ model, contents: "Go.", config }))
    if (functionCalls) return JSON.stringify(functionCalls[0].args);
}

async function converse(modelId) {
  const command = new ConverseStreamCommand({
    modelId,
    system: [{ text: "Work." }],
    messages: [{ role: "user", content: [{ text: "Go." }] }],
    toolConfig: { tools: [{ toolSpec: { ...tool, inputSchema: { json: schema } } }] },
    additionalModelRequestFields: { reasoningConfig: { type: "enabled", maxReasoningEffort: "high" } },
  });
  const { stream } = await new BedrockRuntimeClient({ requestHandler: new NodeHttpHandler() }).send(command);
  let input = "";
  for await (const { contentBlockDelta } of stream) input += contentBlockDelta?.delta.toolUse?.input ?? "";
  return input;
}

const AWS = { AWS_ACCESS_KEY_ID: "MADEUPID", AWS_SECRET_ACCESS_KEY: "made-up", AWS_SESSION_TOKEN: "made-up-session" };
const compatible = (url) => new OpenAI({ baseURL: `${url}/v1`, apiKey: "made-up" });

/** The model, its environment with URL for the server's address, and the official call. */
const CASES = [
  [
    "openai/gpt-5.2",
    {
      OPENAI_BASE_URL: "URL/v1",
      OPENAI_API_KEY: "made-up",
      OPENAI_ORG_ID: "org-1",
      OPENAI_PROJECT_ID: "proj_1",
      OPENAI_CUSTOM_HEADERS: "X-Team: risk",
    },
    (name) => responses(new OpenAI(), name),
  ],
  [
    "anthropic/claude-opus-4-7",
    {
      ANTHROPIC_BASE_URL: "URL/gateway/anthropic",
      ANTHROPIC_API_KEY: "made-up",
      ANTHROPIC_CUSTOM_HEADERS: "X-Team: risk",
    },
    (name) => messages(new Anthropic(), name),
  ],
  [
    "anthropic/claude-opus-4-7",
    { ANTHROPIC_BASE_URL: "URL/", ANTHROPIC_AUTH_TOKEN: "made-up" },
    (name) => messages(new Anthropic(), name),
  ],
  [
    "google/gemini-3-pro-preview",
    { GOOGLE_GEMINI_BASE_URL: "URL", GEMINI_API_KEY: "made-up" },
    (name) => gemini(new GoogleGenAI({}), name),
  ],
  [
    "azure/risk-team-prod",
    { AZURE_OPENAI_ENDPOINT: "URL", AZURE_OPENAI_API_KEY: "made-up", OPENAI_API_VERSION: "2025-04-01-preview" },
    (name) => responses(new AzureOpenAI(), name),
  ],
  [
    "azure/risk-team-prod",
    { AZURE_OPENAI_ENDPOINT: "URL", AZURE_OPENAI_AD_TOKEN: "made-up" },
    (name, url) => responses(compatible(`${url}/openai`), name),
  ],
  [
    "bedrock/eu.anthropic.claude-opus-4-7-v1:0",
    { ANTHROPIC_BEDROCK_BASE_URL: "URL", ...AWS },
    (name) => messages(new AnthropicBedrock(), name),
  ],
  [
    "bedrock/eu.anthropic.claude-opus-4-7-v1:0",
    { ANTHROPIC_BEDROCK_BASE_URL: "URL", AWS_BEARER_TOKEN_BEDROCK: "made-up" },
    (name) => messages(new AnthropicBedrock(), name),
  ],
  ["bedrock/eu.amazon.nova-2-lite-v1:0", { AWS_ENDPOINT_URL_BEDROCK_RUNTIME: "URL", ...AWS }, converse],
  [
    "vertex/claude-opus-4-7",
    { ANTHROPIC_VERTEX_BASE_URL: "URL/v1", CLOUD_ML_REGION: "europe-west4", ANTHROPIC_VERTEX_PROJECT_ID: "made-up" },
    (name) => messages(new AnthropicVertex(), name),
  ],
  [
    "vertex/gemini-3-pro-preview",
    { GOOGLE_VERTEX_BASE_URL: "URL" },
    (name) => gemini(new GoogleGenAI({ vertexai: true }), name),
  ],
  // These three have OpenAI's SDK as their documented client.
  [
    "openrouter/qwen/qwen3-32b",
    { OPENROUTER_BASE_URL: "URL/v1", OPENROUTER_API_KEY: "made-up" },
    (name, url) => chat(compatible(url), name, { reasoning: { effort: "high" } }),
  ],
  ["ollama/qwen3:8b", { OLLAMA_HOST: "URL", OLLAMA_API_KEY: "made-up" }, (name, url) => chat(compatible(url), name)],
  ["compatible/m", { OPENAI_COMPATIBLE_API_KEY: "made-up" }, (name, url) => chat(compatible(url), name)],
];

/** Signature Version 4, as AWS works it out again from what it received. */
function isSigned({ url, headers, text }) {
  const [, scope, names, signature] = /MADEUPID\/(.*?), SignedHeaders=(.*?), Signature=(.*)/.exec(
    headers.authorization,
  );
  const path = url.split("/").map(encodeURIComponent).join("/");
  const lines = names.split(";").map((name) => `${name}:${headers[name]}\n`);
  const canonical = ["POST", path, "", lines.join(""), names, hash("sha256", text)].join("\n");
  const signed = ["AWS4-HMAC-SHA256", headers["x-amz-date"], scope, hash("sha256", canonical)].join("\n");
  const hmac = (key, part) => createHmac("sha256", key).update(part).digest();
  const expected = [...scope.split("/"), signed].reduce(hmac, "AWS4made-up").toString("hex");
  return scope.includes("/eu-west-1/bedrock/") && signature === expected;
}

const MEANINGFUL =
  /^(?:authorization|(?:x-(?:goog-)?)?api-key|openai-\w+|anthropic-(?:version|beta)|x-team|x-amz-security-token)$/;

function essenceOf(request) {
  const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => MEANINGFUL.test(name)));
  if (headers.authorization?.startsWith("AWS4")) {
    expect(isSigned(request)).toBe(true);
    headers.authorization = "signed";
  }
  return { url: decodeURIComponent(request.url), headers, body: request.body };
}

/** Anthropic's SDK has moved on to a later version of the API than the AI SDK's package speaks, with a bearer key. */
function inOlderVersion({ url, headers, body }, model, { ANTHROPIC_API_KEY: key }) {
  const [cloud] = model.split("/");
  const { authorization, ...others } = headers;
  const version = { bedrock: "bedrock-2023-05-31", vertex: "vertex-2023-10-16" }[cloud];
  return {
    url,
    headers: {
      ...others,
      ...(key ? { "x-api-key": key } : { authorization }),
      ...(cloud !== "bedrock" && { "anthropic-version": "2023-06-01" }),
    },
    body: { ...body, anthropic_version: version },
  };
}

test.each(CASES)("%s with %j", async (model, variables, official) => {
  const server = await serve(({ url }) =>
    url.startsWith("/token") ? tokenReply(url, "made-up") : streamed(url, REPLY),
  );
  onTestFinished(server.close);
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of Object.keys(process.env))
    if (/^(?:OPENAI|ANTHROPIC|AZURE|AWS|GOOGLE|GEMINI|OLLAMA|OPENROUTER)_/.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries({ ...closedEnvironment(server.url, scratch()), ...variables }))
    vi.stubEnv(name, value.replace(/^URL/, server.url));

  const { signal } = new AbortController();
  const warnings = [];
  const baseUrl = model.startsWith("compatible") ? `${server.url}/v1` : undefined;
  const connection = await connect(
    { model, baseUrl },
    { reasoning: "high" },
    { warn: (text) => warnings.push(text) },
    signal,
  );
  onTestFinished(connection.close);
  const prompt = {
    system: "Work.",
    tools: [{ ...tool, parameters: schema }],
    messages: [{ role: "user", text: "Go." }],
  };
  expect(await connection.model(prompt, signal)).toMatchObject({
    text: REPLY.text,
    reasoning: REPLY.thought,
    calls: [{ name: "book", arguments: ARGUMENTS }],
    usage: { input: 50, output: 9 },
  });
  expect(await official(model.replace(/^\w+\//, ""), server.url)).toBe(ARGUMENTS);

  const [ours, theirs] = server.requests.filter(({ url }) => !url.startsWith("/token")).map(essenceOf);
  expect([ours, warnings]).toEqual([model.includes("claude") ? inOlderVersion(theirs, model, variables) : theirs, []]);
});
