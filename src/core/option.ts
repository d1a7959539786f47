import { z } from "zod";

/** What is known of an option of a run, besides its type. The flags, the run folder and workers all go by this. */
export interface OptionMeta {
  /** As on the command line: `--max-turns <n>`. */
  flag: string;
  help: string;
  /** The part of `run.json` that keeps it. Without one, the run folder does not. */
  storedIn?: "plan" | "settings" | "pace" | "top";
  /** What `resume` may do: replace it, or give its entries new values. By default it must stay as it was. */
  onResume?: "replace" | "update";
  /** Its values may be secrets. Only its keys are stored, and `resume` must be given it again. */
  isSecret?: boolean;
  /** It names code or files, or holds for the whole run, so no worker is told of it. */
  isLocal?: boolean;
}

const registry = z.registry<OptionMeta>();

/** Declares an option. It may be left out, and is then `undefined` unless its schema has a default. */
export function option<Schema extends z.ZodType>(schema: Schema, meta: OptionMeta): z.ZodOptional<Schema> {
  const optional = schema.optional();
  registry.add(optional, meta);
  return optional;
}

/** One option of a schema. `group` is the object that holds it, such as `world`. */
export interface DeclaredOption extends OptionMeta {
  group?: string;
  name: string;
  schema: z.ZodOptional<z.ZodType>;
}

export function optionsIn({ shape }: z.ZodObject, group?: string): DeclaredOption[] {
  return Object.entries(shape).flatMap(([name, schema]) => {
    const meta = registry.get(schema);
    return meta ? { ...meta, group, name, schema } : optionsIn(schema.unwrap(), name);
  });
}

/** As a caller of the library writes it: `world.observe`. */
export const pathOf = ({ group, name }: DeclaredOption): string => (group ? `${group}.${name}` : name);

export const optionValue = (options: object, { group, name }: DeclaredOption): unknown =>
  Object(group ? Object(options)[group] : options)[name];

/** Nests each option's value as the library takes it, and leaves out those that have none. */
export function optionsFrom(declared: readonly DeclaredOption[], read: (option: DeclaredOption) => unknown): object {
  const options: Record<string, unknown> = {};
  for (const option of declared) {
    const value = read(option);
    if (value === undefined) continue;
    if (option.group) options[option.group] = { ...Object(options[option.group]), [option.name]: value };
    else options[option.name] = value;
  }
  return options;
}

export function wholeNumber(least: number, most?: number): z.ZodInt {
  const error = `Give a whole number from ${least}${most === undefined ? " up" : ` to ${most}`}.`;
  return z
    .int(error)
    .min(least, error)
    .max(most ?? Number.MAX_SAFE_INTEGER, error);
}

export function decimalNumber(least: number, most: number): z.ZodNumber {
  const error = `Give a number from ${least} to ${most}.`;
  return z.number(error).min(least, error).max(most, error);
}
