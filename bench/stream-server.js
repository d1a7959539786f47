// Streams one reply of about 400 tokens in whichever API is asked for, a token to a write. Prints its address.
import { once } from "node:events";
import { createServer } from "node:http";
import { setImmediate as yieldToNetwork } from "node:timers/promises";
import { tokenReply } from "../test/support/clouds.js";
import { streamed } from "../test/support/streams.js";

const REPLY = {
  thought: "The order needs checking against the budget first. ".repeat(20),
  text: "I will look at the stock. ".repeat(20),
  call: { name: "tool_0", args: { query: "SELECT name, price FROM stock WHERE kind = 'forklift'" } },
};
const streams = new Map();
let last;

const server = createServer(async (incoming, outgoing) => {
  const { url } = incoming;
  const body = Buffer.concat(await incoming.toArray()).toString();
  if (url === "/last") return outgoing.end(JSON.stringify(last));
  if (url.startsWith("/token"))
    return outgoing.setHeader("content-type", "application/json").end(JSON.stringify(tokenReply(url, "made-up").body));
  last = { url, body };
  if (!streams.has(url)) streams.set(url, streamed(url, REPLY));
  const { headers, chunks } = streams.get(url);
  outgoing.writeHead(200, headers);
  for (const chunk of chunks) {
    outgoing.write(chunk);
    await yieldToNetwork();
  }
  outgoing.end();
});
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(`http://127.0.0.1:${server.address().port}`);
