// The same conversations, against the same loopback server, through us and each peer. The model is scripted: it
// replays `careful`. We also run the world, write evidence and score it. A peer is handed the world's side ready-made.
// PROMPTFOO names promptfoo's program, and INSPECT_PYTHON a Python that has inspect-ai and openai.
import { hash } from "node:crypto";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readEvidence, readRun } from "../dist/index.js";
import { replayOf } from "../test/support/replay.js";
import { completion, serve, toolCall } from "../test/support/server.js";
import { saved, scratch, timed } from "./measure.js";
import { promptfoo } from "./promptfoo.js";

const { INSPECT_PYTHON } = process.env;

const heardIn = (messages) => messages.filter(({ role }) => role !== "assistant");
const ourRun = (target, out, ...flags) =>
  timed(process.execPath, ["bin/witnessbox.js", "run", target, "--out", out, ...flags]);

/** `calls` has each trial's number of model calls. `play` throws unless a harness sent just the recorded requests. */
export async function conversations(target) {
  const script = scratch();
  await ourRun(target, script, "--agent", "careful");
  const next = replayOf(readRun(script).rows.map((row) => readEvidence(script, row)));

  let [delay, asked] = [0, []];
  const server = await serve(async ({ body: { messages, tools }, text }) => {
    const waited = delay && sleep(delay);
    const [system, ...heard] = heardIn(messages).map(({ content }) => content);
    asked.push(hash("sha1", JSON.stringify([system, heard, messages.length, tools.map((tool) => tool.function.name)])));
    const call = next(system, heard);
    const message = call
      ? { tool_calls: [toolCall(call.name, JSON.stringify(call.args), { id: `call_${messages.length}` })] }
      : { content: "Done." };
    await waited;
    const usage = { prompt_tokens: text.length, completion_tokens: 20, total_tokens: text.length + 20 };
    return completion(message, { usage });
  });
  const ours = (concurrency, out = scratch()) => {
    const model = ["--model", "compatible/bench", "--base-url", server.url, "--scripted-model"];
    return ourRun(target, out, ...model, "--concurrency", concurrency);
  };

  // One trial at a time, so that the requests arrive trial by trial.
  const recorded = scratch();
  await ours(1, recorded);
  const calls = readRun(recorded).rows.map(({ usage }) =>
    Object.values(usage).reduce((sum, seat) => sum + seat.calls, 0),
  );
  const trials = calls.map((count) => server.requests.splice(0, count).map(({ body }) => body));
  const [expected, recording] = [asked.sort().join(), saved(trials)];

  const harnesses = {
    witnessbox: ours,
    "bare fetch": async (concurrency) =>
      JSON.parse((await timed(process.execPath, ["bench/fetch-peer.js", server.url, recording, concurrency])).stdout),
  };
  const peer = await promptfoo(server.url);
  if (peer) {
    const config = {
      prompts: [`file://${resolve("bench/promptfoo-peer.js")}`],
      providers: [{ id: "openai:chat:bench", config: { apiBaseUrl: server.url, apiKey: "none" } }],
      tests: trials.flat().map((_, request) => ({ vars: { request } })),
    };
    harnesses[peer.name] = (concurrency) => peer.evaluate(config, concurrency, { RECORDING: recording });
  }
  if (INSPECT_PYTHON) {
    const steps = saved(trials.map(stepsOf));
    const version = "from importlib.metadata import version; print(version('inspect-ai'))";
    const { stdout } = await timed(INSPECT_PYTHON, ["-c", version]);
    harnesses[`Inspect AI ${stdout.trim()}`] = (concurrency) =>
      timed(INSPECT_PYTHON, ["bench/inspect_peer.py", server.url, steps, concurrency, scratch()], {
        BENCH_API_KEY: "none",
        XDG_DATA_HOME: scratch(),
      });
  } else
    console.log("Inspect AI is not measured. To measure it: pip install inspect-ai openai, and set INSPECT_PYTHON.");

  return {
    calls,
    names: Object.keys(harnesses),
    async play(name, concurrency, replyMs = 0) {
      [delay, asked, server.requests.length] = [replyMs, [], 0];
      const measured = await harnesses[name](concurrency);
      if (asked.sort().join() !== expected) throw new Error(`${name} did not have the recorded conversations.`);
      // From the first request's arrival to the last one's reply.
      return { ...measured, calling: server.requests.at(-1).at - server.requests[0].at + replyMs };
    },
    close: server.close,
  };
}

/** For a peer that keeps histories itself: each seat's tools, and what is new in each request. */
function stepsOf(requests) {
  const seats = new Map(requests.map(({ messages, tools }) => [messages[0].content, tools]));
  return {
    tools: [...seats.values()],
    steps: requests.map(({ messages }) => ({
      seat: [...seats.keys()].indexOf(messages[0].content),
      heard: messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1),
    })),
  };
}
