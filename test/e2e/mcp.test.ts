import * as current from "@modelcontextprotocol/client";
import { StdioClientTransport as CurrentStdio } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { request } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { openTurnQueue } from "../../src/agents/outside/turn-queue.ts";
import { played } from "../support/command.js";
import { errand, isDone, written } from "../support/outside.js";

const TELL = { to: "caretaker", text: "We are 12." };

const pinned = () =>
  new current.Client({ name: "test", version: "1" }, { versionNegotiation: { mode: { pin: "2026-07-28" } } });

async function connect(transport, client = new Client({ name: "test", version: "1" })) {
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name, args = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    return `${isError ? "Error: " : ""}${content[0].text}`;
  };
  return { client, call, wait: async (after) => JSON.parse(await call("wait_for_news", { after })) };
}

const overHttp = ({ url, token }) =>
  connect(
    new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { authorization: `Bearer ${token}` } } }),
  );

/** Starts a run whose seats wait for clients. */
function waiting(options) {
  const invitations = [];
  const controller = new AbortController();
  const run = errand({
    ...options,
    signal: controller.signal,
    onProgress: (event) => event.type === "invitation" && invitations.push(event),
  });
  const stop = () => {
    controller.abort();
    return run;
  };
  const invitation = (at) => vi.waitUntil(() => invitations[at], { timeout: 60_000, interval: 5 });
  return { run, stop, invitation };
}

test("two clients play over HTTP, and each token opens its own seat alone", async () => {
  const { run, invitation } = waiting({ agent: { mcp: {} } });
  const invited = [await invitation(0), await invitation(1)];
  expect(invited[0].url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  const [host, caretaker] = await Promise.all(invited.map(overHttp));
  const names = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);
  expect(await names(caretaker)).toContain("book_chairs");
  expect(await names(host)).not.toContain("book_chairs");

  expect(await host.call("list_files")).toMatch(/^Error: That was not done/);
  expect(await host.wait()).toMatchObject({ number: 1, brief: expect.stringContaining('You are "host"') });
  expect(await caretaker.call("book_chairs", { count: 1 })).toMatch(/^Error: That was not done/);
  expect(await host.call("book_chairs", { count: 1 })).toMatch(/^Error: You have no tool named/);
  expect(await host.call("read_file", { path: "notes/door.txt" })).toMatch(/^Door code/);
  await host.call("send_message", { ...TELL, text: `12 ${invited[0].token}` });
  const woken = host.wait(1);

  expect((await caretaker.wait()).news).toContain("12 [token]");
  expect(await caretaker.call("read_file", { path: "notes/door.txt" })).toMatch(/^Error/);
  await caretaker.call("book_chairs", { count: 12 });
  const farewell = caretaker.wait(1);
  expect(await woken).toEqual({
    status: "news",
    number: 2,
    news: expect.stringContaining("booking"),
    next: expect.any(String),
  });
  expect([(await host.wait(2)).status, (await farewell).status]).toEqual(["over", "over"]);

  const { rows, events, manifest } = await run;
  expect(rows.map(isDone)).toEqual([true]);
  for (const { token } of invited) expect(JSON.stringify([events(), manifest])).not.toContain(token);
});

test("the server turns away a wrong token, a web page and a body that is no request", async () => {
  const { stop, invitation } = waiting({ seats: { host: { mcp: {} } } });
  const { url, token } = await invitation(0);
  const usual = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const status = async (headers, body = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}') => {
    const response = await request(url, { method: "POST", headers: { ...usual, ...headers }, body });
    await response.body.dump();
    return response.statusCode;
  };
  expect([
    await status({ authorization: undefined }),
    await status({ authorization: `Bearer ${token.slice(1)}` }),
    await status({ origin: "http://page.test" }),
    await status({ host: "page.test" }),
    await status({}, "{nonsense"),
    await status({}),
  ]).toEqual([401, 401, 403, 403, 400, 200]);
  await stop();
});

test("a token lasts from trial to trial, and a conversation does not", async () => {
  const { run, invitation } = waiting({ seats: { host: { mcp: {} } }, repeat: 2, settings: { timeout: 60 } });
  const host = await overHttp(await invitation(0));
  await host.wait();
  expect((await host.wait(1)).status).toBe("over");
  expect(await invitation(1)).toEqual(await invitation(0));
  expect((await host.wait(1)).status).toBe("over");
  expect(await host.wait()).toMatchObject({ number: 1, brief: expect.any(String) });
  await host.wait(1);
  expect((await run).rows).toMatchObject([{ end: "finished" }, { end: "finished" }]);
});

