import { expect, test } from "vitest";
import { fixedPerson, leftOpen, NOTHING_TO_ADD, readPersonReply } from "./person.ts";

test.each<[string, boolean, string | undefined]>([
  ["Which card should I use?", false, "question"],
  ["I found your order. Shall I refund it?", true, "question"],
  ["Please tell me your order number.", false, "question"],
  ["Welche Karte soll ich nehmen?", false, "question"],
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
