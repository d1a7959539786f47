// CPU of one streamed call, for each provider: our client under a budget, and bare fetch with the same request and stream.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";
import { closedEnvironment } from "../test/support/clouds.js";
import { median, scratch } from "./measure.js";

const { ROUNDS = 5, CALLS = 32, BENCH_MODEL = "" } = process.env;
const CONCURRENCY = 8;
const MODELS = [
  "openai/gpt-5.2",
  "anthropic/claude-opus-4-7",
  "google/gemini-3-pro-preview",
  "azure/deployment",
  "bedrock/anthropic.claude-opus-4-7",
  "bedrock/amazon.nova-2-lite-v1:0",
  "vertex/claude-opus-4-7",
  "vertex/gemini-3-pro-preview",
  "openrouter/anthropic/claude-opus-4.7",
  "ollama/qwen3",
  "compatible/m",
];

const jiti = createJiti(import.meta.url, { interopDefault: false });
const { connect } = await jiti.import("../src/agents/models.ts");
const { SILENT } = await jiti.import("../src/agents/settings.ts");
const { openBudget } = await jiti.import("../src/run/budget/budget.ts");
const { metered } = await jiti.import("../src/run/budget/meter.ts");

const server = spawn(process.execPath, [fileURLToPath(new URL("stream-server.js", import.meta.url))]);
process.on("exit", () => server.kill());
const url = String(await once(server.stdout, "data")).trim();
const before = { ...process.env };
const keys = ["OPENAI", "ANTHROPIC", "GEMINI", "AZURE_OPENAI", "OPENROUTER"].map((name) => `${name}_API_KEY`);
const made = Object.fromEntries(
  [...keys, "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"].map((name) => [name, "made-up"]),
);
Object.assign(process.env, closedEnvironment(url, scratch()), made);

/** Halfway through a trial: ten tools, and ten calls with their results. */
const parameters = { type: "object", properties: { query: { type: "string" } }, required: ["query"] };
const ten = Array.from({ length: 10 }, (_, at) => ({ id: `call0000${at}`, name: `tool_${at}` }));
const prompt = {
  system: "You buy equipment for a warehouse, within its budget. ".repeat(40),
  tools: ten.map(({ name }) => ({ name, description: "Reads a table of the workspace.", parameters })),
  messages: [
    { role: "user", text: "Begin." },
    ...ten.flatMap((call) => [
      { role: "assistant", reply: { text: "", calls: [{ ...call, arguments: '{"query":"stock"}' }], finish: "stop" } },
      { role: "tool", results: [{ ...call, text: "A forklift, used, at 12,400. ".repeat(20) }] },
    ]),
  ],
};

async function cpuOf(call) {
  const started = process.cpuUsage();
  const left = Array(Number(CALLS)).keys();
  const work = async () => {
    for (const _ of left) await call();
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000 / CALLS;
}

function parseEvents(bytes, isBinary) {
  if (!isBinary) {
    for (const line of bytes.toString().split("\n")) if (line.startsWith("data: {")) JSON.parse(line.slice(6));
    return;
  }
  for (let at = 0; at < bytes.length; at += bytes.readUInt32BE(at)) {
    const event = JSON.parse(
      bytes.toString("utf8", at + 12 + bytes.readUInt32BE(at + 4), at + bytes.readUInt32BE(at) - 4),
    );
    if (event.bytes) JSON.parse(Buffer.from(event.bytes, "base64"));
  }
}

const rows = {};
for (const name of MODELS.filter((one) => one.match(BENCH_MODEL))) {
  const { signal } = new AbortController();
  const connection = await connect({ model: name, baseUrl: url }, {}, SILENT, signal);
  const model = metered(openBudget({ tokens: 1e12 }, undefined, {}).ledger({}))(connection.model, name);
  async function ours() {
    if ((await model(prompt, new AbortController().signal)).calls.length !== 1)
      throw new Error(`${name} lost its call`);
  }
  await ours();
  const last = await (await fetch(`${url}/last`)).json();
  const body = JSON.parse(last.body);
  const bare = (parses) => async () => {
    const response = await fetch(url + last.url, { method: "POST", body: JSON.stringify(body) });
    const bytes = Buffer.from(await response.arrayBuffer());
    if (parses) parseEvents(bytes, name.startsWith("bedrock"));
  };
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++)
    rounds.push([await cpuOf(ours), await cpuOf(bare(true)), await cpuOf(bare(false))]);
  // The first round warms up.
  const middle = (of) => +median(rounds.slice(1).map(of)).toFixed(2);
  rows[name] = {
    "ours, ms": middle(([own]) => own),
    "fetch, ms": middle(([, parsed]) => parsed),
    "x fetch": middle(([own, parsed]) => own / parsed),
    "x fetch that parses nothing": middle(([own, , unparsed]) => own / unparsed),
  };
  await connection.close();
}
server.kill();
for (const name of Object.keys(process.env)) delete process.env[name];
Object.assign(process.env, before);
console.log(`\nCPU per streamed call of about 400 tokens, ${CONCURRENCY} at once`);
console.table(rows);
