import { InputError } from "../../core/errors.ts";
import { withoutKeys } from "../../core/keys.ts";
import type { Model, Relay } from "../../core/model.ts";
import type { Connection, ModelSettings, Notices } from "../settings.ts";
import { chatCompletions } from "./chat-completions.ts";
import { customHeaders } from "./credentials.ts";
import type { Provider } from "./endpoint.ts";
import { openHttp } from "./http.ts";
import { missingKey } from "./providers.ts";
import { withRetries } from "./retry.ts";
import type { Watches } from "./watch.ts";

interface RemoteModel {
  providerName: string;
  provider: Provider;
  name: string;
  baseUrl: string | undefined;
}

export async function openRemote(
  { providerName, provider, name, baseUrl: givenUrl }: RemoteModel,
  settings: ModelSettings,
  notices: Notices,
): Promise<Connection> {
  const label = `${providerName}/${name}`;
  const missing = missingKey(provider);
  if (missing) throw new InputError(`${label} needs a key. ${missing}`);
  const headers = customHeaders(provider.headersIn);
  const endpoint = await provider.endpoint(name, givenUrl);
  const { api, credentials, relays } = endpoint;
  const baseUrl = endpoint.url.origin + endpoint.url.pathname.replace(/\/$/, "");

  const url = new URL(endpoint.url);
  for (const [key, value] of Object.entries(endpoint.query ?? {})) url.searchParams.set(key, value);
  const watches: Watches = new WeakMap();
  const http = openHttp({ url, credentials, headers: { ...endpoint.headers, ...headers }, watches });
  const warn = (text: string) => notices.warn(`${label}: ${text}`);
  const server = { provider: providerName, name, post: http.post, route: endpoint.route, settings, warn };
  const client =
    api === "chat-completions" ? chatCompletions(server) : await (await import("./sdk/model.ts")).sdkModel(api, server);

  const model: Model = (prompt, signal) => prompt.relayed?.(signal) ?? client.model(prompt, signal);
  const relay: Relay = {
    name,
    apis: { ...relays },
    post: (path, headers, body, signal) => http.relay({ path, headers, body, signal }),
  };
  const advice = {
    key: credentials.advice,
    model:
      providerName === "ollama"
        ? `Get it with: ollama pull ${name}`
        : `Check the model's name, and that ${withoutKeys(baseUrl)} is the API's base URL.`,
  };
  return {
    model: withRetries(model, { label, advice, settings, notices, watches }),
    maxOutput: client.maxOutput,
    relay,
    baseUrl,
    hasQuery: endpoint.url.search !== "" || undefined,
    concurrency: 8,
    close: http.close,
  };
}
