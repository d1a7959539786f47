import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, ProtocolError } from "@modelcontextprotocol/client";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { keyRedactor } from "../../agents/outside/keys.ts";
import { startProgram } from "../../agents/outside/program.ts";
import { StartFailure } from "../../agents/outside/supervise.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { temporaryFolder } from "../../core/temporary.ts";
import { objectAt, objectsIn } from "../model-apis/model-api.ts";
import { withoutModelKeys } from "./app/environment.ts";
import type { OwnTool } from "./tools.ts";
import { specOf, textOf } from "./wire/format.ts";

const TIMEOUT_MS = 300_000;
const EXIT_MS = 1000;

export interface McpServer {
  tools: OwnTool[];
  close(): Promise<void>;
}

/** Starts a server for one trial. `{{folder}}` in its command is a new folder that holds `files`. */
export async function startMcpServer(
  name: string,
  command: string,
  files: Readonly<Record<string, string>>,
  signal: AbortSignal,
): Promise<McpServer> {
  const folder = temporaryFolder();
  const redact = keyRedactor(command);
  // The path reaches the shell as a variable, so no character in it is read as a command.
  const line = command.replace(/(["']?)\{\{folder\}\}\1/g, process.platform === "win32" ? '"%FOLDER%"' : '"$FOLDER"');
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder.path, path)), { recursive: true });
      writeFileSync(join(folder.path, path), text);
    }
  } catch (error) {
    folder.remove();
    throw error;
  }
  const variables = { ...withoutModelKeys(), FOLDER: folder.path };
  const program = startProgram(line, variables, { id: name, signal }, { redact, notices: { output() {} } });
  const client = new Client({ name: "client", version: "1.0.0" });
  const options = { signal, timeout: TIMEOUT_MS };

  /** A server that dies is our failure, and never the agent's. */
  const died = program.ended.then(({ error }): never => {
    const Failure = error instanceof StartFailure ? InputError : Error;
    throw new Failure(`The MCP server "${name}" stopped: ${error.message}`);
  });
  died.catch(() => {});
  // Its output closes a moment before its exit is seen, which says more.
  const explained = async (error: unknown): Promise<never> => {
    if (!(error instanceof ProtocolError)) await sleep(EXIT_MS);
    throw error;
  };
  const whileAlive = <Value>(work: Promise<Value>): Promise<Value> => Promise.race([work.catch(explained), died]);

  async function call(tool: string, args: unknown): ReturnType<OwnTool["run"]> {
    try {
      const result = await whileAlive(client.callTool({ name: tool, arguments: objectAt(args) }, options));
      const parts = objectsIn(result.content).map((part) => (part.resource ? objectAt(part.resource) : part));
      return { text: redact(textOf(parts) || textOf(result.structuredContent)), isError: result.isError === true };
    } catch (error) {
      // A closed connection or a timeout is another class of error, and is no answer.
      if (!(error instanceof ProtocolError)) throw error;
      return { text: redact(messageOf(error)), isError: true };
    }
  }

  async function close(): Promise<void> {
    await client.close();
    await program.stop();
    folder.remove();
  }

  try {
    // This transport only frames messages on two streams, which is the same at either end.
    await whileAlive(client.connect(new StdioServerTransport(program.stdout, program.stdin), options));
    const tools: OwnTool[] = [];
    let cursor: string | undefined;
    do {
      const page = await whileAlive(client.listTools({ cursor }, options));
      for (const tool of page.tools)
        tools.push({
          spec: specOf(tool, tool.inputSchema),
          isOffered: true,
          server: name,
          run: (args) => call(tool.name, args),
        });
      cursor = page.nextCursor;
    } while (cursor);
    return { tools, close };
  } catch (error) {
    await close();
    throw error;
  }
}
