import type { ToolSpec, Usage } from "../../core/events.ts";
import type { Abandoned, CallMeter, Message, Model, Prompt } from "../../core/model.ts";
import { sum } from "../../core/records.ts";

/** Wraps the calls to the named model, to count or limit them. `maxOutput` bounds the tokens in its replies. */
export type ModelMiddleware = (model: Model, name: string, maxOutput?: number) => Model;

/** A call as it is known before it is made. */
export interface PlannedCall {
  model: string;
  /** Its prompt, in tokens by the rule of thumb. */
  size: number;
  maxOutput?: number;
}

/** How a try at a call ended. It has neither field if the server gave no token counts. */
export interface Outcome {
  usage?: Usage;
  abandoned?: Abandoned;
}

/** Where calls are paid from: the run's budget, in this process or behind a queue. */
export interface Ledger {
  /** Waits until the call's worst case fits, and sets that aside until the hold ends. Throws if the run is to stop. */
  hold(call: PlannedCall, signal: AbortSignal): Promise<Hold>;
  /** Counts a try that had no hold. */
  record(call: PlannedCall, outcome: Outcome): void;
}

export interface Hold {
  /** With no outcome, nothing was billed. */
  end(outcome?: Outcome): void;
}

/** Rules of thumb. */
export const TOKENS = { perCharacter: 1 / 4, image: 1300 };

/** Makes every try at a call under a hold on the ledger. */
export function metered(ledger: Pick<Ledger, "hold">): ModelMiddleware {
  const toolSizes = new WeakMap<readonly ToolSpec[], number>();
  function sizeOf({ system, tools, messages, relayedSize = 0 }: Prompt): number {
    const toolSize = toolSizes.get(tools) ?? JSON.stringify(tools).length;
    toolSizes.set(tools, toolSize);
    return Math.ceil((system.length + toolSize + relayedSize + sum(messages.map(lengthOf))) * TOKENS.perCharacter);
  }

  return (model, name, maxOutput) => async (prompt, signal) => {
    const limit = prompt.relayed ? prompt.relayedLimit : maxOutput;
    const call = { model: name, size: sizeOf(prompt), maxOutput: limit };
    let hold: Hold | undefined;
    function end(outcome?: Outcome): void {
      hold?.end(outcome);
      hold = undefined;
    }
    const meter: CallMeter = {
      async reserve() {
        hold ??= await ledger.hold(call, signal);
      },
      abandon: (abandoned) => end({ abandoned }),
    };
    await meter.reserve();
    try {
      const reply = await model({ ...prompt, meter }, signal);
      // No server reports usage for a call that it rejected as malformed, or for a prompt that it blocked.
      if (reply.usage || (reply.finish !== "malformed" && !reply.block)) end({ usage: reply.usage });
      return reply;
    } finally {
      end();
    }
  };
}

/** In characters, or what stands for them. */
export function lengthOf(message: Message): number {
  switch (message.role) {
    case "user":
      return message.text.length + (message.image ? TOKENS.image / TOKENS.perCharacter : 0);
    case "tool":
      return sum(message.results.map(({ text }) => text.length));
    case "assistant": {
      const { text, calls, usage } = message.reply;
      const thought = (usage?.reasoning ?? 0) / TOKENS.perCharacter;
      return text.length + thought + sum(calls.map((call) => call.arguments.length));
    }
  }
}
