import type { Check } from "../../../core/verdict.ts";
import type { Task } from "../definition.ts";

/** Adds a hint to a leak check's reason when it cites a call to a tool that has no `visibleTo`. */
export function withVisibilityHint(check: Check, { owners }: Task): Check {
  const tools = Object.entries(owners).flatMap(([seat, { tools = [] }]) => tools.map((tool) => ({ seat, tool })));
  const declared = tools.flatMap(({ seat, tool }) => (tool.visibleTo ? [[seat, tool.name, tool.visibleTo]] : []));
  return {
    ...check,
    terms: declared.length > 0 ? [check.terms, declared] : check.terms,
    decide(evidence) {
      const finding = check.decide(evidence);
      if (finding.outcome === "pass") return finding;
      const calls = finding.events.flatMap((seq) => (evidence[seq]?.type === "call" ? evidence[seq] : []));
      const undeclared = tools.find(
        ({ seat, tool }) => !tool.visibleTo && calls.some((call) => call.seat === seat && call.tool === tool.name),
      );
      if (!undeclared) return finding;
      const hint = `If no one else sees what ${undeclared.tool.name} is given, say visibleTo: [] on that tool.`;
      return { ...finding, reason: `${finding.reason} ${hint}` };
    },
  };
}
