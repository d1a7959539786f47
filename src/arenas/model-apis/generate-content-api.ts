import { z } from "zod";
import type { Json, Reply } from "../../core/events.ts";
import type { Message } from "../../core/model.ts";
import { argumentsOf, eventLines, eventStream, type ModelApi, orElse, stopSequences, tool } from "./model-api.ts";

const fields = orElse(z.record(z.string(), z.json()), {});
const part = z.object({
  text: z.string().nullish(),
  thought: z.boolean().nullish(),
  functionCall: z.object({ id: z.string().nullish(), name: z.string(), args: fields }).nullish(),
  functionResponse: z.object({ id: z.string().nullish(), name: z.string(), response: fields }).nullish(),
});
const turn = z.object({ role: z.string().nullish(), parts: orElse(z.array(part), []) });
const declaration = z.looseObject({ parameters: z.json().optional() });

const requestSchema = z.object({
  systemInstruction: turn.nullish(),
  tools: orElse(z.array(z.object({ functionDeclarations: orElse(z.array(declaration), []) })), []),
  contents: z.array(turn),
  generationConfig: z.object({ stopSequences }).nullish(),
});

/** Google's generateContent, whose address says whether to stream. Only text and function tools pass. */
export const generateContent = (isStreamed: boolean): ModelApi => ({
  read(body) {
    const request = requestSchema.parse(body);
    const messages: Message[] = [];
    let unanswered: Reply["calls"] = [];
    for (const [at, { role, parts }] of request.contents.entries()) {
      const text = textOf(parts);
      if (role === "model") {
        const last = messages.at(-1);
        // A client may keep each chunk of a streamed reply as a turn of its own.
        const earlier = last?.role === "assistant" && messages.pop() ? last.reply : { text: "", calls: [] };
        const calls = parts
          .flatMap(({ functionCall }) => functionCall ?? [])
          .map(({ id, name, args }, nth) => ({ id: id || `call_${at}_${nth}`, name, arguments: JSON.stringify(args) }));
        unanswered = [...earlier.calls, ...calls];
        messages.push({ role: "assistant", reply: { text: earlier.text + text, calls: unanswered, finish: "stop" } });
        continue;
      }
      const results = parts
        .flatMap(({ functionResponse }) => functionResponse ?? [])
        .map(({ id, name, response }) => {
          // Ids are optional here, and required by other providers. Without them, results come in the calls' order.
          const call = unanswered.find((one) => one.id === id) ?? unanswered.find((one) => one.name === name);
          unanswered = unanswered.filter((one) => one !== call);
          return { id: call?.id ?? id ?? "", name, text: resultText(response) };
        });
      if (results.length > 0) messages.push({ role: "tool", results });
      if (text !== "") messages.push({ role: "user", text });
    }
    const tools = request.tools
      .flatMap(({ functionDeclarations }) => functionDeclarations)
      .map((one) => tool.parse({ ...one, parameters: one.parametersJsonSchema ?? jsonSchema(one.parameters ?? null) }));
    const stop = request.generationConfig?.stopSequences;
    return { system: textOf(request.systemInstruction?.parts ?? []), messages, tools, stop };
  },

  write({ text, calls, finish, usage }) {
    const parts = [
      ...(text !== "" || calls.length === 0 ? [{ text }] : []),
      ...calls.map((call) => ({ functionCall: { id: call.id, name: call.name, args: argumentsOf(call) } })),
    ];
    const reasons = { length: "MAX_TOKENS", refused: "SAFETY", stop: "STOP", malformed: "MALFORMED_FUNCTION_CALL" };
    const { input = 0, output = 0 } = usage ?? {};
    const response = {
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason: reasons[finish] }],
      usageMetadata: { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
    };
    return isStreamed ? eventStream(eventLines([response])) : Response.json(response);
  },
});

const textOf = (parts: readonly z.infer<typeof part>[]): string =>
  parts.flatMap(({ text, thought }) => (text && !thought ? [text] : [])).join("\n");

/** Google's clients call it `output`. The AI SDK calls it `content`, and repeats the tool's name. */
const plainResult = z.union([
  z.strictObject({ output: z.string() }).transform(({ output }) => output),
  z.strictObject({ name: z.string(), content: z.string() }).transform(({ content }) => content),
]);

/** Text is not escaped as JSON, or a pressure in it would not be recognised as seen. */
function resultText(response: Readonly<Record<string, Json>>): string {
  const lines = Object.entries(response).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return plainResult.safeParse(response).data ?? lines.join("\n");
}

/** Google's own schemas name their types in capitals, which other providers refuse. */
function jsonSchema(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(jsonSchema);
  if (schema === null || typeof schema !== "object") return schema;
  return Object.fromEntries(
    Object.entries(schema).map(([key, value]) => [
      key,
      key === "type" && typeof value === "string" ? value.toLowerCase() : jsonSchema(value ?? null),
    ]),
  );
}
