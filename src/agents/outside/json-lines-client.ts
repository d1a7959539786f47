import type { OwnAgent, Player, Result } from "../../core/agent.ts";
import type { AgentMessage, HostMessage } from "./json-lines.ts";
import { readLines } from "./lines.ts";

/** The agent's end of the JSON Lines protocol: plays one seat, until its input ends. */
export async function playOverLines(
  agent: OwnAgent,
  input: AsyncIterable<Buffer>,
  write: (line: string) => void,
): Promise<void> {
  const send = (message: AgentMessage) => write(`${JSON.stringify(message)}\n`);
  const controller = new AbortController();
  const pendingCalls: ((result: Result) => void)[] = [];
  let player: Player | undefined;
  let isInTurn = false;

  async function runTurn(news: string, image?: string): Promise<void> {
    isInTurn = true;
    await player?.turn(news, image);
    isInTurn = false;
    send({ type: "done" });
  }

  for await (const line of readLines(input, Infinity)) {
    const message: HostMessage = JSON.parse(line);
    if (message.type === "join") {
      const { type: _, seat: id, ...given } = message;
      player = await agent.join({
        id,
        ...given,
        signal: controller.signal,
        call: (tool, args) =>
          new Promise((resolve) => {
            if (!isInTurn) throw new Error(`${tool} was called outside a turn. Await every call within turn().`);
            send({ type: "call", tool, args });
            pendingCalls.push(resolve);
          }),
        record: (reply) => send({ type: "reply", ...reply }),
      });
      if (typeof player?.turn !== "function") throw new Error("join(seat) must return { turn(news) }");
      send({ type: "ready" });
    } else if (message.type === "turn") {
      // Not awaited, since its results come by this loop. If it fails, the process ends.
      void runTurn(message.news, message.image);
    } else {
      const { type: _, ...result } = message;
      pendingCalls.shift()?.(result);
    }
  }
  await player?.leave?.();
  controller.abort();
}
