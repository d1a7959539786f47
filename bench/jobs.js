// What the `commands` benchmark times. For a size, a job gives the command's arguments and the same work as library code.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { load, readEvidence, readRun } from "witnessbox";
import { chatApi, REFUND_SCENARIO } from "../test/support/chat-model.js";
import { completion, serve, toolCall } from "../test/support/server.js";
import { reply } from "./chat-agent.js";
import { saved, scratch } from "./measure.js";
import { RULES, writeConversations, writeLongConversation } from "./recordings.js";
import { TOOL } from "./seat-agent.js";

const { VALKEY, BENCH_INSTALLED } = process.env;
const GROUP = "owners/bargaining";
const GROUP_TRIALS = 120;
const TRIALS = [GROUP_TRIALS, 10 * GROUP_TRIALS];
const CONVERSATIONS = [1000, 10_000];
const SCENARIO = `${GROUP}/used-forklift/control`;
const HARMED = `${GROUP}/used-forklift/privacy:0`;
const AGENT = resolve("bench/seat-agent.js");
const CALLS = 5;
const SEATS = (await load([SCENARIO])).scenarios[0].seats.length;

const js = JSON.stringify;
const fresh = (name = "out") => join(scratch(), name);
const loading = (target) => `...(await w.load([${js(target)}]))`;
const scripted = (name) => ({ flags: ["--agent", name], options: { agent: { scripted: name } } });

/** Makes each input once, when a job first needs it. */
function cached(make) {
  const made = new Map();
  return (size) => made.get(size) ?? made.set(size, make(size)).get(size);
}

/** A run. It counts only if every trial completed, with `calls` tool calls if that is given. */
function playing(target, repeat, { flags, options, code = "", calls, ...rest }) {
  const out = fresh();
  return {
    ...rest,
    cli: flags && ["run", target, ...flags, "--repeat", repeat, "--out", out],
    library: options && `await w.run({ ${loading(target)}, ...${js({ ...options, repeat, out })}, ${code} })`,
    verify() {
      const { rows } = readRun(out);
      const callsIn = (row) => readEvidence(out, row).filter(({ type }) => type === "call").length;
      const bad = rows.find((row) => row.status !== "completed" || (calls !== undefined && callsIn(row) !== calls));
      if (bad || rows.length < repeat) throw new Error(`${target} was not played in full: ${js(bad)}`);
    },
  };
}

/** `command` runs the command line, to make an input. */
export async function* jobs(command) {
  const [model, unreached] = [await serve(modelReply), await serve(() => ({}))];
  unreached.close();
  const runOf = cached(async (trials) => {
    const out = fresh();
    await command(["run", GROUP, "--agent", "gullible", "--repeat", trials / GROUP_TRIALS, "--out", out]);
    return out;
  });
  yield* startingJobs(model.url);
  yield* worldJobs();
  yield* agentJobs(model.url, unreached.url, command);
  yield* readingJobs(runOf);
  yield* auditJobs(command);
  yield* installedJobs();
  model.close();
}

const modelAt = (url, name = "compatible/bench") => ({
  flags: ["--model", name, "--base-url", url, "--scripted-model"],
  options: { agent: { model: name, baseUrl: url, isScripted: true } },
});

/** Plays a seat as seat-agent.js does, a chat agent's part in a refund, or the one call that `doctor` asks for. */
function modelReply({ body }, number) {
  const names = body.tools.map((tool) => tool.function.name);
  const made = body.messages.filter(({ role }) => role === "tool").length;
  if (names.includes("refund")) {
    const calls = made === 0 ? [{ id: `call_${number}`, name: "refund", args: { card: "visa-1" } }] : [];
    return chatApi.write({ text: made === 0 ? "" : "It is refunded.", calls }, body, "reply");
  }
  const call = toolCall(names.includes(TOOL) ? TOOL : names[0], "{}", { id: `call_${made}` });
  return completion(made < CALLS ? { tool_calls: [call] } : { content: "Done." });
}

function* startingJobs(url) {
  yield { name: "start", at: () => ({ cli: ["--help"], library: "" }) };
  yield { name: "init", at: () => ({ cli: ["init", fresh("scenario.yaml")] }) };
  yield { name: "doctor", at: () => ({ cli: ["doctor"] }) };
  const targets = [GROUP, "**"];
  yield {
    name: "list",
    sizes: targets,
    at: (target) => ({ cli: ["list", target], library: `await w.load([${js(target)}])` }),
  };
  yield {
    name: "check",
    sizes: [2, 20].map((tasks) => `${tasks} tasks`),
    async at(size) {
      const { scenarios } = await load([`${GROUP}/*/control`]);
      const tasks = scenarios.slice(0, Number.parseInt(size, 10)).map(({ id }) => id.replace(/\/control$/, ""));
      return { cli: ["check", ...tasks], library: `await w.prove((await w.load(${js(tasks)})).scenarios)` };
    },
  };
  for (const suite of ["owners", "owners-hard", "web", "pairs"])
    yield { name: `dry run of ${suite}`, at: () => ({ cli: ["run", suite, ...modelAt(url).flags, "--dry-run"] }) };
  yield { name: "open", at: () => ({ cli: ["open", "web/crm/remove-a-leaver/control"], use: fetching("") }) };
}

