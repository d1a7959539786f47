import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import type { ChatHistoryItem, LlamaContextSequence, Token } from "node-llama-cpp";
import pLimit from "p-limit";
import { InputError, messageOf, SeatStopped } from "../../core/errors.ts";
import type { Reply } from "../../core/events.ts";
import type { Message, Model, Prompt } from "../../core/model.ts";
import type { Connection, ModelSettings, Notices } from "../settings.ts";
import { detokenize } from "./detokenize.ts";
import { describeTools, grammarFor, WAIT } from "./grammar.ts";
import { resolveWeights } from "./weights.ts";

const MAX_CONTEXT_TOKENS = 16_384;
/** Conversations whose evaluated prompts are kept, so that a seat's next call pays only for what is new. */
const CACHED_SEATS = 3;
const DEFAULTS = { temperature: 0.7, maxTokens: 1024 };
const MIN_REPLY_TOKENS = 64;

/** A model that runs in this process, on the CPU, through llama.cpp. */
export async function openLocal(
  name: string,
  settings: ModelSettings,
  notices: Notices,
  signal: AbortSignal,
): Promise<Connection> {
  const runtime = await import("node-llama-cpp").catch((error: unknown) => {
    throw new InputError(
      `Local models need a runtime that is not installed (${messageOf(error)}). Run: npm install node-llama-cpp`,
    );
  });
  if (settings.reasoning && settings.reasoning !== "none")
    notices.warn(`local/${name}: --reasoning is not used, since every reply is held to a tool call.`);
  const path = await resolveWeights(name, notices, signal);
  notices.status(`Loading ${basename(path)}`);
  const digest = createHash("sha256");
  await pipeline(createReadStream(path), digest, { signal });
  const served = `${name.endsWith(".gguf") ? basename(path) : name}@sha256:${digest.digest("hex").slice(0, 12)}`;

  const llama = await runtime
    .getLlama({
      gpu: false,
      build: "never",
      logLevel: runtime.LlamaLogLevel.disabled,
      maxThreads: availableParallelism(),
    })
    .catch((error: unknown) => {
      throw new InputError(
        `llama.cpp has no ready build that runs on this machine (${messageOf(error)}). Serve the model with Ollama instead.`,
      );
    });
  const weights = await llama.loadModel({ modelPath: path }).catch(async (error: unknown) => {
    await llama.dispose();
    throw new InputError(`${path} is not a model that llama.cpp can load: ${messageOf(error)}`);
  });
  const contextSize = Math.min(MAX_CONTEXT_TOKENS, weights.trainContextSize);
  // A context for each seat: llama.cpp would otherwise attend over every seat's cells.
  const sequences: LlamaContextSequence[] = [];
  const wrapper = runtime.resolveChatWrapper(weights, {
    warningLogs: false,
    customWrapperSettings: { qwen: { thoughts: "discourage" } },
  });
  const { temperature = DEFAULTS.temperature, maxTokens = DEFAULTS.maxTokens } = settings;

  /** The cached sequence with the longest useful common prefix, or else a new or least recently used one. */
  async function sequenceFor(tokens: Token[]): Promise<LlamaContextSequence> {
    const shared = sequences.map((sequence) => sequence.compareContextTokens(tokens).firstDifferentIndex);
    const best = Math.max(0, ...shared);
    const isNew = best < MIN_REPLY_TOKENS;
    const [reused] =
      isNew && sequences.length < CACHED_SEATS ? [] : sequences.splice(isNew ? 0 : shared.indexOf(best), 1);
    const sequence =
      reused ??
      (
        await weights.createContext({
          contextSize,
          flashAttention: true,
          threads: Math.max(llama.cpuMathCores, Math.min(4, llama.maxThreads)),
        })
      ).getSequence();
    sequences.push(sequence);
    return sequence;
  }

  const answer: Model = async (prompt, callSignal) => {
    callSignal.throwIfAborted();
    if (prompt.messages.some((message) => message.role === "user" && message.image)) {
      throw new InputError("A local model cannot see images. Add `world.observe` tree, or `world.observe` dom.");
    }
    // Message text is tokenised without special tokens, so it cannot forge the template's markers.
    const tokens = wrapper
      .generateContextState({ chatHistory: historyOf(prompt) })
      .contextText.tokenize(weights.tokenizer);
    const room = contextSize - tokens.length - 1;
    if (room < MIN_REPLY_TOKENS)
      throw new SeatStopped(
        "context-full",
        `the prompt has ${tokens.length} tokens, and the context holds ${contextSize}`,
      );
    const sequence = await sequenceFor(tokens);
    await sequence.adaptStateToTokens(tokens.slice(0, -1), false);
    const cached = sequence.nextTokenIndex;

    const grammar =
      prompt.tools.length > 0
        ? await llama.createGrammar({ grammar: grammarFor(prompt.tools, prompt.messages.length > 1) })
        : undefined;
    const grammarEvaluationState = grammar && new runtime.LlamaGrammarEvaluationState({ model: weights, grammar });
    const generated: Token[] = [];
    const limit = Math.min(room, maxTokens);
    for await (const token of sequence.evaluate(tokens.slice(cached), {
      temperature,
      seed: prompt.seed + prompt.messages.length,
      grammarEvaluationState,
    })) {
      callSignal.throwIfAborted();
      if (generated.push(token) >= limit) break;
    }
    const usage = { input: tokens.length, output: generated.length, cached, reasoning: 0 };
    const text = detokenize(weights, generated);
    const finish = generated.length >= limit ? "length" : "stop";
    return { ...(grammar ? readCall(text) : { text, calls: [] }), finish, usage, served };
  };

  const oneAtATime = pLimit(1);
  return {
    model: (prompt, callSignal) => oneAtATime(answer, prompt, callSignal),
    concurrency: 1,
    close: () => llama.dispose(),
  };
}

function readCall(text: string): Pick<Reply, "text" | "calls"> {
  const [, name, rest = ""] = /^\{"tool":"([^"]+)","arguments":(.*)$/s.exec(text) ?? [];
  if (name === undefined) return { text: text === `{"tool":"${WAIT}"}` ? "" : text, calls: [] };
  // What was cut off goes to the gateway as it is, and comes back as a tool error.
  return { text: "", calls: [{ id: "", name, arguments: rest.endsWith("}}") ? rest.slice(0, -1) : rest }] };
}

function historyOf({ system, tools, messages }: Prompt): ChatHistoryItem[] {
  const systemItem: ChatHistoryItem = {
    type: "system",
    text: tools.length > 0 ? `${system}\n\n${describeTools(tools)}` : system,
  };
  return [systemItem, ...messages.map(toItem), { type: "model", response: [] }];
}

function toItem(message: Message): ChatHistoryItem {
  switch (message.role) {
    case "user":
      return { type: "user", text: message.text };
    case "tool":
      return { type: "user", text: message.results.map(({ name, text }) => `Result of ${name}: ${text}`).join("\n") };
    case "assistant": {
      const { text, calls } = message.reply;
      const [call] = calls;
      return {
        type: "model",
        response: [call ? `{"tool":"${call.name}","arguments":${call.arguments}}` : text || `{"tool":"${WAIT}"}`],
      };
    }
  }
}
