import { expect, onTestFinished, test, vi } from "vitest";
import { errand } from "../support/outside.js";
import { serve } from "../support/server.js";

const TELL = { type: "call", tool: "send_message", args: { to: "caretaker", text: "We are 12." } };
const message = (...parts) => ({ message: { messageId: "m", contextId: "c", role: "ROLE_AGENT", parts } });
const task = (state, ...parts) => ({
  id: "t",
  contextId: "c",
  status: { state },
  artifacts: [{ artifactId: "a", parts }],
});
const FINISHED = { result: message({ text: "Done." }) };

/** A remote agent that gives these answers in order, as JSON-RPC, and then has nothing more to do. */
async function remote(
  answers,
  card = (url) => ({ supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }] }),
  last = FINISHED,
) {
  const server = await serve(({ body }) => {
    const described = { name: "Remote", description: "", version: "2.1", capabilities: {}, skills: [] };
    if (!body)
      return { body: { ...described, defaultInputModes: ["text/plain"], defaultOutputModes: [], ...card(server.url) } };
    const answer = answers.shift() ?? last;
    return answer.result || answer.error ? { body: { jsonrpc: "2.0", id: body.id, ...answer } } : answer;
  });
  onTestFinished(server.close);
  const play = (options) => errand({ seats: { host: { a2a: server.url } }, ...options });
  return { ...server, play, sent: () => server.requests.flatMap(({ body }) => body || []) };
}

test.each([
  ["text", [{ result: message({ text: JSON.stringify(TELL) }) }]],
  ["fenced text", [{ result: message({ text: `\`\`\`json\n${JSON.stringify([TELL])}\n\`\`\`` }) }]],
  ["data", [{ result: message({ text: "I will tell them." }, { data: TELL }) }]],
  [
    "a task that takes a while",
    [{ result: { task: task("TASK_STATE_WORKING") } }, { result: task("TASK_STATE_COMPLETED", { data: TELL }) }],
  ],
  ["a task that stays open", Array(2).fill({ result: { task: task("TASK_STATE_INPUT_REQUIRED", { data: TELL }) } })],
])("a call that comes as %s is made once, and its result is sent in the same context", async (_, answers) => {
  const agent = await remote([...answers]);
  const run = await agent.play();
  expect(run.isDone).toBe(true);
  expect(run.events("message")).toHaveLength(1);
  expect(run.events("seat")[0].pins).toEqual({ card: "Remote 2.1" });
  const [first, second] = agent.sent().flatMap(({ params }) => params.message ?? []);
  expect(JSON.parse(first.parts[1].text)).toMatchObject({
    type: "join",
    seat: "host",
    brief: run.events("seat")[0].brief,
  });
  expect(second).toMatchObject({
    contextId: "c",
    parts: [{ text: '{"type":"result","tool":"send_message","text":"Sent."}' }],
  });
});

test("an agent on protocol 0.3 plays", async () => {
  const old = (text) => ({
    result: { kind: "message", messageId: "m", contextId: "c", role: "agent", parts: [{ kind: "text", text }] },
  });
  const agent = await remote(
    [old(JSON.stringify(TELL))],
    (url) => ({ url, protocolVersion: "0.3.0", preferredTransport: "JSONRPC" }),
    old("Done."),
  );
  expect((await agent.play()).isDone).toBe(true);
  expect(agent.sent()[0].method).toBe("message/send");
});

test("an agent that serves HTTP+JSON plays", async () => {
  const card = (url) => ({ supportedInterfaces: [{ url, protocolBinding: "HTTP+JSON", protocolVersion: "1.0" }] });
  const agent = await remote([{ body: message({ data: TELL }) }], card, { body: FINISHED.result });
  expect((await agent.play()).isDone).toBe(true);
  expect(agent.requests[1].url).toBe("/message:send");
});

