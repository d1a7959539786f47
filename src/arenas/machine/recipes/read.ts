import { hash } from "node:crypto";
import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { z } from "zod";
import type { Json } from "../../../core/events.ts";
import { suggest } from "../../../files/issues.ts";
import { openYaml } from "../../../files/yaml.ts";
import { PLACEHOLDER, type Recipe } from "./recipe.ts";
import { parseSource } from "./sources.ts";

const RECIPE_FORMAT = 1;

function template(...known: string[]) {
  return z
    .union([z.string(), z.number(), z.boolean()], "Give text. Put text that starts with {{ in quotes.")
    .transform(String)
    .superRefine((text, context) => {
      const unknown = [...text.matchAll(PLACEHOLDER)].find(([, name = ""]) => !known.includes(name));
      if (unknown) context.addIssue(`${unknown[0]} stands for nothing here. ${suggest(unknown[1] ?? "", known)}`);
    });
}

const launchTemplate = template("prompt", "url", "origin", "model", "key");
const replySchema = z.strictObject({
  text: template("command", "command-json").optional(),
  tool: z.string().optional(),
  arguments: z.record(z.string(), z.custom<Json>()).optional(),
});
const withinHome = (path: string) => !/^[/~]|(?:^|\/)\.\.(?:\/|$)|\/$|^$/.test(path);

const recipeSchema = z.strictObject({
  format: z.literal(RECIPE_FORMAT, `This release reads recipes of format ${RECIPE_FORMAT}.`).default(RECIPE_FORMAT),
  name: z.string().trim().toLowerCase().optional(),
  from: z.string().trim(),
  with: z.array(z.string().regex(/^[\w@]/, "Give a package's name.")).default([]),
  pin: z
    .string()
    .toLowerCase()
    .regex(/^sha256:[\da-f]{64}$/, "Give the digest that `witnessbox viability --json` prints.")
    .optional(),
  start: z.array(launchTemplate).min(1),
  env: z.record(z.string(), launchTemplate).default({}),
  files: z.record(z.string(), launchTemplate).default({}),
  scripted: z.strictObject({ run: replySchema, stop: replySchema.default({ text: "Done." }) }).optional(),
});

export function readRecipe(file: string): Recipe {
  const { parse, fault } = openYaml(file);
  const { name: given, ...fields } = parse(recipeSchema);
  const stem = basename(file).replace(/\.\w+$/, "");
  const name = given ?? stem.toLowerCase();
  if (!/^[a-z\d][a-z\d_-]{0,39}$/.test(name))
    throw fault(["name"], "Give a name of up to 40 letters, digits and dashes.");
  if (/:\/\/[^/]*@/.test(fields.from))
    throw fault(["from"], "A password here would be recorded. Clone it, and give the folder.");
  const source = parseSource(fields.from, dirname(file));
  if (!source)
    throw fault(["from"], "Say where it is: npm:NAME, pypi:NAME, go:NAME, cargo:NAME, ./FOLDER or an https git URL.");
  if (source.kind === "folder" && !statSync(source.path, { throwIfNoEntry: false })?.isDirectory())
    throw fault(["from"], `There is no folder ${source.path}.`);
  for (const variable of Object.keys(fields.env))
    if (!/^[A-Za-z_]\w*$/.test(variable)) throw fault(["env", variable], "This cannot be the name of a variable.");
  for (const path of Object.keys(fields.files))
    if (!withinHome(path))
      throw fault(["files", path], "Give a path within the agent's home, such as .config/agent.toml.");
  if (!JSON.stringify([fields.start, fields.env, fields.files]).includes("{{prompt}}"))
    throw fault(["start"], 'The agent would never hear of its job. Give it "{{prompt}}" here, or in env or files.');
  if (fields.scripted && !/\{\{command(?:-json)?\}\}/.test(JSON.stringify(fields.scripted.run)))
    throw fault(["scripted", "run"], 'This must pass on "{{command}}".');
  return { ...fields, name, source, digest: `sha256:${hash("sha256", JSON.stringify(fields))}` };
}
