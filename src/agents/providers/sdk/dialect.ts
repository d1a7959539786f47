import type { LanguageModelV3, LanguageModelV3CallOptions, LanguageModelV3GenerateResult } from "@ai-sdk/provider";
import type { Prompt } from "../../../core/model.ts";
import type { Effort } from "../../settings.ts";
import type { ApiRequest } from "../endpoint.ts";
import type { RequestRules } from "../request-rules.ts";
import type { Assemble } from "../streams/events.ts";

/** What a package is told in place of the address and the key, so that it looks for neither. */
export const SDK_BASE = "http://model.invalid";
export const SDK_OPTIONS = { baseURL: SDK_BASE, apiKey: "unused" };

/** For models that take a number of thinking tokens and not an effort. */
export const THINKING_BUDGETS: Record<Effort, number> = {
  none: 0,
  minimal: 1024,
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 24_576,
  max: 24_576,
};

/** What is particular to one API and its package. */
export interface Dialect {
  model(send: typeof fetch): LanguageModelV3;
  /** Adds the provider's own settings to a call. */
  options(call: LanguageModelV3CallOptions, rules: RequestRules): LanguageModelV3CallOptions;
  /** Changes the request that the package wrote, at least to ask for a stream. */
  edit(request: ApiRequest, rules: RequestRules, prompt: Prompt): ApiRequest;
  assemble: Assemble;
  takesPicturesInResults: boolean;
  read?(result: LanguageModelV3GenerateResult): LanguageModelV3GenerateResult;
  /** The most tokens in a reply, where that is not `maxTokens`. */
  maxOutput?: number;
}

export const withStreamField = (request: ApiRequest, { streams }: RequestRules): ApiRequest =>
  streams ? { ...request, body: { ...request.body, stream: true } } : request;
