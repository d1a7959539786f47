import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * A server on loopback. `answer` gets each request and its number, and gives `{ status, headers, body }`;
 * "hang" to say nothing; or "drop" to cut the connection. In place of `body`, `chunks` are written `pause` ms apart, and
 * may end in "hang" or "drop".
 */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const text = Buffer.concat(await incoming.toArray()).toString();
    const request = {
      url: incoming.url,
      headers: incoming.headers,
      text,
      body: /form-urlencoded/.test(incoming.headers["content-type"]) ? text : text && JSON.parse(text),
      at: Date.now(),
    };
    const reply = await answer(request, requests.push(request) - 1);
    if (reply === "drop") incoming.socket.destroy();
    if (typeof reply === "string") return;
    outgoing.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    if (reply.chunks) return writeChunks(outgoing, reply);
    outgoing.end(
      typeof reply.body === "string" || Buffer.isBuffer(reply.body) ? reply.body : JSON.stringify(reply.body),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

async function writeChunks(outgoing, { chunks, pause }) {
  for (const chunk of chunks) {
    if (pause) await sleep(pause);
    if (chunk === "drop") outgoing.destroy();
    if (chunk === "hang" || outgoing.destroyed) return;
    outgoing.write(chunk);
  }
  outgoing.end();
}

/** A Chat Completions reply. */
export function completion(message, { finish, usage } = {}) {
  const choice = {
    index: 0,
    message: { role: "assistant", content: null, ...message },
    finish_reason: finish ?? (message.tool_calls ? "tool_calls" : "stop"),
  };
  return { body: { id: "chatcmpl-1", object: "chat.completion", model: "served-2026-01", choices: [choice], usage } };
}

export const toolCall = (name, args, more = { id: "call_1" }) => ({
  type: "function",
  function: { name, arguments: args },
  ...more,
});
