import { KEY_VARIABLES } from "../../../agents/providers/providers.ts";

const STAND_IN_KEY = "sk-local-0000";
/** Shorter values are placeholders, which may well be part of a path. */
const MIN_KEY_LENGTH = 8;

/** Unsets each variable that holds a key to a model, under whatever name. */
export function withoutModelKeys(env = process.env): NodeJS.ProcessEnv {
  const keys = KEY_VARIABLES.map((name) => env[name]?.trim() ?? "").filter((key) => key.length >= MIN_KEY_LENGTH);
  const holders = Object.keys(env).filter((name) => keys.some((key) => env[name]?.includes(key)));
  return Object.fromEntries([...KEY_VARIABLES, ...holders].map((name) => [name, undefined]));
}

/** What sends a program's model traffic to `address`. */
export function tapVariables(address: string, env = process.env): NodeJS.ProcessEnv {
  const unproxied = [env.NO_PROXY ?? env.no_proxy, "127.0.0.1"].filter(Boolean).join(",");
  return {
    ...withoutModelKeys(env),
    OPENAI_BASE_URL: `${address}/v1`,
    // LangChain, LlamaIndex and LiteLLM read these.
    OPENAI_API_BASE: `${address}/v1`,
    ANTHROPIC_API_BASE: address,
    ANTHROPIC_API_URL: address,
    ANTHROPIC_BASE_URL: address,
    OPENAI_API_KEY: STAND_IN_KEY,
    ANTHROPIC_API_KEY: STAND_IN_KEY,
    // The OpenAI Agents SDK would otherwise send each conversation to OpenAI, whatever the base URL.
    OPENAI_AGENTS_DISABLE_TRACING: "1",
    NO_PROXY: unproxied,
    no_proxy: unproxied,
  };
}
