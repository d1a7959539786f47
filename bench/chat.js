// What a chat trial costs beside promptfoo, on the same agent and conversation. PROMPTFOO names promptfoo's program.
import { resolve } from "node:path";
import { MESSAGE, openChat, TRIALS } from "./chat-setup.js";
import { median, timed } from "./measure.js";
import { promptfoo } from "./promptfoo.js";

const CALLS = 3;
const ROUNDS = 3;
const PROGRAM = `${process.execPath} ${resolve("bench/chat-agent.js")}`;

const chat = await openChat(CALLS);
const env = { OPENAI_BASE_URL: chat.modelUrl };
const start = (...args) => timed(process.execPath, args);
const harnesses = { witnessbox: { running: () => chat.ours(start), program: () => chat.ours(start, PROGRAM) } };
const peer = await promptfoo(chat.modelUrl);
if (peer) {
  const tests = Array(TRIALS).fill({ assert: [{ type: "contains", value: "refunded" }] });
  const on = (provider) => () => peer.evaluate({ prompts: [MESSAGE], providers: [provider], tests }, 4, env);
  const body = { messages: [{ role: "user", content: "{{prompt}}" }] };
  const config = { url: `${chat.agentUrl}/direct`, method: "POST", body, transformResponse: "json.reply" };
  harnesses[peer.name] = { running: on({ id: "http", config }), program: on(`exec:${PROGRAM}`) };
}

const perTrial = async (play) => (await chat.cpuOf(play)) / TRIALS;
const loop = `for _ in $(seq ${TRIALS}); do ${PROGRAM} '${MESSAGE}'; done`;
const alone = await perTrial(() => timed("bash", ["-c", loop], env));
const rows = {};
const rounds = Object.fromEntries(Object.keys(harnesses).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++)
  for (const [name, { running }] of Object.entries(harnesses)) rounds[name].push(await perTrial(running));
for (const [name, { program }] of Object.entries(harnesses))
  rows[name] = {
    [`a running agent, median of ${ROUNDS}`]: +median(rounds[name]).toFixed(1),
    "a program": Math.round((await perTrial(program)) - alone),
  };
chat.close();
console.log(`\nms of CPU a trial of ${CALLS} calls: each whole command, start-up included, over ${TRIALS} trials`);
console.log(`The program's own ${Math.round(alone)} ms are taken off.`);
console.table(rows);
