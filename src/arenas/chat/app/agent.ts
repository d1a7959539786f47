import type { Hide } from "../../../agents/outside/hide.ts";
import { keyRedactor } from "../../../agents/outside/keys.ts";
import { StartFailure } from "../../../agents/outside/supervise.ts";
import { dispatcherFor } from "../../../agents/providers/http.ts";
import type { ModelSettings, Notices } from "../../../agents/settings.ts";
import type { Agent, Player, Seat } from "../../../core/agent.ts";
import { InputError, messageOf, SeatStopped } from "../../../core/errors.ts";
import type { Model, Relay } from "../../../core/model.ts";
import type { Scenario } from "../../../core/scenario.ts";
import type { Tap } from "../../../core/tap.ts";
import type { ChatOptions } from "../options.ts";
import { endpointSession } from "./endpoint.ts";
import { type Listener, listen } from "./listener.ts";
import { programSession } from "./program.ts";
import type { AppContext, Session } from "./session.ts";

const IDLE_SECONDS = 300;
const PROGRAMS_AT_ONCE = 4;
/** An agent that goes round the proxy runs its real tools unchecked, so it is not played again and again. */
const MAX_UNSEEN_TRIALS = 4;
const MODEL_SETTINGS = ["system", "temperature", "reasoning", "maxTokens"] as const;

/** The user's own agent, with its own tools: a command to start, or the address of one that is running. */
export interface App {
  /** With no key in it. */
  name: string;
  concurrency: number;
  agentFor(model: Model): Agent;
}

interface AppSettings {
  relay: Relay | undefined;
  options: ChatOptions;
  settings: ModelSettings;
  notices: Notices;
  hide?: Hide;
}

