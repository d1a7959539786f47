import { isUtf8 } from "node:buffer";
import { parseJson } from "../../../core/json.ts";

/** A value at the top of a file, or an item of a list there. `list` counts the file's lists from 1. */
export type JsonValue = { line: number; list?: number } & ({ value: unknown } | { problem: string });

export const MAX_RECORD_MEBIBYTES = 256;

const [NEWLINE, SPACE, QUOTE, COMMA, COLON] = [10, 32, 34, 44, 58];
const [OPEN_LIST, BACKSLASH, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = [91, 92, 93, 123, 125];
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
/** A line that begins with one of these is a comment, or a fence of Markdown. */
const COMMENT_MARKS = [...Buffer.from("#`")];
const CUT_OFF = "it is cut off";
/** Python writes these, and JSON has no such numbers. */
const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?Infinity|NaN)/g;

export function parseRecord(bytes: Buffer): { value: unknown } | { problem: string } {
  if (!isUtf8(bytes)) return { problem: "it is not UTF-8" };
  const text = bytes.toString();
  const value = parseJson(text) ?? parseJson(text.replace(STRING_OR_NAN, (all, nan) => (nan ? "null" : all)));
  return value === undefined ? { problem: "it is not JSON" } : { value };
}

/**
 * Splits JSON Lines, JSON lists and indented JSON into records, a chunk at a time. A broken line costs only itself,
 * which is why a streaming parser will not do.
 */
export function jsonSplitter(): { push(chunk: Buffer): JsonValue[]; end(): JsonValue[] } {
  let found: JsonValue[] = [];
  let held: Buffer[] = [];
  let heldBytes = 0;
  let line = 1;
  let firstLine = 0;
  let lists = 0;
  let isInList = false;
  let depth = 0;
  let previous = 0;
  let state: "between" | "value" | "string" | "escape" | "line start" | "junk" | "comment" = "between";

  function finish(problem?: string): void {
    const isTooLong = heldBytes > MAX_RECORD_MEBIBYTES * 2 ** 20;
    const why = isTooLong ? `it is over the limit of ${MAX_RECORD_MEBIBYTES} MiB` : problem;
    const list = isInList ? lists : undefined;
    found.push({ line: firstLine, list, ...(why ? { problem: why } : parseRecord(Buffer.concat(held))) });
    held = [];
    heldBytes = 0;
    depth = 0;
    state = "between";
  }

  function hold(bytes: Buffer): void {
    heldBytes += bytes.length;
    if (heldBytes <= MAX_RECORD_MEBIBYTES * 2 ** 20) held.push(bytes);
  }

  function between(byte: number): void {
    if (byte <= SPACE || byte === COMMA || BYTE_ORDER_MARK.includes(byte)) return;
    if (byte === (isInList ? CLOSE_LIST : OPEN_LIST)) {
      isInList = !isInList;
      if (isInList) lists++;
      return;
    }
    if (COMMENT_MARKS.includes(byte)) {
      state = "comment";
      return;
    }
    firstLine = line;
    depth = 1;
    state = byte === OPEN_MAP || byte === OPEN_LIST ? "value" : "junk";
  }

  function push(chunk: Buffer): JsonValue[] {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      let byte = chunk[at] ?? 0;
      if (state === "string") {
        // Nearly all of a file is inside strings.
        while (byte !== QUOTE && byte !== NEWLINE && at < chunk.length) {
          at += byte === BACKSLASH && chunk[at + 1] !== NEWLINE ? 2 : 1;
          byte = chunk[at] ?? 0;
        }
        if (at > chunk.length) state = "escape";
        else if (byte === QUOTE) state = "value";
        else if (byte === NEWLINE) finish(CUT_OFF);
        previous = QUOTE;
      } else if (state === "comment") state = byte === NEWLINE ? "between" : state;
      else if (state === "escape" && byte !== NEWLINE) state = "string";
      else if (state === "junk" || state === "escape") {
        if (byte === NEWLINE) finish(state === "junk" ? "it is not JSON" : CUT_OFF);
        else if (isInList && (byte === COMMA || byte === CLOSE_LIST)) {
          finish("it is not a JSON object");
          between(byte);
        }
      } else {
        // A line that was cut between two of its values is followed by a whole record.
        if (state === "line start" && byte === OPEN_MAP) finish(CUT_OFF);
        if (state === "between") {
          between(byte);
          start = at;
          previous = byte;
        } else if (byte === NEWLINE) {
          const isLong = heldBytes + at - start > 2 && line === firstLine && !isInList;
          state = isLong || ![COMMA, COLON, OPEN_LIST].includes(previous) ? "line start" : "value";
        } else {
          state = byte === QUOTE ? "string" : "value";
          if (byte > SPACE) previous = byte;
          if (byte === OPEN_MAP || byte === OPEN_LIST) depth++;
          else if ((byte === CLOSE_MAP || byte === CLOSE_LIST) && --depth === 0) {
            hold(chunk.subarray(start, at + 1));
            finish();
          }
        }
      }
      if (byte === NEWLINE) line++;
    }
    if (state !== "between" && state !== "comment") hold(chunk.subarray(start));
    const values = found;
    found = [];
    return values;
  }

  function end(): JsonValue[] {
    if (state !== "between" && state !== "comment") finish(state === "junk" ? "it is not JSON" : CUT_OFF);
    else if (isInList) found.push({ line, list: lists, problem: "the list is cut off" });
    return found;
  }
  return { push, end };
}