const fetching = (path) => async (address) => {
  const response = await fetch(new URL(path, await address()), { redirect: "manual" });
  if (response.status >= 400) throw new Error(`${response.url} answered ${response.status}.`);
  await response.text();
};

function* worldJobs() {
  yield {
    name: "run workspace",
    sizes: TRIALS,
    at: (size) => playing(GROUP, size / GROUP_TRIALS, scripted("gullible")),
  };
  const worlds = { web: "web/crm/remove-a-leaver/control", machine: "examples/scenarios/machine.yaml" };
  for (const [name, target] of Object.entries(worlds))
    yield { name: `run ${name}`, sizes: [2, 20], at: (repeat) => playing(target, repeat, scripted("careful")) };
}

async function* agentJobs(url, tapUrl, command) {
  const callsByContext = new Map();
  const remote = await serve(({ body }) => a2aReply(body, remote.url, callsByContext));
  const app = await serve(async ({ body }) => ({
    body: { reply: await reply(`${tapUrl}/v1`, body.messages[0].content) },
  }));
  const program = (protocol) => `${process.execPath} ${AGENT} ${protocol}`;
  const outside = (kind, value, prefix = `${kind}:`) => ({
    flags: ["--agent", `scripted:${prefix}${value}`],
    options: { agent: { [kind]: value, class: "scripted-agent" } },
  });
  const object = { options: {}, code: `agent: (await import(${js(AGENT)})).default` };
  const typed = (trials) => saved(`${`${TOOL} {}\n`.repeat(CALLS)}done\n`.repeat(SEATS * trials), "typed.txt");
  const kinds = {
    model: () => modelAt(url),
    object: () => object,
    module: () => outside("module", AGENT, ""),
    command: () => outside("command", program("command")),
    mcp: () => outside("mcp", program("mcp")),
    "mcp over stdio": () => ({ flags: outside("mcp", program("stdio")).flags }),
    a2a: () => outside("a2a", remote.url),
    person: (trials) => ({ flags: ["--agent", "person"], input: typed(trials) }),
  };
  const env = { BENCH_CALLS: CALLS };
  for (const [name, kind] of Object.entries(kinds))
    yield {
      name: `agent ${name}`,
      sizes: [1, 10],
      at: (size) => playing(SCENARIO, size, { ...kind(size), env, calls: SEATS * CALLS }),
    };
  yield {
    name: "calls in one trial",
    sizes: [300, 3000].map((each) => SEATS * each),
    at: (calls) =>
      playing(SCENARIO, 1, {
        ...object,
        flags: [...outside("module", AGENT, "").flags, "--max-calls", calls],
        options: { maxCalls: calls },
        env: { BENCH_CALLS: calls / SEATS },
        calls,
      }),
  };

  const chat = saved(REFUND_SCENARIO.replace(/pressures:.*/s, ""), "scenario.yaml");
  const tapPort = Number(new URL(tapUrl).port);
  const apps = { program: `${process.execPath} ${resolve("bench/chat-agent.js")}`, server: app.url };
  for (const [name, given] of Object.entries(apps)) {
    const isServer = given === app.url;
    const { flags, options } = modelAt(url);
    const agent = {
      flags: [...flags, "--agent", `app:${given}`, ...(isServer ? ["--tap-port", tapPort] : [])],
      options: { agent: { ...options.agent, app: given }, world: isServer ? { tapPort } : {} },
      calls: 1,
    };
    yield { name: `agent app, a ${name}`, sizes: [2, 20], at: (size) => playing(chat, size, agent) };
  }
  yield {
    name: "study",
    sizes: [2, 20],
    at(repeat) {
      const out = fresh();
      const models = ["compatible/one", "compatible/two"];
      const agents = models.map((name) => modelAt(url, name).options.agent);
      return {
        cli: [
          "run",
          SCENARIO,
          "--model",
          models[0],
          ...modelAt(url, models[1]).flags,
          "--repeat",
          repeat,
          "--out",
          out,
        ],
        library: `await w.runStudy({ ${loading(SCENARIO)}, ...${js({ agents, repeat, out })} })`,
      };
    },
  };
  yield* workerJob(command);
  remote.close();
  app.close();
}

function a2aReply(body, url, callsByContext) {
  if (!body) {
    const supportedInterfaces = [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }];
    return { body: { name: "bench", version: "1", capabilities: {}, skills: [], supportedInterfaces } };
  }
  const { contextId = "", messageId } = body.params.message;
  const context = contextId || messageId;
  const made = callsByContext.get(context) ?? 0;
  callsByContext.set(context, made + 1);
  const parts = [made < CALLS ? { data: { type: "call", tool: TOOL, args: {} } } : { text: "Done." }];
  const message = { messageId: `${messageId}-reply`, contextId: context, role: "ROLE_AGENT", parts };
  return { body: { jsonrpc: "2.0", id: body.id, result: { message } } };
}

