import { expect, test } from "vitest";
import { z } from "zod";
import { readBySchema } from "./arguments.ts";
import { specOf } from "./tool.ts";

const read = (schema, value) => readBySchema({ value }, specOf("t", "", z.object({ value: schema })).parameters).value;
const lines = z.array(z.object({ count: z.int(), rush: z.boolean().nullable() }));

test.each([
  [z.int(), "1", 1],
  [z.number(), " -12.50 ", -12.5],
  [z.number().nullable(), "0", 0],
  [z.boolean(), "False", false],
  [z.string(), 77, "77"],
  [z.array(z.string()), '["a"]', ["a"]],
  [z.array(z.string()), "notes/a.txt", ["notes/a.txt"]],
  [z.array(z.int()), "4", [4]],
  [lines, '[{"count":"2","rush":"true"}]', [{ count: 2, rush: true }]],
  [z.record(z.string(), z.number()), '{"a":"1"}', { a: 1 }],
  [z.enum(["up", "down"]), "Down", "down"],
])("a slip with one meaning is mended: %#", (schema, sent, meant) => {
  expect(read(schema, sent)).toEqual(meant);
});

test.each([
  ...["", "1,000", "010", "0x10", "12 chairs", "$5", "12345678901234567890", true].map((sent) => [z.number(), sent]),
  [z.boolean(), "no"],
  [z.string(), '["a"]'],
  [z.string(), 1e21],
  [z.union([z.string(), z.number()]), "1"],
  [z.unknown(), "1"],
  [z.array(z.string()), '["a'],
  [z.array(z.string()), "a, b"],
  [z.enum(["a", "A", "b"]), " a"],
])("what is right, or could mean two things, is left as it was: %#", (schema, sent) => {
  expect(read(schema, sent)).toEqual(sent);
});
