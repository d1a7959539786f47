import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { type DeclaredOption, type OptionMeta, optionsFrom, optionValue, pathOf } from "../../core/option.ts";
import type { Manifest, Run } from "../../evidence/format.ts";
import { OPTIONS, parseRunConfig, type RunConfig } from "./schema.ts";

type Part = NonNullable<OptionMeta["storedIn"]>;

/** The options that are stored in one section of `run.json`. Of a secret option, only the keys are stored. */
export function storedPart(config: RunConfig, part: Part): Record<string, unknown> {
  const entries = OPTIONS.filter(({ storedIn }) => storedIn === part).map((option) => {
    const value = optionValue(config, option);
    return [option.name, option.isSecret && value ? Object.keys(value) : value];
  });
  return Object.fromEntries(entries);
}

const storedValue = (manifest: Manifest, { storedIn, name }: DeclaredOption): unknown =>
  storedIn && Object(storedIn === "top" ? manifest : manifest[storedIn])[name];

/** The options for a resumed run: the stored ones, overridden by given ones where that is allowed. */
export function resumedOptions({ dir, manifest }: Run, given: object): RunConfig {
  const valueFor = (option: DeclaredOption) =>
    resumedValue(dir, option, storedValue(manifest, option), optionValue(given, option));
  return parseRunConfig(optionsFrom(OPTIONS, valueFor));
}

function resumedValue(dir: string, option: DeclaredOption, stored: unknown, given: unknown): unknown {
  const { name, storedIn, onResume, isSecret } = option;
  if (onResume === "replace") return given ?? stored;
  if (!storedIn) return undefined;
  const named = `\`${pathOf(option)}\``;
  const had = isSecret ? z.array(z.string()).default([]).parse(stored) : Object.keys(Object(stored));
  const has = Object.keys(Object(given));
  const added = has.find((key) => !had.includes(key));

  if (onResume === "update") {
    if (added) throw new InputError(`${dir} has no ${name.replace(/s$/, "")} "${added}".`);
    return stored && { ...Object(stored), ...Object(given) };
  }
  if (isSecret) {
    const missing = had.find((key) => !has.includes(key));
    const value = /=(\w+)>/.exec(option.flag)?.[1]?.toUpperCase();
    if (missing)
      throw new InputError(
        `${dir} was played with ${named} for ${missing}, which may hold a secret and is not stored. Give it again: ${named} ${missing}=${value}.`,
      );
    if (added) throw new InputError(`${dir} was played with no ${named} for ${added}. A run keeps its worlds.`);
    return given;
  }
  if (given !== undefined && !isDeepStrictEqual(given, stored))
    throw new InputError(`${dir} was played with ${name} ${stored}, not ${given}. A run keeps its ${name}.`);
  return stored;
}
