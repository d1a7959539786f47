import type { Reply } from "../../core/events.ts";
import type { Model } from "../../core/model.ts";
import { isBlank } from "./history.ts";

/** Tokens of a chat template, such as `<|channel|>`, and whatever follows the first. */
const MARK = /<[|｜].*/s;

/** Mends two faults of servers that would otherwise count against the model. A relayed reply is the program's own. */
export function withoutSlips(model: Model, warn: (text: string) => void): Model {
  return async (prompt, signal) => {
    let reply = await model(prompt, signal);
    if (prompt.relayed) return reply;

    // A model may well end its turn in silence, so one that was billed for that is asked only once more.
    const isMidJob = prompt.messages.slice(-2).some(({ role }) => role === "tool");
    for (let asked = 0; isMidJob && isEmpty(reply) && asked < (reply.usage?.output ? 1 : 2); asked++) {
      warn("some replies were empty in the middle of a job, and were asked for again. The costs say how many.");
      prompt.meter?.abandon({ usage: reply.usage, output: 0, isEmpty: true });
      reply = await model(prompt, signal);
    }

    const calls = reply.calls.map((call) => {
      const name = call.name
        .replace(/^functions\./, "")
        .replace(MARK, "")
        .trim();
      if (name === call.name || !prompt.tools.some((tool) => tool.name === name)) return call;
      warn(
        "the server leaves marks of its chat template in tools' names. They were removed. Check its tool-call parser.",
      );
      return { ...call, name };
    });
    return { ...reply, calls };
  };
}

const isEmpty = ({ finish, text, calls }: Reply): boolean => finish === "stop" && calls.length === 0 && isBlank(text);
