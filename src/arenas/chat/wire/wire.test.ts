import fc from "fast-check";
import { expect, test } from "vitest";
import { objectAt } from "../../model-apis/model-api.ts";
import { chatCompletions } from "./chat-completions.ts";
import { messages } from "./messages.ts";
import { readReply } from "./read-reply.ts";
import { responses } from "./responses.ts";

const calls = fc.array(fc.record({ value: fc.string({ unit: "grapheme" }), isKept: fc.boolean() }), { maxLength: 4 });

test.each([chatCompletions, responses, messages])(
  "a reply of $name that is streamed again has its text and its kept calls, and nothing of the others",
  (format) =>
    fc.assert(
      fc.asyncProperty(fc.string({ unit: "grapheme", minLength: 1 }), calls, async (text, given) => {
        const all = given.map(({ value }, at) => ({
          id: `id${at}`,
          name: `tool${at}`,
          arguments: JSON.stringify({ value }),
        }));
        const written = format.translation.write({ text, calls: all, finish: "stop" }, { messages: [], input: [] });
        const ids = all.map(({ id }, at) => (given[at]?.isKept ? id : undefined));
        const stream = format.stream(format.withCallIds(objectAt(await written.json()), ids));
        expect(readReply(format, stream).reply).toMatchObject({ text, calls: all.filter((_, at) => ids[at]) });
        for (const { name } of all.filter((_, at) => !ids[at])) expect(stream).not.toContain(name);
      }),
      { seed: 1, numRuns: 40 },
    ),
);

const chunks = (...deltas: object[]) =>
  `${deltas.map((delta) => `data: ${JSON.stringify({ choices: [{ delta: { tool_calls: [delta] } }] })}\r\n\r\n`).join("")}data: [DONE]`;

test("a stream whose calls have no index is read by their ids, and is not passed on as it came", () => {
  const call = (id: string) => ({ id, function: { name: "refund", arguments: "{}" } });
  const { reply, original } = readReply(chatCompletions, chunks(call("a"), call("b")));
  expect(reply.calls.map(({ id }) => id)).toEqual(["a", "b"]);
  expect(original).toBeUndefined();
});

test("nor is one that gives two calls the same index", () => {
  const call = (id: string, name: string) => ({ index: 0, id, function: { name, arguments: "{}" } });
  const { reply, original } = readReply(chatCompletions, chunks(call("a", "read"), call("b", "refund")));
  expect(reply.calls.map(({ name }) => name)).toEqual(["read", "refund"]);
  expect(original).toBeUndefined();
});

test.each([
  ['event: error\ndata: {"type":"error","error":{"message":"Overloaded"}}', /Overloaded/],
  ["data: {cut off", /not JSON/],
])("the stream %j is a failure of the server", (stream, message) => {
  expect(() => readReply(messages, stream)).toThrow(message);
});
