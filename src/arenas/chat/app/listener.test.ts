import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "./listener.ts";

/** A listener, and a client that has had an answer and keeps its connection. It hangs up only when told to. */
async function idleConnection() {
  const unused = () => {
    throw new Error("no model is called");
  };
  const hooks = { onRequest: unused, onAnswer: unused, onFailure: unused };
  const listener = await listen({
    ...hooks,
    tap: { exchange: unused },
    model: "m",
    signal: new AbortController().signal,
  });
  const { port, pathname } = new URL(listener.address);
  const client = connect({ port: Number(port), host: "127.0.0.1", allowHalfOpen: true });
  onTestFinished(() => void client.destroy());
  client.write(`GET ${pathname}/models HTTP/1.1\r\nhost: localhost\r\n\r\n`);
  await once(client, "data");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  return { client, closed: vi.fn(), listener };
}

test("a trial's proxy is closed only once the agent has seen its connection end, so the next trial cannot reuse it", async () => {
  const { client, closed, listener } = await idleConnection();
  const closing = listener.close().then(closed);
  await once(client, "end");
  for (let turn = 0; turn < 10; turn++) await new Promise(setImmediate);
  expect(closed).not.toHaveBeenCalled();
  client.end();
  await closing;
});

test("an agent that never hangs up does not keep a trial's proxy open", async () => {
  const { client, closed, listener } = await idleConnection();
  void listener.close().then(closed);
  await once(client, "end");
  await vi.waitFor(() => expect(closed).toHaveBeenCalled());
});
