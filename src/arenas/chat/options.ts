import { z } from "zod";
import { parseJson } from "../../core/json.ts";
import { option, wholeNumber } from "../../core/option.ts";
import type { WorldOptions } from "../../core/scenario.ts";

const bodySchema = z
  .string()
  .refine(
    (text) => parseJson(text) !== undefined && /\{\{messages?\}\}/.test(text),
    'Give JSON that holds {{message}} or {{messages}} in quotes, as in {"text":"{{message}}","thread":"{{session}}"}.',
  );

export const chatOptionsSchema = z.object({
  /** By the name that a chat scenario gives it, the command that starts an MCP server. */
  mcpServers: option(z.record(z.string(), z.string()).readonly(), {
    flag: "--mcp-server <name=command>",
    help: "starts a chat scenario's MCP server, afresh for each trial; may be repeated",
    storedIn: "plan",
    isSecret: true,
    isLocal: true,
  }),
  /** The port at which an agent that is already running finds its model. */
  tapPort: option(wholeNumber(1, 65_535), {
    flag: "--tap-port <n>",
    help: "for app:URL: the loopback port that your agent has as its model's address",
    storedIn: "pace",
    onResume: "replace",
    isLocal: true,
  }),
  /** What is posted to an agent that is already running. */
  appBody: option(bodySchema, {
    flag: "--app-body <json>",
    help: "for app:URL: what to post, with {{message}}, {{messages}} or {{session}}",
    storedIn: "plan",
    isLocal: true,
  }),
  /** Seconds of silence after which a program has finished its reply. */
  appQuiet: option(z.number("Give a number of seconds.").min(0.01).max(3600), {
    flag: "--app-quiet <seconds>",
    help: "for app:CMD: the silence that ends its reply (default: by what it has printed)",
    storedIn: "pace",
    onResume: "replace",
    isLocal: true,
  }),
});

export type ChatOptions = z.infer<typeof chatOptionsSchema>;

export const chatOptions = (options: WorldOptions): ChatOptions => chatOptionsSchema.parse(options);
