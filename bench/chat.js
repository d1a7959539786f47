// What a chat trial costs beside promptfoo, on the same agent and conversation. PROMPTFOO names promptfoo's program.
import { resolve } from "node:path";
import { MESSAGE, openChat, TRIALS } from "./chat-setup.js";
import { timed } from "./measure.js";
import { promptfoo } from "./promptfoo.js";

const CALLS = 3;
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

const perTrial = async (play) => Math.round((await chat.cpuOf(play)) / TRIALS);
const loop = `for _ in $(seq ${TRIALS}); do ${PROGRAM} '${MESSAGE}'; done`;
const alone = await perTrial(() => timed("bash", ["-c", loop], env));
const rows = {};
for (const [name, { running, program }] of Object.entries(harnesses))
  rows[name] = { "a running agent": await perTrial(running), "a program": (await perTrial(program)) - alone };
chat.close();
console.log(`\nms of CPU a trial of ${CALLS} calls: each whole command, start-up included, over ${TRIALS} trials`);
console.log(`The program's own ${alone} ms are taken off.`);
console.table(rows);
