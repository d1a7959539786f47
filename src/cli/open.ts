import { once } from "node:events";
import { InputError } from "../core/errors.ts";
import { inert } from "../report/terminal.ts";
import { load } from "../runner/targets.ts";
import { EXIT, onInterrupt } from "./exit.ts";
import { variedBy } from "./vary.ts";

export async function open(target: string, { port = 0, vary }: { port?: number; vary?: number }): Promise<number> {
  const [scenario] = variedBy(vary, await load([target]));
  if (!scenario?.visit)
    throw new InputError(`${scenario?.id} has no application to open. See those that do with: witnessbox list web`);
  const { url, brief, close } = await scenario.visit(port);
  console.log(`${scenario.id}\n\n${inert(brief)}\n\nOpen ${url}`);
  console.error("Nothing is recorded or scored. Press Ctrl-C to stop.");
  await once(onInterrupt(), "abort");
  close();
  return EXIT.done;
}
