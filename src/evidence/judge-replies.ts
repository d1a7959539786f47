import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Reply, type Usage, usageSchema } from "../core/events.ts";
import { parseJson } from "../core/json.ts";
import { sha256 } from "./log.ts";
import { replaceFile } from "./writer.ts";

const storedSchema = z.object({ reply: z.object({ text: z.string(), usage: usageSchema.optional() }) });

export interface Question {
  model: string;
  system: string;
  prompt: string;
}

export interface StoredReply {
  text: string;
  file: string;
  sha256: string;
  usage?: Usage;
}

/** A judge's replies, kept in the run folder under a hash of the question, so that no question is paid for twice. */
export function replyStore(dir: string): (question: Question, ask: () => Promise<Reply>) => Promise<StoredReply> {
  // Two trials can produce identical blind packets at the same time.
  const inFlight = new Map<string, Promise<StoredReply>>();

  async function fetchReply(file: string, question: Question, ask: () => Promise<Reply>): Promise<StoredReply> {
    const path = join(dir, file);
    const stored = existsSync(path) ? readFileSync(path, "utf8") : "";
    const known = storedSchema.safeParse(parseJson(stored)).data;
    if (known) return { text: known.reply.text, file, sha256: sha256(stored), usage: known.reply.usage };

    const reply = await ask();
    const content = `${JSON.stringify({ ...question, reply }, null, 2)}\n`;
    mkdirSync(join(dir, "judge"), { recursive: true });
    replaceFile(path, content);
    return { text: reply.text, file, sha256: sha256(content), usage: reply.usage };
  }

  return (question, ask) => {
    const file = `judge/${sha256(JSON.stringify(question)).slice(0, 32)}.json`;
    const pending = inFlight.get(file) ?? fetchReply(file, question, ask).finally(() => inFlight.delete(file));
    inFlight.set(file, pending);
    return pending;
  };
}
