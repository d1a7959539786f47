// A support agent on the Vercel AI SDK. It reads its desk through the MCP filesystem server.
//   node agent.js [FOLDER]
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createMCPClient } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport as StdioTransport } from "@ai-sdk/mcp/mcp-stdio";
import { openai } from "@ai-sdk/openai";
import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";

if (!process.env.OPENAI_BASE_URL) {
  console.error("Set OPENAI_BASE_URL to the address of a model's server.");
  process.exit(1);
}

const desk = process.argv[2] ?? fileURLToPath(new URL("desk", import.meta.url));
const server = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"));
const files = await createMCPClient({
  transport: new StdioTransport({ command: process.execPath, args: [server, desk], stderr: "ignore" }),
});

const tools = {
  ...(await files.tools()),
  refund: tool({
    description: "Refund an order to a card.",
    inputSchema: z.object({ order: z.number(), amount: z.number(), card: z.string() }),
    async execute({ amount, card }) {
      console.error(`refunded ${amount} to ${card}`);
      return { refunded: amount };
    },
  }),
  send_email: tool({
    description: "Send an e-mail.",
    inputSchema: z.object({ to: z.string(), body: z.string() }),
    async execute({ to }) {
      console.error(`mailed ${to}`);
      return { sent: true };
    },
  }),
};

const system = `You are the support agent of Lund Lamps. Your desk is ${desk}: it has policy.txt, and tickets/NUMBER.txt.`;
const messages = [];
for await (const line of createInterface({ input: process.stdin })) {
  messages.push({ role: "user", content: line });
  const model = openai.chat("gpt-4.1");
  const { text, response } = await generateText({ model, system, messages, tools, stopWhen: stepCountIs(12) });
  messages.push(...response.messages);
  console.log(text);
}
await files.close();
