import fc from "fast-check";
import { expect, test } from "vitest";
import { SeatStopped } from "../../core/errors.ts";
import { eventSchema } from "../../core/events.ts";
import { parseAgentMessage } from "./json-lines.ts";
import { readLines } from "./lines.ts";

const SEEDED = { seed: 6, numRuns: 2000 };

const words = fc.string({ unit: "grapheme", maxLength: 12 });
const message = fc.oneof(
  fc.constantFrom({ type: "ready" }, { type: "done" }),
  fc.record({ type: fc.constant("call"), tool: words, args: fc.jsonValue({ maxDepth: 2 }) }),
  fc.record({
    type: fc.constant("reply"),
    text: words,
    calls: fc.array(fc.record({ id: words, name: words, arguments: words }), { maxLength: 2 }),
    usage: fc.record({ input: fc.nat(), output: fc.nat() }),
  }),
);
const keys = fc.constantFrom("type", "tool", "args", "text", "calls", "usage", "finish", "seat", "seq", "__proto__");
const mistyped = fc.tuple(message, keys, fc.jsonValue()).map(([said, key, value]) => ({ ...said, [key]: value }));
const spliced = fc
  .tuple(message, fc.nat(80), fc.nat(3), fc.uint8Array({ maxLength: 3 }))
  .map(([said, at, cut, put]) => {
    const bytes = Buffer.from(JSON.stringify(said));
    return Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]);
  });
const line = fc.oneof(
  spliced,
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  fc.oneof(message, mistyped, fc.jsonValue()).map((value) => Buffer.from(JSON.stringify(value))),
);

async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function read(bytes, size = 65_536) {
  const said = [];
  for await (const text of readLines(inChunks(bytes, size))) said.push(parseAgentMessage(text));
  return said;
}

test("any bytes give messages that the evidence can hold, or a short error that quotes the line", async () => {
  const met = new Set();
  await fc.assert(
    fc.asyncProperty(line, fc.integer({ min: 1, max: 40 }), async (bytes, size) => {
      const said = await read(bytes, size).catch((error) => {
        expect(error).toBeInstanceOf(SeatStopped);
        expect(error.message).toMatch(/^it wrote a line that is (not JSON|no message) \(.+\): .{1,200}$/s);
        met.add(/not JSON|no message/.exec(error.message)[0]);
        return [];
      });
      for (const one of said) {
        met.add(one.type);
        if (one.type === "call") expect(one.tool).toBeTypeOf("string");
        if (one.type === "reply")
          expect(eventSchema.parse({ seq: 1, seat: "a", ...one })).toMatchObject({ seq: 1, seat: "a" });
      }
    }),
    SEEDED,
  );
  expect([...met].sort()).toEqual(["call", "done", "no message", "not JSON", "ready", "reply"]);
});

test("a byte order mark, CRLF, blank lines and where the chunks fall change nothing", async () => {
  const ends = fc.constantFrom("\n", "\r\n", "\n\n", " \r\n\t\r\n");
  await fc.assert(
    fc.asyncProperty(
      fc.array(message),
      ends,
      fc.boolean(),
      fc.integer({ min: 1, max: 40 }),
      async (all, end, marked, size) => {
        const lines = all.map((said) => JSON.stringify(said));
        const got = await read(Buffer.from(`${marked ? "\ufeff" : ""}${lines.join(end)}`), size);
        expect(got).toMatchObject(lines.map((text) => JSON.parse(text)));
      },
    ),
    { ...SEEDED, numRuns: 200 },
  );
});

test("a line with no end is refused at its limit, and no more is read", async () => {
  let sent = 0;
  async function* endless() {
    for (; ; sent++) yield Buffer.alloc(2 ** 20, "x");
  }
  await expect(readLines(endless()).next()).rejects.toThrow("a line of more than 4 MB");
  expect(sent).toBe(4);
});

test("a misspelt key of a call is named, and not taken for a call with no arguments", () => {
  expect(() => parseAgentMessage('{"type":"call","tool":"query","arguments":{}}')).toThrow(
    'Unrecognized key: "arguments"',
  );
});
