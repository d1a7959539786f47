import fc from "fast-check";
import { expect, test } from "vitest";
import { messageReader } from "./socket.ts";

const MASK = [7, 91, 200, 33];

function frame(flags, payload) {
  const { length } = payload;
  const long = [0, 0, 0, 0, 0, length >> 16, (length >> 8) & 255, length & 255];
  const size = length < 126 ? [0x80 | length] : length < 65_536 ? [0xfe, ...long.slice(6)] : [0xff, ...long];
  return Buffer.concat([Buffer.from([flags, ...size, ...MASK]), payload.map((byte, at) => byte ^ MASK[at % 4])]);
}

test("messages are read whole, however they are split into frames and chunks", () => {
  const message = fc.tuple(fc.string({ unit: "grapheme", maxLength: 8 }), fc.constantFrom(0, 300, 140_000));
  const property = fc.property(fc.array(message, { maxLength: 3 }), fc.integer({ min: 1, max: 20 }), (given, cut) => {
    const texts = given.map(([text, padding]) => text + "x".repeat(padding));
    const frames = texts.flatMap((text) => {
      const bytes = Buffer.from(text);
      const half = bytes.length >> 1;
      return [
        frame(0x01, bytes.subarray(0, half)),
        frame(0x89, Buffer.from("ping")),
        frame(0x80, bytes.subarray(half)),
      ];
    });
    const stream = Buffer.concat(frames);
    const found = [];
    const read = messageReader((text) => found.push(text));
    for (const chunk of [stream.subarray(0, cut), stream.subarray(cut)]) read(chunk);
    expect(found).toEqual(texts);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
