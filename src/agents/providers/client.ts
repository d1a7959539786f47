import { type Body, isRecord } from "../../core/json.ts";
import type { Model } from "../../core/model.ts";
import type { ModelSettings } from "../settings.ts";
import type { Endpoint } from "./endpoint.ts";
import type { HttpClient } from "./http.ts";

/** What the client of one API is given. */
export interface Server extends Pick<Endpoint, "route">, Pick<HttpClient, "post"> {
  provider: string;
  name: string;
  settings: ModelSettings;
  warn(text: string): void;
}

export interface Client {
  model: Model;
  /** The most tokens that a reply can have, if requests set a limit. */
  maxOutput?: number;
}

/** A request's body with the user's own fields. Objects are merged, and null removes a field. */
export function withExtra(body: Body, extra: Body = {}): Body {
  const merged = { ...body };
  for (const [name, value] of Object.entries(extra)) {
    const own = merged[name];
    merged[name] = isRecord(own) && isRecord(value) ? withExtra(own, value) : (value ?? undefined);
  }
  return merged;
}
