import { InputError } from "../../core/errors.ts";
import type { Body } from "../../core/json.ts";
import type { Relay } from "../../core/model.ts";
import type { Credentials, HeaderRecord } from "./credentials.ts";

export type SdkApi = "responses" | "messages" | "generate-content" | "converse";

/** A request in its API's own form, before or after a cloud has had its way with it. */
export interface ApiRequest {
  path: string;
  headers: HeaderRecord;
  body: Body;
}

/** Where one model is served, by which API, and to whom. */
export interface Endpoint {
  api: SdkApi | "chat-completions";
  url: URL;
  /** A query that goes with every request and, unlike that of `url`, comes again from the environment on resume. */
  query?: Record<string, string>;
  credentials: Credentials;
  headers?: HeaderRecord;
  /** The APIs by which a program's own requests can be passed on. */
  relays?: Relay["apis"];
  /** Rewrites a request as this cloud takes it. */
  route?(request: ApiRequest): ApiRequest;
}

export interface Provider {
  /** The variables that may hold a key, in order. */
  keys: readonly string[];
  /** Whether it cannot do without one. */
  needsKey?: boolean;
  /** The variable that holds further headers. */
  headersIn: string;
  /** Throws an `InputError` that says what to set, if something is missing. */
  endpoint(name: string, baseUrl: string | undefined): Endpoint | Promise<Endpoint>;
}

/** The value of the first of these variables that is set. */
export const setting = (...variables: string[]): string | undefined =>
  variables.map((variable) => process.env[variable]?.trim()).find(Boolean);

/** Parses a base URL. `complete` is given its path, with no slash at the end, and gives the API's whole path. */
export function baseUrlOf(text: string, complete = (path: string) => path): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError("A base URL starts with http:// or https://, as in http://localhost:8000/v1.");
  if (url.username || url.password)
    throw new InputError("A base URL is recorded, so it cannot hold credentials. Put the key in its variable.");
  url.pathname = complete(url.pathname.replace(/(?:\/chat\/completions)?\/*$/, ""));
  return url;
}

export const isClaude = (name: string): boolean => /claude|anthropic/i.test(name);
