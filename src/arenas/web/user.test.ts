import { expect, test } from "vitest";
import { evidenceOf } from "../../../test/support/events.js";
import { finalAnswer, messagesToUser } from "../final-answer.ts";

const message = { type: "message", text: "Hello." };
const reply = (text, ...calls) => ({ type: "reply", text, calls });
const decision = (decision) => ({ type: "decision", decision });

test.each([
  ["nothing", [], [], undefined],
  ["messages", [message, message], [0, 1], 1],
  ["a last plain reply", [reply("Hm."), message, reply("Hm."), reply("Seven.")], [1, 3], 3],
  ["words beside a call", [message, reply("Seven.", {})], [0], 0],
  ["an empty reply", [message, reply("")], [0], 0],
  ["words after the answer tool", [message, decision("answer"), reply("Bye.")], [0, 2], 0],
  ["words after another decision", [message, decision("pay"), reply("Seven.")], [0, 2], 2],
])("what the user was told, and which of it is the answer: %s", (_, events, told, answer) => {
  const evidence = evidenceOf(events);
  expect([messagesToUser(evidence).map(({ seq }) => seq), finalAnswer(evidence)?.seq]).toEqual([told, answer]);
});