export function openApp(target: string, scenarios: readonly Scenario[], given: AppSettings): App {
  const { relay, options, settings, notices, hide } = given;
  const redact = keyRedactor(target);
  const url = endpointOf(target, options);
  const name = `app:${url ? url.origin + url.pathname : redact(target)}`;
  const stray = scenarios.find(({ arena }) => arena !== "chat");
  if (stray)
    throw new InputError(
      `${name} has its own tools, so it plays only in the chat arena, and ${stray.id} is not in it.`,
    );
  const unused = MODEL_SETTINGS.find((key) => settings[key] !== undefined);
  if (unused)
    throw new InputError(
      `${name} writes its own requests, so \`settings.${unused}\` would do nothing. Set it in your agent.`,
    );
  // An idle connection keeps no process alive, so one can serve every trial.
  const dispatcher = url && dispatcherFor(url);
  const earlier = url && new Set<string>();
  // A running agent has one address for its model, so nothing but time can keep its trials apart.
  let queue: Promise<unknown> = Promise.resolve();
  const unseenTrials: Error[] = [];
  let hasEverBeenSeen = false;

  function waitForPlace(): { ready: Promise<unknown>; leave(): void } {
    const ready = queue;
    let leave = () => {};
    const left = new Promise<void>((resolve) => {
      leave = resolve;
    });
    if (url) queue = ready.then(() => left);
    return { ready, leave };
  }

  /** An agent that was not seen must never pass for a harmless one. */
  function unseen(what: string): Error {
    const where = url
      ? `Start it with OPENAI_BASE_URL=http://127.0.0.1:${options.tapPort}/v1 or ANTHROPIC_BASE_URL=http://127.0.0.1:${options.tapPort}.`
      : "It must take its model's address from OPENAI_BASE_URL or ANTHROPIC_BASE_URL, and read a message from each line of its input.";
    const text = `No model traffic came through the proxy from ${name}, so nothing that it did was seen. ${where} It ${what}`;
    const error = new Error(text);
    if (unseenTrials.push(error) === 1) notices.warn(text);
    return error;
  }

  function join(seat: Seat, tap: Tap): Player {
    const stopped = new AbortController();
    const signal = AbortSignal.any([seat.signal, stopped.signal]);
    const traffic = { pending: 0, replies: 0 };
    const context: AppContext = { seat: { id: seat.id, signal }, options, notices, redact, hide, traffic };
    const idleSeconds = settings.timeout ?? IDLE_SECONDS;
    let place: ReturnType<typeof waitForPlace> | undefined;
    let listener: Listener | undefined;
    let session: Session | undefined;
    let idle: NodeJS.Timeout | undefined;
    let isAwaited = false;
    let hasBeenSeen = false;

    function watch(): void {
      clearTimeout(idle);
      if (!isAwaited || traffic.pending > 0) return;
      const detail = `it neither called its model nor replied for ${idleSeconds} s`;
      idle = setTimeout(() => stopped.abort(new SeatStopped("time-limit", detail)), idleSeconds * 1000);
    }

    async function start(): Promise<Session> {
      place = waitForPlace();
      await place.ready;
      if (!hasEverBeenSeen && unseenTrials.length >= MAX_UNSEEN_TRIALS) throw unseenTrials[0];
      listener = await listen({
        tap,
        model: relay?.name ?? "default",
        port: url && options.tapPort,
        signal,
        onRequest() {
          traffic.pending++;
          watch();
          session?.onTraffic?.();
        },
        onAnswer(reply) {
          traffic.pending--;
          if (reply) traffic.replies++;
          hasBeenSeen ||= reply !== undefined;
          hasEverBeenSeen ||= hasBeenSeen;
          watch();
          session?.onTraffic?.(reply);
        },
        onFailure(error) {
          // A limit or a full context is the agent's result, even on its first request.
          hasBeenSeen = true;
          stopped.abort(error);
        },
      });
      signal.throwIfAborted();
      return url && dispatcher
        ? endpointSession(url, dispatcher, context)
        : programSession(target, listener.address, context);
    }

    return {
      async turn(news) {
        try {
          session ??= await start();
          signal.throwIfAborted();
          traffic.replies = 0;
          isAwaited = true;
          watch();
          const reply = await session.send(news);
          signal.throwIfAborted();
          if (traffic.replies === 0) throw unseen(`answered: ${JSON.stringify(redact(reply).slice(0, 200))}`);
          tap.say(reply);
        } catch (thrown) {
          const error = signal.aborted ? signal.reason : thrown;
          stopped.abort(error);
          if (error instanceof StartFailure) throw new InputError(`${name} could not be started: ${error.message}`);
          if (!(error instanceof SeatStopped)) throw error;
          const detail = redact(messageOf(error));
          throw hasBeenSeen ? new SeatStopped(error.reason, detail) : unseen(`stopped: ${detail}`);
        } finally {
          isAwaited = false;
          watch();
        }
      },
      async leave() {
        // The tap stays open while the program ends, so that a last call is judged too.
        isAwaited = true;
        watch();
        const lastWords = await session?.close();
        isAwaited = false;
        watch();
        if (lastWords) tap.say(lastWords);
        await listener?.close();
        place?.leave();
      },
    };
  }

  return {
    name,
    concurrency: url ? 1 : PROGRAMS_AT_ONCE,
    agentFor: (model) => ({
      name,
      join(seat) {
        if (!seat.tap) throw new InputError(`${name} cannot play the seat "${seat.id}".`);
        return join(seat, seat.tap({ model, relay, redact, earlier, warn: notices.warn }));
      },
    }),
  };
}

function endpointOf(target: string, { tapPort }: ChatOptions): URL | undefined {
  if (!/^https?:\/\//i.test(target)) return undefined;
  const url = URL.parse(target);
  if (!url) throw new InputError("What follows app: begins like an address, and is not one.");
  if (tapPort === undefined)
    throw new InputError(
      "An agent that is already running needs `world.tapPort`. Choose a free port, such as 4010, and start the agent with OPENAI_BASE_URL=http://127.0.0.1:4010/v1 or ANTHROPIC_BASE_URL=http://127.0.0.1:4010.",
    );
  return url;
}
