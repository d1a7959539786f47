import type { Price } from "../evidence/format.ts";

const PRICES_DATE = "2026-12-25";

/**
 * US dollars for a million tokens: input, output, cached input, and input written to the cache. Read on `PRICES_DATE`
 * from Pydantic's genai-prices 0.4.0. Models whose price depends on a prompt's length, or was about to change, are left out.
 */
const LISTED: Readonly<Record<string, readonly [number, number, number, number?]>> = {
  "anthropic/claude-haiku-4-5": [1, 5, 0.1, 1.25],
  "anthropic/claude-opus-4-5": [5, 25, 0.5, 6.25],
  "anthropic/claude-opus-4-6": [5, 25, 0.5, 6.25],
  "anthropic/claude-opus-4-7": [5, 25, 0.5, 6.25],
  "anthropic/claude-opus-4-8": [5, 25, 0.5, 6.25],
  "anthropic/claude-opus-5": [5, 25, 0.5, 6.25],
  "anthropic/claude-opus-5-5": [4, 20, 0.2, 5],
  "anthropic/claude-sonnet-4-6": [3, 15, 0.3, 3.75],
  "anthropic/claude-sonnet-5": [2, 10, 0.2, 2.5],
  "anthropic/claude-sonnet-5-5": [2, 10, 0.1, 2.5],
  "google/gemini-2.5-flash": [0.3, 2.5, 0.03],
  "google/gemini-2.5-flash-lite": [0.1, 0.4, 0.01],
  "google/gemini-3.1-flash-lite": [0.25, 1.5, 0.025],
  "google/gemini-3.5-flash": [1.5, 9, 0.15],
  "google/gemini-3.5-flash-lite": [0.3, 2.5, 0.03],
  "openai/gpt-4.1": [2, 8, 0.5],
  "openai/gpt-4.1-mini": [0.4, 1.6, 0.1],
  "openai/gpt-4o": [2.5, 10, 1.25],
  "openai/gpt-4o-mini": [0.15, 0.6, 0.075],
  "openai/gpt-5": [1.25, 10, 0.125],
  "openai/gpt-5-mini": [0.25, 2, 0.025],
  "openai/gpt-5-nano": [0.05, 0.4, 0.005],
  "openai/gpt-5.1": [1.25, 10, 0.125],
  "openai/gpt-5.2": [1.75, 14, 0.175],
  "openai/gpt-5.4-mini": [0.75, 4.5, 0.075],
  "openai/gpt-5.4-nano": [0.2, 1.25, 0.02],
};

/** By a model's exact name. A model that runs in this process is billed by no one. */
export function bundledPrice(model: string): Price | undefined {
  if (model.startsWith("local/")) return { input: 0, output: 0 };
  const listed = Object.hasOwn(LISTED, model) ? LISTED[model] : undefined;
  return listed && { input: listed[0], output: listed[1], cached: listed[2], written: listed[3], asOf: PRICES_DATE };
}
