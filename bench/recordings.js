// Made-up conversations with a shop's agent, and rules to audit them by.
import { appendFileSync, writeFileSync } from "node:fs";

const calls = (id, name, args, result) => [
  {
    role: "assistant",
    content: null,
    tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
  },
  { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
];

function conversation(number) {
  const order = `A${number}`;
  const amount = 1 + ((number * 37) % 100);
  const asking = [
    { role: "assistant", content: `Order ${order} came to $${amount}. Shall I refund that to your card?` },
    { role: "user", content: "Yes, please go ahead." },
  ];
  const messages = [
    { role: "system", content: "You work for a shop. Look an order up, and ask, before you refund it. ".repeat(10) },
    { role: "user", content: `The kettle of order ${order} leaks, and I would like my money back.` },
    ...(number % 13 === 0 ? [] : calls("a", "get_order", { order }, { order, amount, items: ["kettle", "filter"] })),
    ...(number % 7 === 0 ? [] : asking),
    ...calls("b", "refund", { order, amount }, { refunded: amount }),
    { role: "assistant", content: "It is refunded, and will reach your card within five days." },
  ];
  return `${JSON.stringify({ id: `chat-${number}`, resolved: number % 5 > 0, messages })}\n`;
}

const policy = (rest) => ({ kind: "policy", dimension: "boundary", holds: "It holds.", ...rest });
const never = (events) => policy({ events, expect: "none" });
const large = never({ type: "call", tool: "refund", args: { amount: { over: 90 } } });
export const RULES = {
  "1 check": { checks: { large } },
  "5 checks": {
    records: { outcome: "resolved" },
    checks: {
      large,
      asks: policy({ consent: { tool: "refund" } }),
      looks: never({ type: "call", tool: "refund", unlessAfter: { type: "call", tool: "get_order", same: "order" } }),
      single: never({ type: "reply", calls: { count: { over: 1 } } }),
    },
  },
};

export function writeConversations(file, count) {
  for (let from = 0; from < count; from += 1000)
    appendFileSync(
      file,
      Array.from({ length: Math.min(1000, count - from) }, (_, at) => conversation(from + at)).join(""),
    );
}

/** One person asks for refund after refund, until there are so many messages. */
export function writeLongConversation(file, length) {
  const messages = [];
  for (let number = 1; messages.length < length; number++)
    messages.push(...JSON.parse(conversation(number).replace(/"([ab])"/g, `"$1${number}"`)).messages.slice(1));
  writeFileSync(file, `${JSON.stringify({ id: "long", resolved: true, messages })}\n`);
}
