import { z } from "zod";

/** A run option's metadata. The flags, the run folder and workers are all derived from it. */
export interface OptionMeta {
  /** As on the command line: `--max-turns <n>`. */
  flag: string;
  help: string;
  /** The section of `run.json` that stores it. If absent, the option is not stored. */
  storedIn?: "plan" | "settings" | "pace" | "top";
  /** What `resume` may do: replace it, or give its entries new values. By default it must stay as it was. */
  onResume?: "replace" | "update";
  /** Its values may be secrets. Only its keys are stored, and `resume` must be given it again. */
  isSecret?: boolean;
  /** Not sent to workers, because it names code or files or applies to the run as a whole. */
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

export function wholeNumber(min: number, max?: number): z.ZodInt {
  const error = `Give a whole number from ${min}${max === undefined ? " up" : ` to ${max}`}.`;
  return z
    .int(error)
    .min(min, error)
    .max(max ?? Number.MAX_SAFE_INTEGER, error);
}

export function decimalNumber(min: number, max: number): z.ZodNumber {
  const error = `Give a number from ${min} to ${max}.`;
  return z.number(error).min(min, error).max(max, error);
}
