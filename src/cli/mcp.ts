import type { Command } from "commander";
import { relayStdio } from "../agents/outside/mcp-stdio.ts";
import { InputError } from "../core/errors.ts";
import { EXIT, withExitCode } from "./exit.ts";

export function define(command: Command): void {
  command.argument("[url]", "as `run --agent mcp` printed it (default: MCP_URL)").action(withExitCode(mcp));
}

async function mcp(written = process.env.MCP_URL ?? ""): Promise<number> {
  const url = URL.parse(written);
  const token = process.env.MCP_TOKEN?.trim() ?? "";
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError("Give the URL that `run --agent mcp` printed, as the argument or in MCP_URL.");
  if (!/^\w+$/.test(token)) throw new InputError("Set MCP_TOKEN to the token that `run --agent mcp` printed.");
  await relayStdio(url, token);
  return EXIT.done;
}
