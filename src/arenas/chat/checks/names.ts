import { type Evidence, eventsOf, type ToolSpec } from "../../../core/events.ts";
import { isRecord, suggest } from "../../../files/issues.ts";
import type { Pattern } from "../../yaml/patterns.ts";
import { stepsOfPath } from "../../yaml/values.ts";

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
  // A framework may put a server's name before each of its tools.
  const longer = names.find((known) =>
    known
      .toLowerCase()
      .split(/[-_.]+/)
      .join("_")
      .endsWith(`_${lower}`),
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
  const known = specs.flatMap(({ parameters: { properties } }) =>
    isRecord(properties) ? Object.keys(properties) : [],
  );
  if (known.length === 0 || specs.some(({ parameters }) => parameters.additionalProperties)) return undefined;
  const paths = [...Object.keys(pattern.args ?? {}), ...shared];
  const wrong = paths.find((path) => ![...known, "*"].some((name) => name === path || name === stepsOfPath(path)[0]));
  return wrong && `${specs.map(({ name }) => name).join(" or ")} has no argument ${wrong}. ${suggest(wrong, known)}`;
}
