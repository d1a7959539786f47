import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError, messageOf } from "./errors.ts";

/** The text of a user's file, saved as UTF-8 or as UTF-16 with its byte-order mark, with "\n" for every line end. */
export function readText(file: string, maxMebibytes: number): string {
  const text = legacyHookDecode(readBytes(file, maxMebibytes)).replace(/\r\n?/g, "\n");
  const unreadable = text.search(/[\0\uFFFD]/);
  if (unreadable < 0) return text;
  const line = text.slice(0, unreadable).split("\n").length;
  throw new InputError(`${file} is not UTF-8 or UTF-16 text, at line ${line}. Save it as UTF-8.`);
}

function readBytes(file: string, maxMebibytes: number): Buffer {
  try {
    if (statSync(file).size <= maxMebibytes * 2 ** 20) return readFileSync(file);
  } catch (error) {
    const isAbsent = /^(?:ENOENT|EISDIR|ENOTDIR)/.test(messageOf(error));
    throw new InputError(isAbsent ? `There is no file ${file}.` : `${file} cannot be read: ${messageOf(error)}`);
  }
  throw new InputError(`${file} is over the limit of ${maxMebibytes} MiB.`);
}

const MAX_JSON_MEBIBYTES = 64;

export const readJsonText = (file: string): string => readText(file, MAX_JSON_MEBIBYTES);