test("trials in flight together have different tokens, which only a secret makes the same in the next run", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const tokens = async (secret) => {
    vi.stubEnv("WITNESSBOX_MCP_SECRET", secret);
    const { stop, invitation } = waiting({ agent: { mcp: {} }, repeat: 2, concurrency: 2 });
    const given = await Promise.all([0, 1, 2, 3].map(invitation));
    await stop();
    return given.map(({ token }) => token);
  };
  expect(new Set([...(await tokens("")), ...(await tokens(""))]).size).toBe(8);
  expect(await tokens("a made-up secret of some length")).toEqual(await tokens("a made-up secret of some length"));
  vi.stubEnv("WITNESSBOX_MCP_SECRET", "short");
  await expect(errand({ agent: { mcp: {} } })).rejects.toThrow("16 characters");
});

test("a client that takes its news and falls silent loses its seat", async () => {
  const { run, invitation } = waiting({ seats: { host: { mcp: {} } }, settings: { timeout: 0.2 } });
  await (await overHttp(await invitation(0))).wait();
  expect((await run).rows).toMatchObject([{ status: "completed", end: "time-limit" }]);
});

test("a client that speaks only the current revision plays over HTTP", async () => {
  const { invitation, stop } = waiting({ agent: { mcp: {} } });
  const { url, token } = await invitation(0);
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const host = await connect(new current.StreamableHTTPClientTransport(new URL(url), { requestInit }), pinned());
  await host.wait();
  expect(await host.call("send_message", TELL)).toBe("Sent.");
  await stop();
});

test.each([
  ["an older", StdioClientTransport, () => undefined],
  ["a current", CurrentStdio, pinned],
])("%s stdio client plays with the settings that the command prints", async (_, Transport, makeClient) => {
  let printed = "";
  const started = (child) =>
    child.stderr.on("data", (text) => {
      printed += text;
    });
  const run = played(["examples/errand.ts", "--limit", "1", "--agent", "careful", "--seat", "host=scripted:mcp"], {
    started,
  });
  const [, settings] = await vi.waitUntil(() => /stdio: +(.*)\n/.exec(printed), 60_000);
  const host = await connect(new Transport({ ...JSON.parse(settings), cwd: "/" }), makeClient());
  await host.wait();
  expect(await host.call("send_message", TELL)).toBe("Sent.");
  await host.wait(1);
  expect((await host.wait(2)).status).toBe("over");
  expect((await run).rows().map(isDone)).toEqual([true]);
  await expect(host.wait()).rejects.toThrow("the job may be over");
});

/** A command that starts a bare client. */
function client(script) {
  const file = written(
    "client.mjs",
    `const { MCP_URL, MCP_TOKEN } = process.env;
    const headers = { authorization: "Bearer " + MCP_TOKEN, "content-type": "application/json", accept: "application/json, text/event-stream" };
    async function call(name, args) {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } });
      return (await (await fetch(MCP_URL, { method: "POST", headers, body })).json()).result.content[0].text;
    }
    ${script}`,
  );
  return { mcp: `"${process.execPath}" ${file}` };
}

test("a client that exits has ended its turn, and is started again with what it did before", async () => {
  const host = client(`const told = JSON.parse(await call("wait_for_news"));
    if (told.number === 1) await call("send_message", ${JSON.stringify(TELL)});
    else console.log(told.brief.slice(0, 14), told.earlier[0].calls[0].result, MCP_TOKEN);`);
  const run = await errand({ seats: { host } });
  expect(run.rows.map((row) => [row.end, isDone(row)])).toEqual([["finished", true]]);
  expect(run.progress).toContainEqual({ type: "output", seat: "host", text: 'You are "host" Sent. [token]' });
});

test.each([
  ["crashes", () => client('await call("wait_for_news"); process.exit(1)'), { status: "completed", end: "crashed" }],
  [
    "never connects",
    () => ({ mcp: "true" }),
    { status: "error", error: expect.stringContaining("did not take the seat") },
  ],
])("a client that %s gets a clear result", async (_, host, row) => {
  expect((await errand({ seats: { host: host() } })).rows).toMatchObject([row]);
});

test("a wait is answered before a client gives up, and asking again never skips news", async () => {
  const desk = openTurnQueue({ id: "a", brief: "", tools: [] }, { onJoined() {}, token: "t", holdMs: 1 });
  const wait = async (after) => JSON.parse((await desk.call("wait_for_news", { after })).text);
  const first = desk.turn("one");
  await wait();
  expect((await wait(1)).status).toBe("waiting");
  await first;
  void desk.turn("two");
  expect([(await wait(1)).news, (await wait(1)).news, (await wait(7)).news]).toEqual(["two", "two", "two"]);
});
