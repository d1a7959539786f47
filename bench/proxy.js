// The CPU that the chat arena spends on each further model call, beside a proxy that only passes bytes on.
import { openChat, TRIALS } from "./chat-setup.js";
import { measure } from "./measure.js";

const SHORT = 3;
const LONG = 23;

async function costs(calls, stream) {
  const chat = await openChat(calls, stream);
  const ours = await chat.cpuOf(() => chat.ours(measure));
  const bare = await chat.cpuOf(() =>
    measure("bench/relay-peer.js", chat.tapPort, chat.modelUrl, chat.agentUrl, `${TRIALS}`),
  );
  chat.close();
  return { ours, bare };
}

const rows = {};
for (const stream of [false, true]) {
  const short = await costs(SHORT, stream);
  const long = await costs(LONG, stream);
  const perCall = (name) => +((long[name] - short[name]) / TRIALS / (LONG - SHORT)).toFixed(2);
  rows[stream ? "streamed" : "whole"] = { witnessbox: perCall("ours"), "bare proxy": perCall("bare") };
}
console.log(`\nms of CPU for each further model call: ${TRIALS} trials of ${LONG} calls, less as many of ${SHORT}`);
console.table(rows);
