import { hash } from "node:crypto";
import { z } from "zod";
import { SeatStopped } from "../../core/errors.ts";
import type { Reply } from "../../core/events.ts";
import { type Message, type Model, type Prompt, withUniqueCallIds } from "../../core/model.ts";
import { chatCompletions } from "../model-apis/chat-completions-api.ts";
import { generateContent } from "../model-apis/generate-content-api.ts";
import { anthropicMessages } from "../model-apis/messages-api.ts";
import type { ModelApi } from "../model-apis/model-api.ts";
import { responses } from "../model-apis/responses-api.ts";
import type { Serve } from "../proxy.ts";
import { PROXY } from "./sandbox/mounts.ts";

/** Where a program finds its model, and what to call it. The real name and key stay outside. */
export const MODEL = { origin: PROXY.url, url: `${PROXY.url}/v1`, name: "default", key: "none-needed" };

const APIS: readonly (readonly [path: RegExp, api: ModelApi])[] = [
  [/^\/v1\/chat\/completions$/, chatCompletions],
  [/^\/v1\/responses$/, responses],
  [/^\/v1\/messages$/, anthropicMessages],
  [/^\/v1(?:beta)?\/models\/[^/]+:generateContent$/, generateContent(false)],
  [/^\/v1(?:beta)?\/models\/[^/]+:streamGenerateContent$/, generateContent(true)],
];

interface ModelProxyOptions {
  model: Model | undefined;
  seed: number;
  maxCalls: number;
  signal: AbortSignal;
  /** Receives the text that the model had not been sent before. */
  onPrompt(text: string): void;
  onReply(reply: Reply): void;
  /** Receives a call that could not be passed on. */
  onUnserved(request: Request, status: number, why: string): void;
  /** Ends the program: with a `SeatStopped` for its own doing, or anything else for a failure of ours. */
  stop(reason: unknown): void;
}

/** Has the fields that each format's clients look for. */
function errorResponse(status: number, message: string): Response {
  const error = { message, type: "invalid_request_error", code: null, status: "INVALID_ARGUMENT" };
  return Response.json({ type: "error", error }, { status });
}

/** Answers one program's model calls with any of our models, so that every provider serves every program. */
export function modelProxy(options: ModelProxyOptions): { serve: Serve; isWaiting(): boolean } {
  const { model, seed, maxCalls, signal, stop } = options;
  const sent = new Set<string>();
  const ids = new Set<string>();
  // A program sends back only a reply's text and calls, but the provider also needs its reasoning.
  const replies = new Map<string, { reply: Reply; after: string }>();
  let calls = 0;
  let waiting = 0;

  /** Also gives a digest of the whole prompt, by which a later one is known to begin as this one did. */
  function restored({ system, tools, messages: given }: Omit<Prompt, "seed">) {
    let digest = hash("sha256", JSON.stringify([system, tools]));
    const messages = given.map((message, at): Message => {
      const known = message.role === "assistant" ? replies.get(keyOf(message.reply, at)) : undefined;
      const whole: Message = known
        ? { role: "assistant", reply: known.reply, isMoved: known.after !== digest }
        : message;
      digest = hash("sha256", digest + JSON.stringify(whole));
      return whole;
    });
    return { messages, digest };
  }

  async function ask(model: Model, prompt: Omit<Prompt, "seed">): Promise<Reply> {
    if (++calls > maxCalls) throw new SeatStopped("call-limit", `more than ${maxCalls} model calls in one turn`);
    const texts = [prompt.system, ...prompt.messages.flatMap(textsOf)];
    options.onPrompt(texts.filter((text) => text !== "" && sent.size < sent.add(text).size).join("\n\n"));
    const { messages, digest } = restored(prompt);
    const given = await model({ ...prompt, messages, seed }, signal);
    signal.throwIfAborted();
    const reply = withUniqueCallIds(endedAt(prompt.stop, given), ids);
    replies.set(keyOf(reply, messages.length), { reply, after: digest });
    options.onReply(reply);
    if (reply.block) throw new SeatStopped("provider-block", reply.block);
    return reply;
  }

  async function serve(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    if (model && pathname === "/v1/models")
      return Response.json({ object: "list", data: [{ id: MODEL.name, object: "model", created: 0, owned_by: "" }] });
    const reject = (status: number, why: string) => {
      options.onUnserved(request, status, why);
      return errorResponse(status, why);
    };
    const api = APIS.find(([path]) => path.test(pathname))?.[1];
    if (!model || !api) return reject(404, `There is no ${pathname} here.`);
    const body: unknown = await request.json().catch(() => undefined);
    let prompt: Omit<Prompt, "seed">;
    try {
      prompt = api.read(body);
    } catch (error) {
      return reject(400, error instanceof z.ZodError ? z.prettifyError(error) : String(error));
    }
    waiting++;
    try {
      return api.write(await ask(model, prompt), body);
    } catch (error) {
      if (!signal.aborted) stop(error);
      // What went wrong outside may name the provider or the key's variable, and is not the program's to know.
      return errorResponse(500, "The model is not available.");
    } finally {
      waiting--;
    }
  }

  return { serve, isWaiting: () => waiting > 0 };
}

/** Some models take no stop sequences, and a program that set one would read what follows it as true. */
function endedAt(stops: Prompt["stop"] = [], reply: Reply): Reply {
  const end = Math.min(...stops.map((stop) => (stop ? reply.text.indexOf(stop) : -1)).filter((at) => at >= 0));
  if (end === Infinity || reply.finish === "refused") return reply;
  return { ...reply, text: reply.text.slice(0, end), calls: [], finish: "stop", native: undefined };
}

/** The same text may be said twice, so a reply with no calls is also keyed by its position. */
const keyOf = ({ calls, text }: Reply, at: number): string =>
  JSON.stringify(calls.length > 0 ? calls.map(({ id }) => id) : [at, text]);

function textsOf(message: Message): string[] {
  if (message.role === "assistant") return [];
  return message.role === "user" ? [message.text] : message.results.map(({ text }) => text);
}