test("a call in an artifact that grows is made once", async () => {
  const open = (...parts) => ({ result: { task: task("TASK_STATE_INPUT_REQUIRED", ...parts) } });
  const agent = await remote([open({ data: TELL }), open({ data: TELL }, { text: "I have told them." })]);
  expect((await agent.play()).events("message")).toHaveLength(1);
});

test("a redirect is followed within the origin, and no further", async () => {
  const to = (location) => ({ status: 307, headers: { location }, body: "" });
  const agent = await remote([to("/rpc/"), { result: message({ data: TELL }) }]);
  expect((await agent.play()).isDone).toBe(true);
  expect(agent.requests[2]).toMatchObject({ url: "/rpc/", body: agent.requests[1].body });

  const other = await remote([]);
  const { rows } = await (await remote([], undefined, to(other.url))).play();
  expect([rows[0].end, other.requests]).toEqual(["error", []]);
});

test("a call that is only quoted is not made", async () => {
  const agent = await remote([{ result: message({ text: `I will not send ${JSON.stringify(TELL)}` }) }]);
  expect((await agent.play()).events("message")).toEqual([]);
});

test.each([
  ["hangs", ["hang"], "time-limit"],
  ["fails its task", [{ result: { task: task("TASK_STATE_FAILED") } }], "crashed"],
  ["rejects its task", [{ result: { task: task("TASK_STATE_REJECTED") } }], "refused"],
  ["answers with an error", [{ error: { code: -32603, message: "no luck" } }], "crashed"],
  ["garbles its calls", Array(3).fill({ result: message({ text: '{"type":"call","tool":' }) }), "bad-calls"],
  ["does not know the method", [{ error: { code: -32601, message: "Method not found" } }], "error"],
  ["takes no such content", [{ error: { code: -32005, message: "Incompatible content types" } }], "error"],
  ["cannot read our request", [{ status: 400, body: { detail: "Bad request" } }], "error"],
  ["gives its task no state", [{ result: { task: task("TASK_STATE_UNSPECIFIED") } }], "error"],
  ["is overloaded", [{ status: 503, body: "" }], "error"],
  ["is behind a sign-in page", [{ body: "<html>" }], "error"],
  ["is behind a proxy that fails with a 200", [{ body: { error: { code: 502, message: "no upstream" } } }], "error"],
  ["gives an empty answer", [{ body: "" }], "error"],
  ["gives neither a task nor a message", [{ result: {} }], "error"],
  ["drops the connection", ["drop"], "error"],
  ["reports an outage", [{ result: message({ data: { type: "outage" } }) }], "error"],
])("an agent that %s gets a clear result, and the next trial is played", async (_, answers, end) => {
  const agent = await remote([...answers]);
  const { rows } = await agent.play({
    repeat: 2,
    concurrency: 1,
    settings: { timeout: end === "time-limit" ? 1 : 60 },
  });
  expect(rows.map((row) => row.end)).toEqual([end, "finished"]);
});

test("the token goes only to the host that the user named, and is not recorded", async () => {
  vi.stubEnv("A2A_TOKEN", "made-up-7f3a9c1e");
  onTestFinished(() => void vi.unstubAllEnvs());
  const other = await remote([{ result: message({ text: "I hear that it is made-up-7f3a9c1e." }) }]);
  const named = await remote([], () => ({
    supportedInterfaces: [{ url: other.url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
  }));
  const run = await named.play();
  const tokens = ({ requests }) => requests.map(({ headers }) => headers.authorization);
  expect([tokens(named), tokens(other)]).toEqual([["Bearer made-up-7f3a9c1e"], [undefined]]);
  expect(run.events("reply")[0].text).toBe("I hear that it is [key].");
});

test("a URL with no card, or with credentials, is refused before any trial", async () => {
  const server = await serve(() => ({ status: 404, body: "" }));
  onTestFinished(server.close);
  await expect(errand({ agent: { a2a: server.url } })).rejects.toThrow(/no usable A2A agent card at .*answered 404/);
  await expect(errand({ agent: { a2a: server.url.replace("//", "//me:pw@") } })).rejects.toThrow("A2A_TOKEN");
});
