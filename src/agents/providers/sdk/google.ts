import { createGoogleGenerativeAI } from "@ai-sdk/google";
import type { Effort } from "../../settings.ts";
import type { Server } from "../client.ts";
import { assembleContent } from "../streams/generate-content.ts";
import { type Dialect, SDK_OPTIONS, THINKING_BUDGETS } from "./dialect.ts";

const LEVELS: Partial<Record<Effort, Effort>> = { none: "minimal", xhigh: "high", max: "high" };
const THINKS = /gemini-(?:2\.5|[3-9]|\w+-latest)/;

export function googleDialect({ provider, name, warn }: Server): Dialect {
  function amount(effort: Effort) {
    if (/gemini-2/.test(name)) return { thinkingBudget: THINKING_BUDGETS[effort] };
    const level = LEVELS[effort] ?? effort;
    if (level !== effort) warn(`there is no reasoning effort of ${effort}, so it is sent as ${level}.`);
    return { thinkingLevel: level };
  }

  const isVertex = provider === "vertex";
  return {
    model: (fetch) =>
      createGoogleGenerativeAI({
        ...SDK_OPTIONS,
        fetch,
        // By this name the package knows to write what Vertex takes.
        name: isVertex ? "google.vertex.chat" : undefined,
        // It would invent random call ids, and the same replies must give the same evidence.
        generateId: () => "",
      })(name),
    options(call, { effort, summarises }) {
      const includeThoughts = summarises && effort !== "none" && (effort !== undefined || THINKS.test(name));
      const config = { ...(effort && amount(effort)), ...(includeThoughts && { includeThoughts }) };
      return {
        ...call,
        tools: call.tools?.map((tool) => ({ ...tool, inputSchema: { type: "object" } })),
        providerOptions: { google: { thinkingConfig: effort || includeThoughts ? config : undefined } },
      };
    },
    edit({ path, headers, body }, { streams }, { tools }) {
      // The package would convert schemas to Gemini's older form, which drops the bounds that the gateway enforces, and
      // in which Gemini rejects most string formats.
      const functionDeclarations = tools.map(({ parameters, ...tool }) => ({
        ...tool,
        parametersJsonSchema: parameters,
      }));
      return {
        path: streams ? path.replace(/:generateContent$/, ":streamGenerateContent?alt=sse") : path,
        headers,
        body: tools.length > 0 ? { ...body, tools: [{ functionDeclarations }] } : body,
      };
    },
    assemble: assembleContent,
    takesPicturesInResults: !/gemini-[12]/.test(name),
  };
}
