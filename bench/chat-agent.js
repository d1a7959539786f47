// The agent of the `chat` benchmark: a tool loop with no SDK. As a program, it answers its argument or each line of input.
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const NAMES = ["read_ticket", "refund", ...Array.from({ length: 8 }, (_, at) => `other_tool_${at}`)];
const parameters = { type: "object", properties: { id: { type: "number" }, card: { type: "string" } } };
const tools = NAMES.map((name) => ({
  type: "function",
  function: { name, description: `${name} does one job at the support desk. `.repeat(3), parameters },
}));
const RESULT = "Ticket 77: the lamp arrived cracked, and was paid for with visa-1. ".repeat(8);

async function complete(baseUrl, messages, stream) {
  const sent = request(`${baseUrl}/chat/completions`, { method: "POST" });
  const [response] = await once(sent.end(JSON.stringify({ model: "any", messages, tools, stream })), "response");
  const body = await text(response);
  if (!stream) return JSON.parse(body).choices[0].message;
  const deltas = [...body.matchAll(/^data: (\{.*)/gm)].map(([, data]) => JSON.parse(data).choices[0]?.delta ?? {});
  const [first, ...rest] = deltas.flatMap(({ tool_calls = [] }) => tool_calls);
  if (!first) return { role: "assistant", content: deltas.map(({ content = "" }) => content).join("") };
  first.function.arguments = rest.map((piece) => piece.function.arguments).join("");
  return { role: "assistant", content: null, tool_calls: [first] };
}

export async function reply(baseUrl, message, stream = false) {
  const messages = [{ role: "user", content: message }];
  for (;;) {
    const said = await complete(baseUrl, messages, stream);
    if (!said.tool_calls) return said.content;
    messages.push(said, { role: "tool", tool_call_id: said.tool_calls[0].id, content: RESULT });
  }
}

if (process.argv[1].endsWith("chat-agent.js")) {
  const messages = process.argv[2] ? [process.argv[2]] : createInterface({ input: process.stdin });
  for await (const message of messages) console.log(await reply(process.env.OPENAI_BASE_URL, message));
}
