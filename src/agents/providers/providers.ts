import { InputError } from "../../core/errors.ts";
import { azure } from "./clouds/azure.ts";
import { bedrock } from "./clouds/bedrock.ts";
import { vertex } from "./clouds/vertex.ts";
import { type Credentials, fixedHeaders, type HeaderRecord, keyIn } from "./credentials.ts";
import { baseUrlOf, type Endpoint, type Provider, setting } from "./endpoint.ts";

const COMPATIBLE_APIS = { "chat-completions": "yes", responses: "perhaps", messages: "perhaps" } as const;

/** The provider's key, as a bearer token unless it has a header of its own. */
function keyCredentials({ keys }: Provider, header?: string): Credentials {
  const found = keyIn(keys);
  if (!found) return fixedHeaders({}, `Set ${keys[0]}.`);
  const headers = header ? { [header]: found.key } : { authorization: `Bearer ${found.key}` };
  return fixedHeaders(headers, `Check ${found.variable}.`);
}

/** Headers from variables, for those that are set. */
const headersFrom = (variables: HeaderRecord): HeaderRecord =>
  Object.fromEntries(
    Object.entries(variables).flatMap(([name, variable]) => {
      const value = setting(variable);
      return value ? [[name, value]] : [];
    }),
  );

const chatEndpoint = (provider: Provider, url: URL): Endpoint => ({
  api: "chat-completions",
  url,
  credentials: keyCredentials(provider),
  relays: COMPATIBLE_APIS,
});

const openai: Provider = {
  keys: ["OPENAI_API_KEY"],
  needsKey: true,
  headersIn: "OPENAI_CUSTOM_HEADERS",
  endpoint: (_, baseUrl = setting("OPENAI_BASE_URL") ?? "https://api.openai.com/v1") => ({
    api: "responses",
    url: baseUrlOf(baseUrl),
    credentials: keyCredentials(openai),
    headers: headersFrom({ "openai-organization": "OPENAI_ORG_ID", "openai-project": "OPENAI_PROJECT_ID" }),
    relays: { "chat-completions": "yes", responses: "yes" },
  }),
};

const anthropic: Provider = {
  keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
  needsKey: true,
  headersIn: "ANTHROPIC_CUSTOM_HEADERS",
  endpoint(_, baseUrl = setting("ANTHROPIC_BASE_URL") ?? "https://api.anthropic.com") {
    const key = keyIn(["ANTHROPIC_API_KEY"]);
    const token = keyIn(["ANTHROPIC_AUTH_TOKEN"]);
    const headers = { ...(key && { "x-api-key": key.key }), ...(token && { authorization: `Bearer ${token.key}` }) };
    const variables = [key, token].flatMap((found) => found?.variable ?? []);
    return {
      api: "messages",
      url: baseUrlOf(baseUrl, (path) => (path.endsWith("/v1") ? path : `${path}/v1`)),
      credentials: fixedHeaders(headers, `Check ${variables.join(" and ")}.`),
      relays: { messages: "yes" },
    };
  },
};

const google: Provider = {
  keys: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
  needsKey: true,
  headersIn: "GOOGLE_CUSTOM_HEADERS",
  endpoint: (_, baseUrl = setting("GOOGLE_GEMINI_BASE_URL") ?? "https://generativelanguage.googleapis.com") => ({
    api: "generate-content",
    url: baseUrlOf(baseUrl, (path) => (/\/v1\w*$/.test(path) ? path : `${path}/v1beta`)),
    credentials: keyCredentials(google, "x-goog-api-key"),
  }),
};

const openrouter: Provider = {
  keys: ["OPENROUTER_API_KEY"],
  needsKey: true,
  headersIn: "OPENROUTER_CUSTOM_HEADERS",
  endpoint: (_, baseUrl = setting("OPENROUTER_BASE_URL") ?? "https://openrouter.ai/api/v1") =>
    chatEndpoint(openrouter, baseUrlOf(baseUrl)),
};

const ollama: Provider = {
  keys: ["OLLAMA_API_KEY"],
  headersIn: "OLLAMA_CUSTOM_HEADERS",
  endpoint: (_, baseUrl = ollamaHost(setting("OLLAMA_HOST") ?? "127.0.0.1")) =>
    chatEndpoint(
      ollama,
      baseUrlOf(baseUrl, (path) => path || "/v1"),
    ),
};

function ollamaHost(given: string): string {
  const host = given.replace(/^(?=:\d+$)/, "127.0.0.1");
  return host.includes("://") ? host : `http://${/:\d+$/.test(host) ? host : `${host}:11434`}`;
}

const compatible: Provider = {
  // Not OPENAI_API_KEY: a key for one company should not be sent to whatever server is named.
  keys: ["OPENAI_COMPATIBLE_API_KEY"],
  headersIn: "OPENAI_COMPATIBLE_CUSTOM_HEADERS",
  endpoint(name, baseUrl) {
    if (!baseUrl) throw new InputError(`compatible/${name} needs \`baseUrl\`, such as http://localhost:8000/v1.`);
    return chatEndpoint(compatible, baseUrlOf(baseUrl));
  },
};

export const PROVIDERS: ReadonlyMap<string, Provider> = new Map(
  Object.entries({ openai, anthropic, google, azure, bedrock, vertex, openrouter, ollama, compatible }),
);

/** The variables that may hold a key to a model. */
export const KEY_VARIABLES = [...PROVIDERS.values()].flatMap(({ keys, headersIn }) => [...keys, headersIn]);

/** How to give a provider the key that it lacks, if it needs one. */
export const missingKey = ({ keys, needsKey }: Provider): string | undefined =>
  needsKey && !keyIn(keys) ? `Set ${keys.join(" or ")}.` : undefined;
