import { createAnthropic } from "@ai-sdk/anthropic";
import type { LanguageModelV3GenerateResult, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { Effort } from "../../settings.ts";
import type { Server } from "../client.ts";
import { unsupportedEffort } from "../request-rules.ts";
import { assembleMessage } from "../streams/messages.ts";
import { type Dialect, SDK_OPTIONS, THINKING_BUDGETS, withStreamField } from "./dialect.ts";

const TAKES_BUDGET = /claude-3|claude-(?:sonnet|opus|haiku)-4(?:-[015]\b|-20|@|$)/;
const THINKS_UNASKED = /claude-[a-z]+-(?:[5-9]|\d\d)\b/;
const CACHE = { cacheControl: { type: "ephemeral" } };

export function anthropicDialect({ provider, name, settings, warn }: Server): Dialect {
  const { reasoning } = settings;
  // The API requires a limit, and the highest efforts would spend a small one on thinking alone.
  const thinksLong = (reasoning === "xhigh" || reasoning === "max") && !TAKES_BUDGET.test(name);
  const maxOutputTokens = settings.maxTokens ?? (thinksLong ? 64_000 : 16_000);

  function thinking(effort: Effort | undefined, summarises: boolean): SharedV3ProviderOptions[string] {
    // The newest models leave their reasoning blank unless asked for a summary.
    const adaptive = { type: "adaptive", display: summarises ? "summarized" : undefined };
    if (effort === undefined) return THINKS_UNASKED.test(name) && summarises ? { thinking: adaptive } : {};
    if (effort === "none") return { thinking: { type: "disabled" } };
    if (TAKES_BUDGET.test(name)) return { thinking: { type: "enabled", budgetTokens: THINKING_BUDGETS[effort] } };
    if (effort === "minimal") warn("there is no reasoning effort of minimal, so it is sent as low.");
    return { thinking: adaptive, effort: effort === "minimal" ? "low" : effort };
  }

  return {
    model: (fetch) => createAnthropic({ ...SDK_OPTIONS, fetch })(name),
    options(call, { effort, summarises, marksCache }) {
      // A judge's question, which comes with no tools, is asked once, and writing to the cache costs extra.
      const useCache = marksCache && Boolean(call.tools?.length);
      // The mark on the system prompt lets a seat's other trials share its tools and brief. The other follows the end of
      // the conversation: Anthropic moves it there itself, and the clouds need it on the last message.
      const isAutomatic = provider === "anthropic";
      const prompt = call.prompt.map((message, at) => {
        const isMarked = useCache && (message.role === "system" || (!isAutomatic && at === call.prompt.length - 1));
        return isMarked ? { ...message, providerOptions: { anthropic: CACHE } } : message;
      });
      const anthropic = { ...thinking(effort, summarises), ...(useCache && isAutomatic && CACHE) };
      return { ...call, prompt, maxOutputTokens, providerOptions: { anthropic } };
    },
    edit(request, rules) {
      // The package would leave a model that cannot stop thinking at its default effort, far above the lowest.
      if (rules.effort === "none" && !request.body.thinking) throw unsupportedEffort(rules);
      // The package asks for a beta that no request of ours uses, and that a cloud or a gateway may refuse.
      const { "anthropic-beta": asked = "", ...headers } = request.headers;
      const betas = asked.split(",").filter((beta) => beta && !beta.startsWith("structured-outputs"));
      if (betas.length > 0) headers["anthropic-beta"] = betas.join();
      return withStreamField({ ...request, headers }, rules);
    },
    assemble: assembleMessage,
    takesPicturesInResults: true,
    read: reopenTruncatedCall,
    maxOutput: maxOutputTokens + (reasoning && TAKES_BUDGET.test(name) ? THINKING_BUDGETS[reasoning] : 0),
  };
}

/** Anthropic closes the JSON of a truncated call. Reopening it stops partial arguments from being run as complete. */
function reopenTruncatedCall(result: LanguageModelV3GenerateResult): LanguageModelV3GenerateResult {
  const last = result.content.at(-1);
  if (result.finishReason.unified !== "length" || last?.type !== "tool-call" || !last.input.endsWith("}"))
    return result;
  return { ...result, content: [...result.content.slice(0, -1), { ...last, input: last.input.slice(0, -1) }] };
}
