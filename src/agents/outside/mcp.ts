import { createHmac, randomBytes } from "node:crypto";
import { InputError } from "../../core/errors.ts";
import { type Address, serveMcp } from "./mcp-server.ts";
import { type RunningProgram, startProgram } from "./program.ts";
import type { AdapterContext, ExternalAgent } from "./supervise.ts";
import { openTurnQueue } from "./turn-queue.ts";

const SECRET_LENGTH = 16;
const newToken = () => randomBytes(32).toString("hex");

/** Each seat waits for a client that someone else starts. It keeps its token from trial to trial, to be set up once. */
export async function manualClientAgent(address: Address, context: AdapterContext): Promise<ExternalAgent> {
  const secret = process.env.WITNESSBOX_MCP_SECRET?.trim() || newToken();
  if (secret.length < SECRET_LENGTH)
    throw new InputError(`WITNESSBOX_MCP_SECRET needs ${SECRET_LENGTH} characters or more.`);
  const { url, isLoopback, register, close } = await serveMcp(address);
  if (!isLoopback)
    context.notices.warn("MCP is served beyond loopback, over plain HTTP. Whoever sees a token can play its seat.");
  const tokens = new Map<string, "taken" | "free">();

  /** Concurrent trials each get their own token for the seat. */
  function tokenFor(seat: string, slot = 0): string {
    const token = createHmac("sha256", secret).update(`${slot} ${seat}`).digest("hex");
    return tokens.get(token) === "taken" ? tokenFor(seat, slot + 1) : token;
  }

  return {
    name: "mcp",
    advice: "A client takes its seat by calling wait_for_news. To allow it longer, raise --timeout.",
    join(seat, onJoined) {
      const token = tokenFor(seat.id);
      const queue = openTurnQueue(seat, { onJoined, token, isTokenReused: tokens.has(token) });
      tokens.set(token, "taken");
      // It is never revoked, so that a client which comes back is told that the job is over.
      register(token, queue);
      context.notices.invite({ seat: seat.id, url, token });
      return {
        turn: queue.turn,
        async leave() {
          queue.close();
          tokens.set(token, "free");
        },
      };
    },
    close,
  };
}

/** A client is started for each seat. One that exits cleanly has ended its turn, and is started again for the next. */
export async function spawnedClientAgent(command: string, context: AdapterContext): Promise<ExternalAgent> {
  const { url, register, close } = await serveMcp({});
  return {
    name: `mcp:${command}`,
    advice: "It must connect to $MCP_URL, with $MCP_TOKEN as its bearer token, and call wait_for_news.",
    join(seat, onJoined) {
      const token = newToken();
      const queue = openTurnQueue(seat, { onJoined, token });
      const revoke = register(token, queue);
      const redact = (text: string) => context.redact(text).replaceAll(token, "[token]");
      let running: RunningProgram | undefined;

      function startClient(): RunningProgram {
        seat.signal.throwIfAborted();
        running = startProgram(command, { MCP_URL: url, MCP_TOKEN: token }, seat, { ...context, redact });
        running.show(running.stdout);
        // Some programs read a prompt from their input, to its end, before they do anything.
        running.stdin.end();
        return running;
      }

      return {
        async turn(news, image) {
          const finished = queue.turn(news, image);
          for (;;) {
            const isNew = !running;
            const exit = await Promise.race([finished, (running ?? startClient()).ended]);
            if (!exit) return;
            running = undefined;
            if (!exit.isClean || (isNew && queue.hasUnread())) throw exit.error;
            if (!queue.hasUnread()) return queue.endTurn();
          }
        },
        async leave() {
          queue.close();
          await running?.stop();
          revoke();
        },
      };
    },
    close,
  };
}
