import { statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../core/errors.ts";
import { compileAlone } from "../../core/modules.ts";
import { temporaryFolder } from "../../core/temporary.ts";
import { commandAgent } from "./command.ts";
import type { AdapterContext, ExternalAgent } from "./supervise.ts";

/** A module, played by `host` in a process for each seat. It is compiled here, so that no seat pays for that. */
export function moduleAgent(file: string, host: string, context: AdapterContext): ExternalAgent {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no file ${file}.`);
  const command = [process.execPath, host, resolve(file)] as const;
  const code = compileAlone(file);
  if (code === undefined) return commandAgent(file, command, context);
  const folder = temporaryFolder();
  const compiled = join(folder.path, "agent.js");
  writeFileSync(compiled, code);
  return { ...commandAgent(file, [...command, compiled], context), close: async () => folder.remove() };
}
