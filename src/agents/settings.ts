import { z } from "zod";
import type { Model, Relay } from "../core/model.ts";
import { decimalNumber, option, wholeNumber } from "../core/option.ts";

/** A model, as `PROVIDER/NAME`, and where to reach it. */
export interface ModelChoice {
  model: string;
  baseUrl?: string;
  /** The server plays a script. Its results are then labelled so, and say nothing about real models. */
  isScripted?: boolean;
  /** Your own agent, with its own tools, which this model drives in the chat arena: a command, or its address. */
  app?: string;
}

export const modelSettingsSchema = z.object({
  temperature: option(decimalNumber(0, 2), {
    flag: "--temperature <t>",
    help: "sampling temperature",
    storedIn: "settings",
  }),
  reasoning: option(z.enum(["none", "minimal", "low", "medium", "high"]), {
    flag: "--reasoning <effort>",
    help: "reasoning effort",
    storedIn: "settings",
  }),
  /** Maximum tokens in one reply. */
  maxTokens: option(wholeNumber(1), { flag: "--max-tokens <n>", help: "in one reply", storedIn: "settings" }),
  /** The user's own system prompt. It goes before each seat's brief. */
  system: option(z.string(), {
    flag: "--system <text>",
    help: "your own system prompt, put before each seat's brief",
    storedIn: "settings",
  }),
  /** Seconds for one call, or for an outside agent to make its next. 300 unless given. */
  timeout: option(decimalNumber(0.001, 86_400), {
    flag: "--timeout <seconds>",
    help: "for one model call, or your agent's next move (default: 300)",
    storedIn: "pace",
    onResume: "replace",
  }),
  /** Seconds for which a server may answer nothing but 429, or that it is overloaded, before calls give up. 300 unless given. */
  maxWait: option(decimalNumber(0, 86_400), {
    flag: "--max-wait <seconds>",
    help: "to put up with nothing but 429s or overload (default: 300)",
    storedIn: "pace",
    onResume: "replace",
  }),
});

/** Sampling settings and time limits. The provider's defaults apply to any that are unset. */
export type ModelSettings = z.infer<typeof modelSettingsSchema>;

/** Callbacks for progress and warnings while an agent connects and plays. */
export interface Notices {
  waiting(until: number): void;
  status(text: string): void;
  warn(text: string): void;
  /** A line that an outside agent's program printed. */
  output(seat: string, text: string): void;
  invite(invitation: Invitation): void;
}

/** How an MCP client reaches a seat that waits for one. */
export interface Invitation {
  seat: string;
  url: string;
  token: string;
}

export interface Connection {
  model: Model;
  relay?: Relay;
  /** Safe to record: it has no credentials and no query. */
  baseUrl?: string;
  /** The configured URL had a query string, which `baseUrl` omits. */
  hasQuery?: true;
  concurrency: number;
  close(): Promise<void>;
}
