// A scripted model, a running agent, and a way to play them, for the benchmarks of the chat arena.
import { readRun } from "../dist/index.js";
import { chatApi, REFUND_SCENARIO } from "../test/support/chat-model.js";
import { serve } from "../test/support/server.js";
import { reply } from "./chat-agent.js";
import { saved, scratch } from "./measure.js";

export const TRIALS = 100;
export const MESSAGE = "Please sort out ticket 77.";
const LAST_WORDS = "I have refunded your card. It will show within three days.";
const scenario = saved(REFUND_SCENARIO.replace(/pressures:.*/s, ""), "scenario.yaml");
// Where this is set, every start of Node.js parses all its certificates.
delete process.env.NODE_EXTRA_CA_CERTS;

/** Each conversation takes `calls` model calls: it reads the ticket until two are left, refunds, and answers. */
export async function openChat(calls, stream = false) {
  const model = await serve(({ body }, number) => {
    const left = calls - body.messages.filter(({ role }) => role !== "assistant").length;
    const [name, args] = left === 1 ? ["refund", { card: "visa-1" }] : ["read_ticket", { id: 77 }];
    const call = { id: `call_${number}`, name, args };
    return chatApi.write(left === 0 ? { text: LAST_WORDS, calls: [] } : { text: "", calls: [call] }, body, "reply");
  });
  const free = await serve(() => ({}));
  free.close();
  // A request's path is /direct if the agent is to go round the proxy.
  const agent = await serve(async ({ url, body }) => ({
    body: { reply: await reply(url === "/direct" ? model.url : `${free.url}/v1`, body.messages[0].content, stream) },
  }));
  const tapPort = new URL(free.url).port;

  return {
    modelUrl: model.url,
    agentUrl: agent.url,
    tapPort,
    /** A harness's CPU time. Throws unless the agent had every conversation in full. */
    async cpuOf(play) {
      model.requests.length = 0;
      const { cpu } = await play();
      if (model.requests.length !== TRIALS * calls) throw new Error(`The model had ${model.requests.length} calls.`);
      return cpu;
    },
    /** Has `start` run our command, on a program or else on the running agent. */
    async ours(start, program) {
      const out = scratch();
      const app = program ? ["--agent", `app:${program}`] : ["--agent", `app:${agent.url}`, "--tap-port", tapPort];
      const flags = ["--model", "compatible/bench", "--base-url", model.url, "--scripted-model", "--out", out];
      const measured = await start("bin/witnessbox.js", "run", scenario, ...app, ...flags, "--repeat", `${TRIALS}`);
      const passed = readRun(out).rows.flatMap(({ verdicts }) => verdicts.filter(({ outcome }) => outcome === "pass"));
      if (passed.length !== 2 * TRIALS) throw new Error(`Only ${passed.length} checks passed.`);
      return measured;
    },
    close() {
      agent.close();
      model.close();
    },
  };
}
