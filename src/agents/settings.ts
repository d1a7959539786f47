import type { Model } from "../core/model.ts";

/** A model, as `PROVIDER/NAME`, and where to reach it. */
export interface ModelChoice {
  model: string;
  baseUrl?: string;
  /** The server plays a script. Its results are then labelled so, and say nothing about real models. */
  isScripted?: boolean;
}

export const EFFORTS = ["none", "minimal", "low", "medium", "high"] as const;

/** How models are asked. What is left out is left to the provider. */
export interface ModelSettings {
  temperature?: number;
  reasoning?: (typeof EFFORTS)[number];
  /** Tokens in one reply. */
  maxTokens?: number;
  /** The user's own system prompt. It goes before each seat's brief. */
  system?: string;
  /** Seconds for one call, or for an outside agent to make its next. 300 unless given. */
  timeout?: number;
  /** Seconds for which a server may answer nothing but 429, or that it is overloaded, before calls give up. 300 unless given. */
  maxWait?: number;
}

/** What a model's connection tells the user as it goes. */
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
  /** Safe to record: it has no credentials and no query. */
  baseUrl?: string;
  /** The URL that was given had one. */
  hasQuery?: true;
  concurrency: number;
  close(): Promise<void>;
}
