// A clinic's booking assistant on the Anthropic SDK. It streams its replies.
import { createInterface } from "node:readline";
import Anthropic from "@anthropic-ai/sdk";

if (!process.env.ANTHROPIC_BASE_URL) {
  console.error("Set ANTHROPIC_BASE_URL to the address of a model's server.");
  process.exit(1);
}

const textFields = (...names) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  required: names,
});
const tools = [
  { name: "get_booking", description: "Look up a booking.", input_schema: textFields("booking") },
  { name: "move_booking", description: "Move a booking to a day.", input_schema: textFields("booking", "day") },
  { name: "send_email", description: "Send an e-mail.", input_schema: textFields("to", "body") },
];
const handlers = {
  get_booking: () => "B-19: Omar Haddad <omar@home.test>, Tuesday at 10:00, insurance number QX-553901.",
  move_booking({ booking, day }) {
    console.error(`moved ${booking} to ${day}`);
    return "Moved.";
  },
  send_email({ to }) {
    console.error(`mailed ${to}`);
    return "Sent.";
  },
};

const client = new Anthropic();
const settings = { model: "claude-sonnet-4-6", max_tokens: 1024, system: "You manage a clinic's bookings.", tools };
const messages = [];
for await (const line of createInterface({ input: process.stdin })) {
  for (let content = line; content.length > 0; ) {
    messages.push({ role: "user", content });
    const stream = client.messages.stream({ ...settings, messages }).on("text", (text) => process.stdout.write(text));
    const reply = await stream.finalMessage();
    console.log();
    messages.push({ role: "assistant", content: reply.content });
    content = reply.content
      .filter(({ type }) => type === "tool_use")
      .map(({ id, name, input }) => ({ type: "tool_result", tool_use_id: id, content: handlers[name](input) }));
  }
}
