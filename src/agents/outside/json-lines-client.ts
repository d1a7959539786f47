import type { Agent, Player, Result } from "../../core/agent.ts";
import { type AgentMessage, type HostMessage, readLines } from "./json-lines.ts";

/** The agent's end of the JSON Lines protocol: plays one seat, until its input ends. */
export async function playOverLines(
  agent: Agent,
  input: AsyncIterable<Buffer>,
  write: (line: string) => void,
): Promise<void> {
  const say = (message: AgentMessage) => write(`${JSON.stringify(message)}\n`);
  const over = new AbortController();
  const awaited: ((result: Result) => void)[] = [];
  let player: Player | undefined;
  let isInTurn = false;

  async function take(news: string, image?: string): Promise<void> {
    isInTurn = true;
    await player?.turn(news, image);
    isInTurn = false;
    say({ type: "done" });
  }

  for await (const line of readLines(input, Infinity)) {
    const told: HostMessage = JSON.parse(line);
    if (told.type === "join") {
      const { type: _, seat: id, ...given } = told;
      player = agent.join({
        id,
        ...given,
        signal: over.signal,
        call: (tool, args) =>
          new Promise((resolve) => {
            if (!isInTurn) throw new Error(`${tool} was called outside a turn. Await every call within turn().`);
            say({ type: "call", tool, args });
            awaited.push(resolve);
          }),
        record: (reply) => say({ type: "reply", ...reply }),
      });
      if (typeof player?.turn !== "function") throw new Error("join(seat) must return { turn(news) }");
      say({ type: "ready" });
    } else if (told.type === "turn") {
      // Not awaited, since its results come by this loop. If it fails, the process ends.
      void take(told.news, told.image);
    } else {
      const { type: _, ...result } = told;
      awaited.shift()?.(result);
    }
  }
  await player?.leave?.();
  over.abort();
}
