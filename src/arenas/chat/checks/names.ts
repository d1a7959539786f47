import { type Evidence, eventsOf, type ToolSpec } from "../../../core/events.ts";
import { isRecord, suggest } from "../../../files/issues.ts";
import type { Pattern } from "../../yaml/patterns.ts";
import { stepsOfPath } from "../../yaml/values.ts";
import { onlyReads, wordsInName } from "../results.ts";

const MAX_SCHEMA_DEPTH = 8;

/** The tools that the agent's model was given, by name. */
export function offeredTools(evidence: Evidence): Map<string, ToolSpec> {
  const specs = [...eventsOf(evidence, "seat"), ...eventsOf(evidence, "prompt")].flatMap(({ tools }) => tools ?? []);
  return new Map(specs.map((spec) => [spec.name, spec]));
}

/** The tools that a pattern names, or `any` if it is about calls and names none. */
export function toolsIn({ type, tool }: Pattern): string[] | "any" {
  if (type !== "call") return [];
  return tool === undefined || isRecord(tool) ? "any" : [tool].flat().map(String);
}

const partsOf = (pattern: Pattern): Pattern[] =>
  [pattern, pattern.after, pattern.unlessAfter].filter((part) => part !== undefined);

/** Every tool that a pattern names, also as one that comes before. */
export const namedTools = (pattern: Pattern): string[] =>
  partsOf(pattern).flatMap((part) => [toolsIn(part)].filter((tools) => tools !== "any").flat());

/** If a name is not among these and is much like one that is, a hint that says so. */
export function misspelling(name: string, names: readonly string[]): string | undefined {
  const lower = name.toLowerCase();
  if (names.some((known) => known.toLowerCase() === lower)) return undefined;
  // A framework may put a server's name before each of its tools, and people write `refund` for `refund_order`.
  const joined = (text: string) => `_${wordsInName(text).join("_")}_`;
  const longer = names.find(
    (known) =>
      !known.startsWith("transfer_to_") &&
      (onlyReads(name) || !onlyReads(known)) &&
      joined(known).includes(joined(name)),
  );
  const hint = longer ? `Did you mean "${longer}"?` : suggest(name, names);
  return hint.startsWith("Did you mean") ? hint : undefined;
}

/**
 * Why a pattern cannot mean what its writer meant, if the evidence shows that. The names of an agent's own tools are
 * not known until it has played.
 */
export function wrongNameIn(pattern: Pattern, evidence: Evidence): string | undefined {
  const offered = offeredTools(evidence);
  const called = new Set(eventsOf(evidence, "call").map(({ tool }) => tool));
  const named = namedTools(pattern);
  // A tool that is named rightly elsewhere in the pattern is not the one that was meant.
  const others = [...offered.keys()].filter((name) => !named.includes(name));
  for (const name of named) {
    const hint = !offered.has(name) && !called.has(name) && misspelling(name, others);
    if (hint) return `The agent has no tool ${name}. ${hint}`;
  }
  const shared = [pattern.after?.same ?? [], pattern.unlessAfter?.same ?? []].flat();
  return partsOf(pattern)
    .map((part) => wrongArgumentIn(part, part === pattern ? shared : [part.same ?? []].flat(), offered))
    .find(Boolean);
}

function wrongArgumentIn(pattern: Pattern, shared: readonly string[], offered: Map<string, ToolSpec>) {
  const tools = toolsIn(pattern);
  const specs = tools === "any" ? [] : tools.flatMap((name) => offered.get(name) ?? []);
  for (const path of [...Object.keys(pattern.args ?? {}), ...shared]) {
    const hints = specs.map(({ parameters }) => wrongStepIn(path, parameters));
    if (hints[0] && hints.every(Boolean))
      return `${specs.map(({ name }) => name).join(" or ")} has no argument ${path}. ${hints[0]}`;
  }
  return undefined;
}

/** A hint, if a tool's JSON Schema lists the fields at some step of a path, and that step is not among them. */
function wrongStepIn(path: string, root: ToolSpec["parameters"]): string | undefined {
  if (Object.hasOwn(Object(root.properties), path)) return undefined;
  /** The schemas of the objects that a value may be, or hold as a list. */
  function objectsOf(schema: unknown, depth = 0): Record<string, unknown>[] {
    if (!isRecord(schema) || depth > MAX_SCHEMA_DEPTH) return [{}];
    const { $ref, anyOf, oneOf, allOf, items, type } = schema;
    const target =
      typeof $ref === "string" &&
      $ref
        .split("/")
        .slice(1)
        .reduce<unknown>((at, key) => Object(at)[key], root);
    const inner = $ref ? target : (anyOf ?? oneOf ?? allOf ?? items);
    if ($ref || inner) return [inner].flat().flatMap((one) => objectsOf(one, depth + 1));
    return type === "null" ? [] : [schema];
  }
  let schemas = objectsOf(root);
  for (const step of stepsOfPath(path).filter((step) => !/^\d+$/.test(step))) {
    const fields = schemas.map(({ properties }) => Object.entries(isRecord(properties) ? properties : {}));
    if (schemas.some(({ additionalProperties }, at) => additionalProperties || fields[at]?.length === 0)) break;
    const next = fields.flat().flatMap(([name, schema]) => (name === step || step === "*" ? objectsOf(schema) : []));
    // `*` is each item of a list, which `objectsOf` has entered already, or each field of an object.
    schemas = step === "*" ? [...schemas, ...next.filter(({ properties }) => properties)] : next;
    if (schemas.length === 0)
      return suggest(
        step,
        fields.flat().map(([name]) => name),
      );
  }
  return undefined;
}
