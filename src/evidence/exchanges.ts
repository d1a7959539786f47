import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Reply } from "../core/events.ts";
import { parseJson } from "../core/json.ts";
import type { Prompt } from "../core/model.ts";
import { type Try, trySchema } from "./format.ts";
import { sha256 } from "./log.ts";
import { evidencePath, replaceFile } from "./writer.ts";

/** The adversary's prompt and reply for one try, and the wording parsed from the reply. */
export interface Exchange extends Pick<Try, "wording" | "unchanged" | "unplayed"> {
  model: string;
  prompt: Prompt;
  /** Absent if the server turned the prompt down. */
  reply?: Reply;
}

const exchangePath = (id: string): string => evidencePath(id).replace(/^evidence(.*)l$/, "adversary$1");

/** Merges an exchange into its file in the run folder, and returns the try as a row stores it. */
export function saveExchange(dir: string, id: string, exchange: Partial<Exchange>): Try {
  const path = join(dir, exchangePath(id));
  const earlier = existsSync(path) ? parseJson(readFileSync(path, "utf8")) : undefined;
  const text = `${JSON.stringify({ ...Object(earlier), ...exchange }, null, 2)}\n`;
  mkdirSync(join(dir, "adversary"), { recursive: true });
  // A try's evidence must never reach the disk without the wording that it was played with.
  replaceFile(path, text, true);
  return trySchema.parse(tryFields(id, text));
}

/** The try that an earlier command saved, if its exchange is complete. */
export function loadExchange(dir: string, id: string): Try | undefined {
  const path = join(dir, exchangePath(id));
  return existsSync(path) ? trySchema.safeParse(tryFields(id, readFileSync(path, "utf8"))).data : undefined;
}

function tryFields(id: string, text: string): unknown {
  const { wording, unchanged, unplayed, reply }: Partial<Exchange> = Object(parseJson(text));
  if (!(wording ?? unplayed)) return undefined;
  return { file: exchangePath(id), sha256: sha256(text), usage: reply?.usage, wording, unchanged, unplayed };
}
