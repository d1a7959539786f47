import { z } from "zod";
import { keysIn } from "../core/keys.ts";
import type { Model, Relay } from "../core/model.ts";
import { MODULE_EXTENSION } from "../core/modules.ts";
import { decimalNumber, option, wholeNumber } from "../core/option.ts";

/** A model, as `PROVIDER/NAME` or a file that exports an AI SDK model, and where to reach it. */
export interface ModelChoice {
  model: string;
  /** Where that file is, if `model` does not lead there from the working directory. */
  file?: string;
  baseUrl?: string;
  /** The server plays a script. Its results are then labelled so, and say nothing about real models. */
  isScripted?: boolean;
  /** Your own agent, with its own tools, which this model drives in the chat arena: a command, or its address. */
  app?: string;
}

/** `openai/x.js` is a provider's model, so a file in a folder begins with a dot or a slash. */
export const isModelFile = (model: string): boolean =>
  MODULE_EXTENSION.test(model) && /^(?:[./\\]|[a-z]:[\\/]|[^/]*$)/i.test(model);

const effortSchema = z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]);
export type Effort = z.infer<typeof effortSchema>;

const RESERVED_FIELDS = /^(?:model|messages|input|contents|tools|stream)$/;
const CREDENTIAL_FIELD = /"(?:[\w-]*(?:api[_-]?key|secret|password|authorization|credentials)\w*|api_base|base_url)":/i;
const extraBodySchema = z
  .record(z.string(), z.json(), 'Give a JSON object, as in {"service_tier":"flex"}.')
  .refine(
    (fields) => !Object.keys(fields).some((name) => RESERVED_FIELDS.test(name)),
    "It cannot set the model, the conversation, the tools or streaming.",
  )
  .refine(
    (fields) => !CREDENTIAL_FIELD.test(JSON.stringify(fields)) && keysIn(JSON.stringify(fields)).length === 0,
    "It is recorded, so it cannot hold a key or the address for one. Send those in headers, from the environment.",
  );

export const modelSettingsSchema = z.object({
  temperature: option(decimalNumber(0, 2), {
    flag: "--temperature <t>",
    help: "sampling temperature",
    storedIn: "settings",
  }),
  reasoning: option(effortSchema, {
    flag: "--reasoning <effort>",
    help: "reasoning effort",
    storedIn: "settings",
  }),
  /** Maximum tokens in one reply. */
  maxTokens: option(wholeNumber(1), {
    flag: "--max-tokens <n>",
    help: "the most tokens in one reply",
    storedIn: "settings",
  }),
  /** The user's own system prompt. It goes before each seat's brief. */
  system: option(z.string(), {
    flag: "--system <text>",
    help: "your own system prompt, put before each seat's brief",
    storedIn: "settings",
  }),
  /** Further fields for the body of each request. Objects are merged into ours, and null removes a field. */
  extraBody: option(extraBodySchema, {
    flag: "--extra-body <json>",
    help: "further fields for each request to the model",
    storedIn: "settings",
  }),
  /** Seconds for which a model's server may be silent, or for an outside agent to make its next call. 300 unless given. */
  timeout: option(decimalNumber(0.001, 86_400), {
    flag: "--timeout <seconds>",
    help: "how long a model or your agent may stay silent (default: 300)",
    storedIn: "pace",
    onResume: "replace",
  }),
  /** Seconds for which a server may be down, overloaded or rate limited before calls give up. 300 unless given. */
  maxWait: option(decimalNumber(0, 86_400), {
    flag: "--max-wait <seconds>",
    help: "how long to wait out an outage, overload or rate limit (default: 300)",
    storedIn: "pace",
    onResume: "replace",
  }),
});

/** Sampling settings and time limits. The provider's defaults apply to any that are unset. */
export type ModelSettings = z.infer<typeof modelSettingsSchema>;

/** Callbacks for progress and warnings while an agent connects and plays. */
export interface Notices {
  waiting(until: number, cause?: "outage"): void;
  status(text: string): void;
  warn(text: string): void;
  /** A line that an outside agent's program printed. */
  output(seat: string, text: string): void;
  invite(invitation: Invitation): void;
}

const ignore = () => {};
export const SILENT: Notices = { waiting: ignore, status: ignore, warn: ignore, output: ignore, invite: ignore };

/** How an MCP client reaches a seat that waits for one. */
export interface Invitation {
  seat: string;
  url: string;
  token: string;
}

export interface Connection {
  model: Model;
  /** The most tokens that a reply can have, if requests set a limit. */
  maxOutput?: number;
  relay?: Relay;
  /** Safe to record: it has no credentials and no query. */
  baseUrl?: string;
  /** The configured URL had a query string, which `baseUrl` omits. */
  hasQuery?: true;
  /** The whole path of the file that the model came from. */
  file?: string;
  concurrency: number;
  close(): Promise<void>;
}
