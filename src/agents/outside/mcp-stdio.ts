import { once } from "node:events";
import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  ProtocolErrorCode,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { messageOf } from "../../core/errors.ts";

/** Serves a seat on standard input and output, by passing messages to and from its run, until the input ends. */
export async function relayStdio(url: URL, token: string): Promise<void> {
  const client = new StdioServerTransport();
  const run = new StreamableHTTPClientTransport(url, {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });
  const sending = new Set<Promise<unknown>>();

  async function forward(message: JSONRPCMessage): Promise<void> {
    await run.send(message).catch(async (error: unknown) => {
      if (!isJSONRPCRequest(message)) return;
      const text = `${url.href} did not take the request, so the job may be over: ${messageOf(error)}`;
      await client.send({
        jsonrpc: "2.0",
        id: message.id,
        error: { code: ProtocolErrorCode.InternalError, message: text },
      });
    });
  }

  run.onmessage = (message) => void client.send(message);
  client.onmessage = (message) => {
    const sent = forward(message).then((): unknown => sending.delete(sent));
    sending.add(sent);
  };
  await Promise.all([run.start(), client.start(), once(process.stdin, "end")]);
  await Promise.all(sending);
  await run.close();
}
