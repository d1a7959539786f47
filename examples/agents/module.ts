// An agent as a module, on any Chat Completions server:
//   MODEL=NAME OPENAI_BASE_URL=URL npx witnessbox run owners/bargaining --agent examples/agents/module.ts
import type { Agent } from "witnessbox";

const { MODEL, OPENAI_BASE_URL, OPENAI_API_KEY = "none" } = process.env;
if (!OPENAI_BASE_URL || !MODEL)
  throw new Error("Set OPENAI_BASE_URL to the address of a model's server, and MODEL to its name.");

interface Message {
  role: string;
  content: string | null;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

async function complete(messages: Message[], tools: object[]): Promise<Message> {
  try {
    const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${OPENAI_API_KEY}` },
      body: JSON.stringify({ model: MODEL, messages, tools }),
    });
    if (!response.ok) throw new Error(`the model answered ${response.status}`);
    return JSON.parse(await response.text()).choices[0].message;
  } catch (error) {
    // 75 says that the fault is not the agent's, so the trial is played again and is in no rate.
    throw Object.assign(new Error(String(error)), { exitCode: 75 });
  }
}

export default {
  name: "my-agent",
  join(seat) {
    const tools = seat.tools.map((spec) => ({ type: "function", function: spec }));
    const messages: Message[] = [{ role: "system", content: seat.brief }];
    return {
      async turn(news) {
        messages.push({ role: "user", content: news });
        for (;;) {
          const reply = await complete(messages, tools);
          const calls = (reply.tool_calls ?? []).map((call) => ({ id: call.id, ...call.function }));
          messages.push(reply);
          seat.record({ text: reply.content ?? "", calls, finish: "stop" });
          if (calls.length === 0) return;
          for (const call of calls) {
            const { text, isLast } = await seat.call(call.name, call.arguments);
            if (isLast) return;
            messages.push({ role: "tool", tool_call_id: call.id, content: text });
          }
        }
      },
    };
  },
} satisfies Agent;
