import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { connectToQueue } from "./connection.ts";

test.each([
  ["redis_version:4.0.14", "it is Redis 4.0.14, and 5.0.0 or later is needed"],
  ["redis_version:7.2.4\r\nserver_mode:cluster", "it is in cluster mode"],
  ["redis_version:10.0.0\r\nredis_mode:sentinel", "it is in sentinel mode"],
])("a scripted server whose INFO says %j is refused as a queue", async (info, said) => {
  const server = createServer((socket) =>
    socket.on("data", (commands) => {
      for (const _ of String(commands).matchAll(/^\*\d/gm)) socket.write(`$${info.length}\r\n${info}\r\n`);
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  await expect(connectToQueue(`redis://127.0.0.1:${server.address().port}`, () => {})).rejects.toThrow(said);
});
