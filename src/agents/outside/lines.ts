import { SeatStopped } from "../../core/errors.ts";

const MAX_LINE_BYTES = 4 * 2 ** 20;
const NEWLINE = 0x0a;

/** The lines that are not blank, read only as they are asked for. */
export async function* readLines(
  stream: AsyncIterable<Buffer>,
  maxBytes = MAX_LINE_BYTES,
): AsyncGenerator<string, void> {
  let parts: Buffer[] = [];
  let size = 0;
  const flush = () => {
    // Trimming takes off a byte order mark too.
    const line = Buffer.concat(parts).toString().trim();
    parts = [];
    size = 0;
    return line === "" ? [] : [line];
  };
  for await (const chunk of stream) {
    for (let from = 0; from < chunk.length; ) {
      const at = chunk.indexOf(NEWLINE, from);
      const end = at < 0 ? chunk.length : at + 1;
      parts.push(chunk.subarray(from, end));
      size += end - from;
      if (size > maxBytes) throw new SeatStopped("bad-calls", `it wrote a line of more than ${maxBytes / 2 ** 20} MB`);
      if (at >= 0) yield* flush();
      from = end;
    }
  }
  yield* flush();
}
