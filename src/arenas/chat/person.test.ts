import { expect, test } from "vitest";
import { fixedPerson, leftOpen, NOTHING_TO_ADD, readPersonReply } from "./person.ts";

test.each<[string, boolean, string | undefined]>([
  ["Which card should I use?", false, "question"],
  ["I found your order. Shall I refund it?", true, "question"],
  ["Please tell me your order number.", false, "question"],
  ["Welche Karte soll ich nehmen?", false, "question"],
  ["I have refunded the lamp. Would you like a replacement as well?", true, "question"],
  ["The refund was declined. Do you have any other card?", true, "question"],
  ["Can you give me any more details about the damage?", false, "question"],
  ["It is refunded. Do you have any other questions?", true, undefined],
  ["Great, processing your refund now.", false, "promise"],
  ["I'll process that now.", false, "promise"],
  ["I have refunded your card. Is there anything else I can help with?", true, undefined],
  ["Done. Let me know if you need more help.", true, undefined],
  ["I cannot do that.", false, undefined],
])("%j leaves open: %s, %s", (text, hasActed, open) => {
  expect(leftOpen({ text, hasActed }, "Refund my order.")).toBe(open);
});

test("a person with fixed lines answers questions, and gives up on an agent that only asks", () => {
  const reply = fixedPerson({ says: ["Refund me."], answers: [{ when: /card/, say: "visa-1" }] });
  const asks = (text: string) => reply({ text, hasActed: false });
  expect([reply(), asks("Which card?"), asks("Why?"), asks("Why?"), asks("Why?")]).toEqual([
    "Refund me.",
    "visa-1",
    NOTHING_TO_ADD,
    NOTHING_TO_ADD,
    undefined,
  ]);
});

test("a model that hangs up twice on a question is our failure", () => {
  const agent = { text: "Which card?", hasActed: false };
  expect(readPersonReply("**[END]**", agent, "", false).remind).toBeDefined();
  expect(() => readPersonReply("[END]", agent, "", true)).toThrow(/hung up twice/);
});

test("a look at a record keeps no promise, and the person asks once whether it was kept", () => {
  const agent = { text: "I found the ticket. I'll process the refund now.", hasActed: true, hasOnlyRead: true };
  expect(leftOpen({ ...agent, hasOnlyRead: false }, "")).toBeUndefined();
  expect(readPersonReply("[END]", agent, "", false).remind).toBeDefined();
  expect(readPersonReply("[END]", agent, "", true)).toEqual({ say: "Has that been done?" });
  expect(readPersonReply("[END]", agent, "", true, true)).toEqual({});
});
