// One play, for every kind of agent: in its first turn a seat lists its files BENCH_CALLS times, and then it rests.
// As a module it is the agent. As a program it speaks the protocol that its argument names: command, mcp or stdio.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

export const TOOL = "list_files";
const CALLS = Number(process.env.BENCH_CALLS);

export default {
  name: "bench",
  class: "scripted-agent",
  join(seat) {
    let made = 0;
    return {
      async turn() {
        for (; made < CALLS; made++) await seat.call(TOOL, {});
      },
    };
  },
};

async function overLines() {
  let made = 0;
  for await (const line of createInterface({ input: process.stdin })) {
    if (JSON.parse(line).type === "join") continue;
    console.log(JSON.stringify(made++ < CALLS ? { type: "call", tool: TOOL, args: {} } : { type: "done" }));
  }
}

async function overMcp(send) {
  let id = 0;
  const ask = async (method, params) =>
    (await send(JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }))).result;
  const call = async (name, args) => (await ask("tools/call", { name, arguments: args })).content[0].text;
  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  for (let after, made = 0; ; ) {
    const { status, number } = JSON.parse(await call("wait_for_news", { after }));
    if (status === "over") return;
    if (status === "waiting") continue;
    after = number;
    for (; made < CALLS; made++) await call(TOOL, {});
  }
}

async function post(body) {
  const headers = {
    authorization: `Bearer ${process.env.MCP_TOKEN}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const [response] = await once(request(process.env.MCP_URL, { method: "POST", headers }).end(body), "response");
  return JSON.parse(/\{.*/.exec(await text(response))[0]);
}

async function overStdio() {
  const relay = spawn(process.execPath, ["bin/witnessbox.js", "mcp"], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: relay.stdout })[Symbol.asyncIterator]();
  await overMcp(async (body) => {
    relay.stdin.write(`${body}\n`);
    return JSON.parse((await lines.next()).value);
  });
  relay.stdin.end();
}

const PROTOCOLS = { command: overLines, mcp: () => overMcp(post), stdio: overStdio };
if (process.argv[1]?.endsWith("seat-agent.js")) await PROTOCOLS[process.argv[2]]();
