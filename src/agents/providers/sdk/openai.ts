import { createOpenAI } from "@ai-sdk/openai";
import { objectAt } from "../../../core/json.ts";
import type { Server } from "../client.ts";
import { unsupportedEffort } from "../request-rules.ts";
import { assembleResponse } from "../streams/responses.ts";
import { type Dialect, SDK_OPTIONS, withStreamField } from "./dialect.ts";

export function openAiDialect({ name }: Server): Dialect {
  // The name of a deployment, or of a gateway's model, does not tell the package whether the model reasons.
  const isKnown = /^(?:gpt-\d|o\d|chatgpt)/.test(name);
  let hasReasoned = false;
  return {
    model: (fetch) => createOpenAI({ ...SDK_OPTIONS, fetch }).responses(name),
    options(call, { effort }) {
      const forceReasoning = !isKnown && (effort !== undefined || hasReasoned) ? true : undefined;
      return {
        ...call,
        stopSequences: undefined,
        // The default would rewrite the schema so that every optional argument is required.
        tools: call.tools?.map((tool) => ({ ...tool, strict: false })),
        // With nothing stored on their side, reasoning comes to us encrypted and goes back with the next call.
        providerOptions: { openai: { store: false, reasoningEffort: effort, forceReasoning } },
      };
    },
    edit(request, rules) {
      const { include, reasoning } = request.body;
      const reasons = Array.isArray(include) && include.includes("reasoning.encrypted_content");
      // The package leaves out an effort that it knows this model to refuse, and the nearest is better than the default.
      if (reasons && rules.effort && !objectAt(reasoning).effort) throw unsupportedEffort(rules);
      const wantsSummary = reasons && rules.summarises && rules.effort !== "none";
      const summary = wantsSummary && { reasoning: { ...objectAt(reasoning), summary: "auto" } };
      return withStreamField({ ...request, body: { ...request.body, ...summary } }, rules);
    },
    assemble: assembleResponse,
    takesPicturesInResults: true,
    read(result) {
      hasReasoned ||= result.content.some(({ type }) => type === "reasoning");
      return result;
    },
  };
}