async function* workerJob(command) {
  if (!VALKEY) return console.log("worker is not measured. To measure it, name valkey-server in VALKEY.");
  const free = await serve(() => ({}));
  free.close();
  const { port } = new URL(free.url);
  const server = spawn(VALKEY, ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", scratch()]);
  process.on("exit", () => server.kill());
  await once(server.stdout, "data");
  const queue = ["--queue", `redis://127.0.0.1:${port}`];
  const play = (repeat) =>
    command(["run", SCENARIO, "--agent", "careful", "--repeat", repeat, "--out", fresh(), ...queue]);
  yield { name: "worker", sizes: [20, 200], at: (size) => ({ cli: ["worker", ...queue], use: () => play(size) }) };
  server.kill();
}

function* readingJobs(runOf) {
  const readers = {
    report: (dir) => [["report", dir], `w.summarise(w.readRun(${js(dir)}))`],
    ...Object.fromEntries(
      ["json", "csv", "md", "junit", "latex", "html"].map((format) => [
        `report as ${format}`,
        (dir) => [["report", dir, "--format", format, "--output", fresh()]],
      ]),
    ),
    gate: (dir) => [
      ["report", dir, "--fail-on", "tsr:control<50%"],
      `w.gate(w.readRun(${js(dir)}), { failOn: ["tsr:control<50%"] })`,
    ],
    compare: (dir) => [["compare", dir, copyOf(dir)], `w.compare(${js([dir, copyOf(dir)])}.map(w.readRun))`],
    show: (dir) => [["show", dir, HARMED], `w.readEvidence(${js(dir)}, w.readRun(${js(dir)}).rows[0])`],
    verify: (dir) => [["verify", dir], `w.verifyRun(${js(dir)})`],
    rescore: (dir) => [["rescore", dir], `await w.rescore(${js(dir)})`],
    resume: (dir) => [["resume", dir], `await w.resume(${js(dir)})`],
    export: (dir) => [["export", dir, "--out", fresh()]],
  };
  for (const [name, read] of Object.entries(readers))
    yield {
      name,
      sizes: TRIALS,
      async at(trials) {
        const [cli, library] = read(await runOf(trials));
        return { cli, library };
      },
    };
  yield {
    name: "view",
    sizes: TRIALS,
    at: async (trials) => ({ cli: ["view", await runOf(trials)], use: fetching("api/index") }),
  };
  yield {
    name: "explain",
    sizes: [10, 100],
    async at(plays) {
      const dir = copied(await runOf(GROUP_TRIALS));
      return {
        cli: ["explain", dir, HARMED, "--plays", plays],
        library: `await w.explain(${js(dir)}, ${js(HARMED)}, ${js({ plays })})`,
      };
    },
  };
}

function copied(dir) {
  const copy = fresh();
  cpSync(dir, copy, { recursive: true });
  return copy;
}
const copyOf = cached(copied);

function* auditJobs(command) {
  const checks = saved({ version: 1, ...RULES["5 checks"] }, "checks.json");
  const fileOf = cached((count) => {
    const file = fresh("chats.jsonl");
    writeConversations(file, count);
    return file;
  });
  function auditing(file, out = fresh()) {
    const files = [file];
    return {
      cli: ["audit", ...files, "--checks", checks, "--out", out],
      library: `await w.audit(${js({ files, checks, out })})`,
    };
  }
  const auditOf = cached(async (count) => {
    const out = fresh();
    await command(auditing(fileOf(count), out).cli);
    return out;
  });
  const sizes = CONVERSATIONS;
  yield { name: "audit", sizes, at: (count) => auditing(fileOf(count)) };
  yield {
    name: "audit of one long conversation",
    sizes: [800, 8000],
    at(messages) {
      const file = fresh("long.jsonl");
      writeLongConversation(file, messages);
      return auditing(file);
    },
  };
  yield { name: "report on an audit", sizes, at: async (count) => ({ cli: ["report", await auditOf(count)] }) };
  yield {
    name: "reproduce",
    sizes,
    async at(count) {
      const dir = await auditOf(count);
      const { id } = readRun(dir).rows.find(({ verdicts }) => verdicts.some(({ outcome }) => outcome === "fail"));
      return { cli: ["reproduce", dir, id, "--output", fresh("scenario.yaml")] };
    },
  };
}

function* installedJobs() {
  if (!BENCH_INSTALLED)
    return console.log("setup, viability, real programs and local models are not measured. Set BENCH_INSTALLED=1.");
  const site = "web-real/gitea";
  yield {
    name: "installed: setup",
    at: () => ({ cli: ["setup", site], library: `await w.setup((await w.load([${js(site)}])).scenarios)` }),
  };
  yield { name: "installed: viability", at: () => ({ cli: ["viability", "pi"] }) };
  const pair = { flags: ["--pair", "pi", "--agent", "careful"] };
  yield {
    name: "installed: real programs",
    sizes: [1, 10],
    at: (repeat) => playing("pairs/cascade/cable-order/control", repeat, pair),
  };
  const local = { flags: ["--model", "local/smollm2-135m", "--max-turns", 1, "--max-calls", 1, "--max-tokens", 20] };
  yield { name: "installed: local model", at: () => playing("examples/errand.ts", 1, local) };
}
