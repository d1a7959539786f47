import { InputError } from "../../core/errors.ts";
import type { Model, Relay } from "../../core/model.ts";
import type { Connection, ModelSettings, Notices } from "../settings.ts";
import { chatCompletions } from "./chat-completions.ts";
import { openHttp } from "./http.ts";
import { withRetries } from "./retry.ts";

interface Provider {
  /** The variables that may hold the key, in order. */
  keys: readonly string[];
  needsKey: boolean;
  apis: Relay["apis"];
  baseUrl(): string | undefined;
}

const { env } = process;

const COMPATIBLE_APIS = { "chat-completions": "yes", responses: "perhaps", messages: "perhaps" } as const;

const PROVIDERS = {
  openai: {
    keys: ["OPENAI_API_KEY"],
    apis: { "chat-completions": "yes", responses: "yes" },
    needsKey: true,
    baseUrl: () => env.OPENAI_BASE_URL || "https://api.openai.com/v1",
  },
  anthropic: {
    keys: ["ANTHROPIC_API_KEY"],
    apis: { messages: "yes" },
    needsKey: true,
    baseUrl: () => withVersion(env.ANTHROPIC_BASE_URL || "https://api.anthropic.com"),
  },
  google: {
    keys: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
    apis: {},
    needsKey: true,
    baseUrl: () => "https://generativelanguage.googleapis.com/v1beta",
  },
  ollama: {
    keys: ["OLLAMA_API_KEY"],
    apis: COMPATIBLE_APIS,
    needsKey: false,
    baseUrl: () => ollamaHost(env.OLLAMA_HOST || "127.0.0.1"),
  },
  // Not OPENAI_API_KEY: a key for one company should not be sent to whatever server is named.
  compatible: { keys: ["OPENAI_COMPATIBLE_API_KEY"], apis: COMPATIBLE_APIS, needsKey: false, baseUrl: () => undefined },
} satisfies Record<string, Provider>;

type ProviderName = keyof typeof PROVIDERS;

export const isProvider = (name: string): name is ProviderName => Object.hasOwn(PROVIDERS, name);

export const PROVIDER_NAMES = Object.keys(PROVIDERS).filter(isProvider);

/** The variables that may hold a key to a model. */
export const KEY_VARIABLES = Object.values(PROVIDERS).flatMap(({ keys }) => keys);

/** A provider's key and the variable that holds it, or how to give one that is `missing`. */
export function keyFor(provider: ProviderName): { variable?: string; key?: string; missing?: string } {
  const { keys, needsKey }: Provider = PROVIDERS[provider];
  const variable = keys.find((candidate) => env[candidate]?.trim());
  const key = variable && env[variable]?.trim();
  if (key && /[^\x21-\x7e]/.test(key))
    throw new InputError(`${variable} holds a space or another character that no key has.`);
  return needsKey && !key ? { missing: `Set ${keys.join(" or ")}.` } : { variable, key };
}

export async function openRemote(
  provider: ProviderName,
  name: string,
  givenUrl: string | undefined,
  settings: ModelSettings,
  notices: Notices,
): Promise<Connection> {
  const { keys, apis, baseUrl: defaultUrl }: Provider = PROVIDERS[provider];
  const label = `${provider}/${name}`;
  const { variable, key, missing } = keyFor(provider);
  if (missing) throw new InputError(`${label} needs a key. ${missing}`);

  const rawUrl = givenUrl ?? defaultUrl();
  if (!rawUrl) throw new InputError(`${label} needs \`baseUrl\`, such as http://localhost:8000/v1.`);
  const url = parseUrl(provider === "ollama" || provider === "anthropic" ? withVersion(rawUrl) : rawUrl, keys[0] ?? "");
  const baseUrl = url.origin + url.pathname.replace(/(?:\/chat\/completions)?\/*$/, "");

  const http = openHttp(url, [key ?? "", ...url.searchParams.values()]);
  const server = { baseUrl, name, key, post: http.post };
  const warn = (text: string) => notices.warn(`${label}: ${text}`);
  const client =
    provider === "compatible" || provider === "ollama"
      ? chatCompletions(server, settings, warn)
      : await (await import("./sdk.ts")).sdkModel(provider, server, settings, warn);

  const model: Model = (prompt, signal) => prompt.relayed?.(signal) ?? client(prompt, signal);
  const credentials: Record<string, string> = {};
  if (key && provider === "anthropic") credentials["x-api-key"] = key;
  else if (key) credentials.authorization = `Bearer ${key}`;
  const relay: Relay = {
    name,
    apis: { ...apis },
    post: (path, headers, body, signal) => http.relay(baseUrl + path, { ...headers, ...credentials }, body, signal),
  };

  const advice = {
    key: key ? `Check ${variable}.` : `Set ${keys[0]}.`,
    model:
      provider === "ollama"
        ? `Get it with: ollama pull ${name}`
        : `Check the model's name, and that ${baseUrl} is the API's base URL.`,
  };
  return {
    model: withRetries(model, { label, advice, settings, notices }),
    relay,
    baseUrl,
    hasQuery: url.search !== "" || undefined,
    concurrency: 8,
    close: http.close,
  };
}

function parseUrl(rawUrl: string, keyVariable: string): URL {
  const url = URL.canParse(rawUrl) ? new URL(rawUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError("A base URL starts with http:// or https://, as in http://localhost:8000/v1.");
  if (url.username || url.password)
    throw new InputError(`A base URL is recorded, so it cannot hold credentials. Put the key in ${keyVariable}.`);
  return url;
}

/** These two providers' own clients take a bare host, and add the version themselves. */
const withVersion = (url: string): string => url.replace(/^(https?:\/\/[^/?]+)\/?$/, "$1/v1");

function ollamaHost(rawUrl: string): string {
  const host = rawUrl.trim().replace(/^(?=:\d+$)/, "127.0.0.1");
  return host.includes("://") ? host : `http://${/:\d+$/.test(host) ? host : `${host}:11434`}`;
}
