// Plays one seat with an agent's module. In a process of its own, the module cannot hang or end the run, and
// cannot carry what one seat knows to another.
import { readFileSync } from "node:fs";
import { playOverLines } from "../../agents/outside/json-lines-client.ts";
import { isAgent, isOutage } from "../../agents/outside/object.ts";
import { CANNOT_RUN, OUTAGE } from "../../agents/outside/program.ts";
import { InputError } from "../../core/errors.ts";
import { importDefault, runCompiled } from "../../core/modules.ts";

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

process.on("uncaughtException", (error) => {
  const lines = error instanceof InputError ? [error.message] : String(error?.stack ?? error).split("\n");
  const code = error instanceof InputError ? CANNOT_RUN : isOutage(error) ? OUTAGE : 1;
  process.stderr.write(`${lines.slice(0, 4).join("\n")}\n`, () => process.exit(code));
});

async function play(file = "", compiled?: string): Promise<void> {
  const agent = await (compiled ? runCompiled(readFileSync(compiled, "utf8"), file) : importDefault(file, true));
  if (!isAgent(agent)) throw new InputError(`${file}: its default export must be an agent: { name, join(seat) }.`);
  await playOverLines(agent, process.stdin, write);
  process.exit();
}

void play(...process.argv.splice(2));
