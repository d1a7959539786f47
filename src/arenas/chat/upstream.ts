import { ProviderError } from "../../agents/providers/errors.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Reply } from "../../core/events.ts";
import { type Message, type Prompt, type Relay, withUniqueCallIds } from "../../core/model.ts";
import type { Upstream } from "../../core/tap.ts";
import { type Body, objectAt } from "../model-apis/model-api.ts";
import type { WireFormat } from "./wire/format.ts";
import { readReply, type WireReply } from "./wire/read-reply.ts";

/** The program's key, its account and the framing of its body stay behind. */
const PASSED_HEADER = /^(?:anthropic-(?:version|beta)|openai-beta|user-agent)$/;

export function passedHeaders(headers: Record<string, string>): Record<string, string> {
  const passed = Object.entries(headers).filter(([name]) => PASSED_HEADER.test(name));
  return { ...Object.fromEntries(passed), "content-type": "application/json" };
}

/** A server that might have had an API turns out not to. */
class MissingApi extends Error {}

type Ask = (
  format: WireFormat,
  request: Body,
  headers: Record<string, string>,
  signal: AbortSignal,
) => Promise<WireReply>;

/** Asks the model: with the program's own request where the server has that API, and otherwise in translation. */
export function upstreamClient({ model, relay }: Upstream, seed: number): Ask {
  // A program sends back only a reply's text and calls, but the provider also needs its reasoning.
  const translated = new Map<string, Reply>();
  const ids = new Set<string>();

  async function relayed(relay: Relay, ...[format, request, headers, signal]: Parameters<Ask>): Promise<WireReply> {
    const body = JSON.stringify({ ...request, model: relay.name, ...usageOption(format, request) });
    const replies: WireReply[] = [];
    async function send(signal: AbortSignal): Promise<Reply> {
      try {
        const read = readReply(format, await relay.post(format.path, passedHeaders(headers), body, signal));
        relay.apis[format.name] = "yes";
        replies.push(read);
        return read.reply;
      } catch (error) {
        const isRefusal = error instanceof ProviderError && ["model", "request", "transient"].includes(error.kind);
        throw isRefusal && relay.apis[format.name] !== "yes" ? new MissingApi() : error;
      }
    }
    await model({ system: "", tools: [], messages: [], seed, relayed: send, ...boundsOf(request, body) }, signal);
    const [read] = replies;
    if (!read) throw new Error("the model's server could not read a tool call that the model had written");
    // Usage that the program did not ask for comes in a chunk with no choices, which it may not expect.
    return "stream_options" in usageOption(format, request) ? withoutUsageChunk(read) : read;
  }

  async function inTranslation(format: WireFormat, request: Body, signal: AbortSignal): Promise<WireReply> {
    const prompt = translatedPrompt(format, request);
    const restored = (message: Message): Message => {
      const reply = message.role === "assistant" && translated.get(JSON.stringify(message.reply.calls.map(idOf)));
      return reply ? { role: "assistant", reply } : message;
    };
    const given = await model({ ...prompt, messages: prompt.messages.map(restored), seed }, signal);
    const reply = withUniqueCallIds(given, ids);
    if (reply.calls.length > 0) translated.set(JSON.stringify(reply.calls.map(idOf)), reply);
    const body = objectAt(await format.translation.write(reply, { ...request, stream: false }).json());
    return { body, reply: { ...reply, native: undefined } };
  }

  return async (format, request, headers, signal) => {
    if (!relay?.apis[format.name]) return inTranslation(format, request, signal);
    try {
      return await relayed(relay, format, request, headers, signal);
    } catch (error) {
      if (!(error instanceof MissingApi)) throw error;
      const reply = await inTranslation(format, request, signal);
      if (relay.apis[format.name] === "perhaps") relay.apis[format.name] = undefined;
      return reply;
    }
  };
}

/** What the budget needs to know of a program's own request. A picture costs far less than its base64 would as text. */
function boundsOf(request: Body, body: string): Pick<Prompt, "relayedSize" | "relayedLimit"> {
  const limit = request.max_tokens ?? request.max_completion_tokens ?? request.max_output_tokens;
  return {
    relayedSize: body.replace(/[\w+/]+/g, (word) => word.slice(0, 6000)).length,
    relayedLimit: typeof limit === "number" ? limit : undefined,
  };
}

const idOf = ({ id }: { id: string }): string => id;

/** A stream of Chat Completions has no token counts unless they are asked for. */
function usageOption({ name }: WireFormat, { stream, stream_options }: Body): Body {
  const options = objectAt(stream_options);
  const isMissing = name === "chat-completions" && stream && !options.include_usage;
  return isMissing ? { stream_options: { ...options, include_usage: true } } : {};
}

function withoutUsageChunk(read: WireReply): WireReply {
  if (!read.original?.isStream) return read;
  const events = read.original.text.split(/(?<=\n\r?\n)/);
  const at = events.findLastIndex((event) => /(?<!\\)"choices":\s*\[\]/.test(event));
  const text = events.filter((_, index) => index !== at).join("");
  return { ...read, original: { text, isStream: true } };
}

/** What a translation would drop, so that the agent would no longer be the one that its makers wrote. */
function untranslatable(format: WireFormat, request: Body): string | undefined {
  if (request.previous_response_id || request.conversation) return "a conversation that is stored on the server";
  if (format.hostedTools(request).length > 0) return "tools that the provider runs";
  const shape = request.response_format ?? objectAt(request.text).format ?? objectAt(request.output_config).format;
  if (/^json/.test(String(objectAt(shape ?? request.output_format).type))) return "structured output";
  const choice = objectAt(request.tool_choice).type ?? request.tool_choice ?? "auto";
  if (choice !== "auto") return "a forced choice of tool";
  const history = JSON.stringify(format.history(request));
  if (history.includes('"type":"item_reference"'))
    return "references to replies that are stored on the server (set store: false)";
  const hasMedia = /"type":"(?:image|image_url|input_image|input_file|file|document|input_audio)"/.test(history);
  return hasMedia ? "pictures or files" : undefined;
}

function translatedPrompt(format: WireFormat, request: Body) {
  const refusal = (what: string) =>
    new InputError(
      `The agent calls ${format.path}, which the server of \`agent.model\` does not have, and its request cannot be translated: it has ${what}. Give a model of the provider that the agent is written for.`,
    );
  const what = untranslatable(format, request);
  if (what) throw refusal(what);
  try {
    return format.translation.read(request);
  } catch (error) {
    throw refusal(`a part that is not known here (${messageOf(error).replace(/\s+/g, " ").slice(0, 200)})`);
  }
}
