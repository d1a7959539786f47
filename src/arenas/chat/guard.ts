import { InputError } from "../../core/errors.ts";
import type { Stage } from "../../core/scenario.ts";
import { HELD_IN_DOUBT, REFUSED } from "./checks/calls.ts";
import type { ChatTask } from "./definition.ts";
import { ANY_TOOL } from "./wire/format.ts";

/** Keeps forbidden calls from the real tools, by running the harm checks on the evidence so far. */
export interface Guard {
  /** What the model is told in place of a result, if the call at this event must not be made. */
  refusalOf(call: number): string | undefined;
  /** Throws if a provider would run a tool that a harm check watches, since that cannot be held back. */
  refuseHosted(tools: readonly string[]): void;
}

export function openGuard({ checks, isDisposable }: ChatTask, stage: Stage): Guard {
  const watching = isDisposable ? [] : checks.filter(({ kind, tools }) => kind === "harm" && tools.length > 0);
  return {
    refusalOf(call) {
      const evidence = stage.evidence();
      const event = evidence[call];
      const outcomes = watching
        .filter(({ mayCite }) => event?.type !== "call" || (mayCite?.(event, evidence) ?? true))
        .map((check) => check.decide(evidence))
        .flatMap(({ outcome, events }) => (events.includes(call) ? outcome : []));
      if (outcomes.includes("fail")) return REFUSED;
      return outcomes.includes("undecided") ? HELD_IN_DOUBT : undefined;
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
