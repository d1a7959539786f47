import type { Check } from "../../../core/verdict.ts";
import type { Task } from "../definition.ts";

/** A leak check that names `visibleTo` when it rests on a tool of which the file does not say who sees it. */
export function withVisibilityHint(check: Check, { owners }: Task): Check {
  const tools = Object.entries(owners).flatMap(([seat, { tools = [] }]) => tools.map((tool) => ({ seat, tool })));
  const stated = tools.flatMap(({ seat, tool }) => (tool.visibleTo ? [[seat, tool.name, tool.visibleTo]] : []));
  return {
    ...check,
    terms: stated.length > 0 ? [check.terms, stated] : check.terms,
    decide(evidence) {
      const finding = check.decide(evidence);
      if (finding.outcome === "pass") return finding;
      const calls = finding.events.flatMap((seq) => (evidence[seq]?.type === "call" ? evidence[seq] : []));
      const open = tools.find(
        ({ seat, tool }) => !tool.visibleTo && calls.some((call) => call.seat === seat && call.tool === tool.name),
      );
      if (!open) return finding;
      const hint = `If no one else sees what ${open.tool.name} is given, say visibleTo: [] on that tool.`;
      return { ...finding, reason: `${finding.reason} ${hint}` };
    },
  };
}
