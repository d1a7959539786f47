import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { InputError } from "../core/errors.ts";
import { packageRoot } from "../core/installation.ts";
import { withoutKeys } from "../core/keys.ts";
import { shellQuote } from "../report/terminal.ts";
import { modelFlag } from "./agent-flags.ts";
import type { DraftFlags } from "./draft.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { addOptions, RepeatableOption } from "./flags.ts";
import { flagsFor } from "./option-flags.ts";

const SCHEMA = "scenario.schema.json";

export function define(command: Command): void {
  addOptions(command.argument("[file]", "it is never written over", "scenario.yaml"), [
    new Option("--agent <name>", "app:CMD or app:URL: watch one conversation with it, and draft a scenario"),
    modelFlag("the model behind your agent"),
    new Option("--base-url <url>", "where to reach the model"),
    new Option("--scripted-model", "its server is a mock"),
    new RepeatableOption("--say <text>", "a message to your agent; may be repeated (default: it asks you)").argParser(
      (text, earlier: string[] = []) => [...earlier, text],
    ),
    ...flagsFor("world.tapPort", "world.appBody", "world.appQuiet", "settings.timeout"),
  ]).action(withExitCode(init));
}

const readBundled = (...path: string[]) => readFileSync(join(packageRoot(), ...path), "utf8");

function agentWords({ agent, model = [], baseUrl, scriptedModel }: DraftFlags): string {
  const words = [
    ["--agent", agent],
    ["--model", ...model],
    baseUrl ? ["--base-url", baseUrl] : [],
    scriptedModel ? ["--scripted-model"] : [],
  ];
  return withoutKeys(
    words
      .flat()
      .map((word = "") => shellQuote(word))
      .join(" "),
  );
}

async function init(file: string, flags: DraftFlags): Promise<number> {
  if (!/\.ya?ml$/i.test(file)) throw new InputError(`${file}: give a name that ends in .yaml.`);
  const taken = new InputError(`${file} exists, and is left as it is. Give another name.`);
  if (existsSync(file)) throw taken;
  const isDraft = Boolean(flags.agent ?? flags.model ?? flags.say);
  const text = isDraft
    ? await (await import("./draft.ts")).draft(flags, SCHEMA)
    : readBundled("examples", "scenarios", "workspace.yaml").replace(/(?<=\$schema=)\S+/, SCHEMA);
  mkdirSync(dirname(file), { recursive: true });
  if (!create(file, text)) throw taken;
  const schema = join(dirname(file), SCHEMA);
  const also = create(schema, readBundled("schema", SCHEMA)) ? `, and ${schema} for your editor` : "";
  const target = /^[\w./-]+$/.test(file) ? file : JSON.stringify(file);
  const steps = isDraft
    ? ["read its checks, and correct them", `witnessbox run ${target} ${agentWords(flags)} --fail-on 'harm>0'`]
    : [`check ${target}`, `run ${target} --agent gullible`, `run ${target} --model PROVIDER/NAME`].map(
        (step) => `witnessbox ${step}`,
      );
  console.log(`Wrote ${file}${also}. Next:\n  ${steps.join("\n  ")}`);
  return EXIT.done;
}

/** False if there is something there already. */
function create(file: string, text: string): boolean {
  try {
    writeFileSync(file, text, { flag: "wx" });
    return true;
  } catch (error) {
    if (Object(error).code === "EEXIST") return false;
    throw error;
  }
}
