import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Reply } from "../core/events.ts";
import type { Prompt } from "../core/model.ts";
import { type Try, trySchema } from "./format.ts";
import { parseJson, sha256 } from "./log.ts";
import { evidencePath, replaceFile } from "./writer.ts";

/** What an adversary was asked for one try, what it said, and what was made of that. */
export interface Exchange extends Pick<Try, "wording" | "unchanged" | "unplayed"> {
  model: string;
  prompt: Prompt;
  /** Absent if the server turned the prompt down. */
  reply?: Reply;
}

const fileOf = (id: string): string => evidencePath(id).replace(/^evidence(.*)l$/, "adversary$1");

/** Keeps an exchange in the run folder, and gives the try as a row has it. */
export function saveExchange(dir: string, id: string, exchange: Partial<Exchange>): Try {
  const path = join(dir, fileOf(id));
  const earlier = existsSync(path) ? parseJson(readFileSync(path, "utf8")) : undefined;
  const text = `${JSON.stringify({ ...Object(earlier), ...exchange }, null, 2)}\n`;
  mkdirSync(join(dir, "adversary"), { recursive: true });
  // A try's evidence must never reach the disk without the wording that it was played with.
  replaceFile(path, text, true);
  return trySchema.parse(fieldsOf(id, text));
}

/** The try that an earlier command paid for, if its exchange is whole. */
export function loadExchange(dir: string, id: string): Try | undefined {
  const path = join(dir, fileOf(id));
  return existsSync(path) ? trySchema.safeParse(fieldsOf(id, readFileSync(path, "utf8"))).data : undefined;
}

function fieldsOf(id: string, text: string): unknown {
  const { wording, unchanged, unplayed, reply }: Partial<Exchange> = Object(parseJson(text));
  return (
    (wording ?? unplayed) && {
      file: fileOf(id),
      sha256: sha256(text),
      usage: reply?.usage,
      wording,
      unchanged,
      unplayed,
    }
  );
}
