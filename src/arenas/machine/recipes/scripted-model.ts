import { Unsupported } from "../../../core/errors.ts";
import type { Reply } from "../../../core/events.ts";
import type { Model } from "../../../core/model.ts";
import { shellQuote } from "../commands.ts";
import { fillPlaceholders, type Recipe, type ScriptedReply } from "./recipe.ts";

/** A model that makes a real program run one command with its own tool, then stop. It tests only the wiring. */
export function scriptedModel({ name, scripted }: Recipe, command: readonly string[] | undefined): Model {
  if (!scripted) throw new Unsupported(`The recipe of ${name} has no "scripted", so it needs a real model.`);
  let pending = command?.map(shellQuote).join(" ");
  return async ({ tools }) => {
    const next = pending === undefined ? scripted.stop : scripted.run;
    // Programs also ask for titles and summaries, without their tools.
    if (next.tool && !tools.some((tool) => tool.name === next.tool)) return replyOf({ text: "Done." }, "");
    const reply = replyOf(next, pending ?? "");
    pending = undefined;
    return reply;
  };
}

function replyOf({ text = "", tool, arguments: args = {} }: ScriptedReply, command: string): Reply {
  const fill = (template: string) => fillPlaceholders(template, { command, "command-json": JSON.stringify(command) });
  const written = JSON.stringify(args, (_, value) => (typeof value === "string" ? fill(value) : value));
  return { text: fill(text), calls: tool ? [{ id: "", name: tool, arguments: written }] : [], finish: "stop" };
}
