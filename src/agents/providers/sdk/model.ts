import { messageOf } from "../../../core/errors.ts";
import type { Prompt } from "../../../core/model.ts";
import { type Client, type Server, withExtra } from "../client.ts";
import type { ApiRequest, SdkApi } from "../endpoint.ts";
import { ProviderError } from "../errors.ts";
import { type RequestRules, withLearnedRules } from "../request-rules.ts";
import { callOptions, toReply, warningText } from "./convert.ts";
import { type Dialect, SDK_BASE } from "./dialect.ts";

const DIALECTS: Record<SdkApi, (server: Server) => Promise<Dialect>> = {
  responses: async (server) => (await import("./openai.ts")).openAiDialect(server),
  messages: async (server) => (await import("./anthropic.ts")).anthropicDialect(server),
  "generate-content": async (server) => (await import("./google.ts")).googleDialect(server),
  converse: async (server) => (await import("./converse.ts")).converseDialect(server),
};

/**
 * A provider's native API. Its AI SDK package writes the request and reads the whole reply. In between, our HTTP client
 * streams that reply, at a fraction of the CPU that the package would spend on each event.
 */
export async function sdkModel(api: SdkApi, server: Server): Promise<Client> {
  const { post, route = (request) => request, settings, warn } = server;
  const dialect = await DIALECTS[api](server);

  async function ask(prompt: Prompt, rules: RequestRules, signal: AbortSignal) {
    const send: typeof fetch = async (url, init = {}) => {
      // Credentials are the HTTP client's to add.
      const sent = Object.entries(Object(init.headers)).filter(([name]) => name.startsWith("anthropic-"));
      const written: ApiRequest = {
        path: String(url).slice(SDK_BASE.length),
        headers: Object.fromEntries(sent.map(([name, value]) => [name, String(value)])),
        body: JSON.parse(String(init.body)),
      };
      const { path, headers, body } = route(dialect.edit(written, rules, prompt));
      const request = { path, headers, body: JSON.stringify(withExtra(body, settings.extraBody)), signal };
      return new Response(await post(request, dialect.assemble));
    };
    const picturesInResults = rules.picturesInResults && dialect.takesPicturesInResults;
    const options = dialect.options(callOptions(prompt, settings, { ...rules, picturesInResults }), rules);
    const result = await Promise.resolve(dialect.model(send).doGenerate(options)).catch((error: unknown) => {
      throw error instanceof ProviderError
        ? error
        : new ProviderError("transient", `the reply could not be read: ${messageOf(error).slice(0, 200)}`);
    });
    result.warnings.map(warningText).forEach(warn);
    return toReply(dialect.read?.(result) ?? result);
  }

  return { model: withLearnedRules(ask, server), maxOutput: dialect.maxOutput ?? settings.maxTokens };
}
