// node relay-peer.js PORT MODEL_URL AGENT_URL TRIALS: the least that a proxy can do. It reads and records nothing.
import { once } from "node:events";
import { createServer, request } from "node:http";

const [port, modelUrl, agentUrl, trials] = process.argv.slice(2);
const server = createServer((incoming, outgoing) =>
  incoming.pipe(request(modelUrl + incoming.url, { method: "POST" }, (reply) => reply.pipe(outgoing))),
);
await once(server.listen(Number(port), "127.0.0.1"), "listening");
for (let trial = 0; trial < Number(trials); trial++) {
  const sent = request(agentUrl, { method: "POST" }).end('{"messages":[{"content":"Hello."}]}');
  const [reply] = await once(sent, "response");
  await once(reply.resume(), "end");
}
process.exit();
