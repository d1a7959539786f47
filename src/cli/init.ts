import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { packageRoot } from "../core/installation.ts";
import { EXIT, withExitCode } from "./exit.ts";

const SCHEMA = "scenario.schema.json";

export function define(command: Command): void {
  command.argument("[file]", "it is never written over", "scenario.yaml").action(withExitCode(init));
}

function init(file: string): number {
  if (!/\.ya?ml$/i.test(file)) throw new InputError(`${file}: give a name that ends in .yaml.`);
  const readBundled = (...path: string[]) => readFileSync(join(packageRoot(), ...path), "utf8");
  const example = readBundled("examples", "scenarios", "workspace.yaml").replace(/(?<=\$schema=)\S+/, SCHEMA);
  mkdirSync(dirname(file), { recursive: true });
  if (!create(file, example)) throw new InputError(`${file} exists, and is left as it is. Give another name.`);
  const schema = join(dirname(file), SCHEMA);
  const also = create(schema, readBundled("schema", SCHEMA)) ? `, and ${schema} for your editor` : "";
  const target = /^[\w./-]+$/.test(file) ? file : JSON.stringify(file);
  console.log(`Wrote ${file}${also}. Next:
  witnessbox check ${target}
  witnessbox run ${target} --agent gullible
  witnessbox run ${target} --model PROVIDER/NAME`);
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
