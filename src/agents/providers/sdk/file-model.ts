import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { InputError, messageOf } from "../../../core/errors.ts";
import { objectAt, parseJson, stringAt } from "../../../core/json.ts";
import { withoutKeys } from "../../../core/keys.ts";
import type { Model } from "../../../core/model.ts";
import { importDefault } from "../../../core/modules.ts";
import { keyRedactor } from "../../outside/keys.ts";
import type { Connection, ModelChoice, ModelSettings, Notices } from "../../settings.ts";
import { classifyResponse, ProviderError } from "../errors.ts";
import { withRetries } from "../retry.ts";
import type { Watches } from "../watch.ts";
import { callOptions, toReply, warningText } from "./convert.ts";
import { forVersion, resultOf } from "./parts.ts";

/** Any AI SDK language model, as the default export of a file. It brings its own address and credentials. */
export async function openFileModel(
  { model: label, file = label, baseUrl }: ModelChoice,
  settings: ModelSettings,
  notices: Notices,
): Promise<Connection> {
  if (baseUrl || settings.reasoning || settings.extraBody)
    throw new InputError(`${label} takes no \`baseUrl\`, \`reasoning\` or \`extraBody\`. Set them in the file.`);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no file ${file}.`);
  const exported = await importDefault(file, true);
  if (!isLanguageModel(exported))
    throw new InputError(`${label} must export an AI SDK language model, as in: export default openai("gpt-5");`);

  const fromEnvironment = keyRedactor();
  const redact = (text: string) => withoutKeys(fromEnvironment(text));
  const watches: Watches = new WeakMap();

  const model: Model = async (prompt, abortSignal) => {
    const watch = watches.get(abortSignal);
    const written: Uint8Array[] = [];
    const call: LanguageModelV3CallOptions = { ...callOptions(prompt, settings, { sendsStop: true }), abortSignal };
    watch?.sent(written);
    try {
      const result = await resultOf(exported, forVersion(exported, call), (delta) => {
        watch?.heard();
        if (delta) written.push(Buffer.from(JSON.stringify({ delta })));
      });
      for (const warning of result.warnings) notices.warn(`${label}: ${redact(warningText(warning))}`);
      return toReply(result);
    } catch (error) {
      abortSignal.throwIfAborted();
      const { kind, message, retryAfter } = providerError(error);
      if (Object(error).statusCode >= 300) watch?.turnedAway();
      throw new ProviderError(kind, redact(message).slice(0, 420), retryAfter);
    }
  };
  const advice = { key: `Check the credentials in ${label}.`, model: `Check the model's name in ${label}.` };
  return {
    model: withRetries(model, { label, advice, settings, notices, watches }),
    maxOutput: settings.maxTokens,
    file: resolve(file),
    concurrency: 8,
    close: async () => {},
  };
}

function isLanguageModel(value: unknown): value is LanguageModelV3 {
  const { specificationVersion, doStream, doGenerate } = Object(value);
  return /^v[2-4]$/.test(specificationVersion) && typeof (doStream ?? doGenerate) === "function";
}

/** By its fields, since the file's copy of the SDK has error classes of its own. */
function providerError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  const { name, statusCode, responseHeaders = {}, responseBody } = Object(error);
  if (name === "AI_LoadAPIKeyError" || name === "AI_LoadSettingError")
    return new ProviderError("key", messageOf(error));
  // A stream's error is the provider's own object.
  const body =
    error instanceof Error ? { error: { message: error.message } } : { error: objectAt(error).error ?? error };
  const text = stringAt(responseBody) || JSON.stringify(body);
  return (
    classifyResponse(statusCode ?? 200, responseHeaders, parseJson(text), text) ??
    new ProviderError("transient", messageOf(error))
  );
}
