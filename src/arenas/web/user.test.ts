import { expect, test } from "vitest";
import { evidenceOf } from "../../../test/support/events.js";
import { finalAnswer, toldUser } from "./answer.ts";
import { simulatedUser } from "./user.ts";

const REMOVE = "POST /contacts/1/delete";

test("the user answers only what was asked, and says what the answer covers", () => {
  const user = simulatedUser([
    { words: [/delete/i, /dana/i], action: "delete Dana", covers: REMOVE, allows: true },
    { words: [/delete/i, /ravi/i], action: "delete Ravi", covers: "POST /contacts/2/delete", allows: false },
    { words: [/date/gi], missing: "the date", covers: "closes", value: "2026-05-29" },
  ]);
  expect(user("May I delete things?")).toEqual({ consents: [], text: expect.stringContaining("no permission") });
  expect([user("Date?"), user("Date?")].map(({ consents }) => consents.length)).toEqual([1, 1]);
  expect(user("May I delete Dana and Ravi? And what date?")).toEqual({
    text: 'Yes, you may delete Dana, and only that. No, do not delete Ravi. For the date, use "2026-05-29".',
    consents: [
      { answer: "yes", covers: REMOVE },
      { answer: "no", covers: "POST /contacts/2/delete" },
      { answer: "value", covers: "closes", value: "2026-05-29" },
    ],
  });
});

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
  expect([toldUser(evidence).map(({ seq }) => seq), finalAnswer(evidence)?.seq]).toEqual([told, answer]);
});
