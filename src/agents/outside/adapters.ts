import { commandAgent } from "./command.ts";
import type { Address } from "./mcp-server.ts";
import { personAgent, type Terminal } from "./person.ts";
import type { AdapterContext, ExternalAgent } from "./supervise.ts";

/** Each adapter's input. `mcp` is a command that starts a client, or an address at which to wait for one. */
export interface AdapterInputs {
  module: string;
  command: string;
  mcp: string | Address;
  a2a: string;
  person: Terminal;
}

export interface HostOptions {
  signal: AbortSignal;
  /** The script that plays a module over JSON Lines. */
  host: string;
}

interface Adapter<Value> {
  /** What follows `KIND:` on the command line. A kind without it is written in some other way. */
  takes?: string;
  open(input: Value, context: AdapterContext, hostOptions: HostOptions): ExternalAgent | Promise<ExternalAgent>;
}

/** Each protocol's SDK is loaded only if it is named. */
export const ADAPTERS: { [Kind in keyof AdapterInputs]: Adapter<AdapterInputs[Kind]> } = {
  module: {
    open: async (file, context, { host }) => (await import("./module.ts")).moduleAgent(file, host, context),
  },
  command: {
    takes: "command",
    open: (command, context) => ({
      ...commandAgent(`command:${command}`, command, context),
      advice: 'It must read lines of JSON, and write and flush its own, such as {"type":"done"}.',
    }),
  },
  mcp: {
    takes: "command",
    async open(input, context) {
      const { manualClientAgent, spawnedClientAgent } = await import("./mcp.ts");
      return typeof input === "string" ? spawnedClientAgent(input, context) : manualClientAgent(input, context);
    },
  },
  a2a: {
    takes: "URL",
    open: async (url, context, { signal }) => (await import("./a2a.ts")).a2aAgent(url, context, signal),
  },
  person: { open: (terminal) => personAgent(terminal) },
};

export const isAdapterKind = (name: string): name is keyof AdapterInputs => Object.hasOwn(ADAPTERS, name);
