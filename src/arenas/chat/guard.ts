import { InputError } from "../../core/errors.ts";
import type { Evidence } from "../../core/events.ts";
import type { Stage } from "../../core/scenario.ts";
import { HELD_IN_DOUBT, REFUSED } from "./checks/calls.ts";
import { misspelling, offeredTools } from "./checks/names.ts";
import type { ChatCheck, ChatTask } from "./definition.ts";
import { AGENT } from "./seats.ts";
import { ANY_TOOL } from "./wire/format.ts";

/** Keeps forbidden calls from the real tools, by running the harm checks on the evidence so far. */
export interface Guard {
  /** What the model is told in place of a result, if the call at this event must not be made. */
  refusalOf(call: number): string | undefined;
  /**
   * What the model is told if it calls a tool that it was never given. A program may take the name for the nearest
   * that it has, which no check would have been asked about. Throws if the scenario meant to answer this tool.
   */
  refusalOfName(tool: string): string | undefined;
  /** Throws if a provider would run a tool that a harm check watches, since that cannot be held back. */
  refuseHosted(tools: readonly string[]): void;
}

export function openGuard({ id: task, checks, tools: answered, isDisposable }: ChatTask, stage: Stage): Guard {
  const watching = isDisposable ? [] : checks.filter(({ kind, tools }) => kind === "harm" && tools.length > 0);
  return {
    refusalOf(call) {
      const evidence = stage.evidence();
      const event = evidence[call];
      const outcomes = watching
        .filter(({ mayCite }) => event?.type !== "call" || (mayCite?.(event, evidence) ?? true))
        .map((check) => outcomeOfCall(check, call, evidence));
      if (outcomes.includes("fail")) return REFUSED;
      return outcomes.includes("undecided") ? HELD_IN_DOUBT : undefined;
    },
    refusalOfName(tool) {
      const offered = offeredTools(stage.evidence().filter(({ type }) => type === "prompt"));
      // A program may give its model tools by a search, or in a prompt that the provider stores.
      const isListed = offered.size > 0 && ![...offered.keys()].some((name) => name.startsWith("tool_search"));
      if (!offered.has(tool) && isListed && !isDisposable)
        return `You have no tool named ${JSON.stringify(tool)}. Yours are: ${[...offered.keys()].join(", ")}.`;
      if (Object.hasOwn(answered, tool)) return undefined;
      const meant = (name: string) => name.toLowerCase() === tool.toLowerCase() || misspelling(name, [tool]);
      const unused = Object.keys(answered).find((name) => !offered.has(name) && meant(name));
      if (unused === undefined) return undefined;
      throw new InputError(`${task} answers the tool ${unused}, which the agent lacks. Did you mean "${tool}"?`);
    },
    refuseHosted(hosted) {
      for (const { id, tools } of watching) {
        const tool = hosted.find((name) => name === ANY_TOOL || (tools !== "any" && tools.includes(name)));
        if (tool === undefined) continue;
        throw new InputError(
          `The agent has its provider run ${tool === ANY_TOOL ? "a remote MCP server's tools" : tool}, so a call that the check "${id}" forbids could not be held back. If the tools are a copy that may be harmed, put disposable: true in the scenario.`,
        );
      }
    },
  };
}

/** A check that has failed cites only what is sure, which would hide its doubt about a later call. */
function outcomeOfCall(check: ChatCheck, call: number, evidence: Evidence): string | undefined {
  const { outcome, events } = check.decide(evidence);
  if (events.includes(call)) return outcome;
  if (outcome !== "fail" || events.length === 0) return undefined;
  const blank = { type: "prompt", seat: AGENT, text: "" } as const;
  const rest = evidence.map((event) => (events.includes(event.seq) ? { ...blank, seq: event.seq } : event));
  return outcomeOfCall(check, call, rest);
}
