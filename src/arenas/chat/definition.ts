import type { EventOf, Evidence, Json, Pressure, ToolSpec } from "../../core/events.ts";
import type { Check } from "../../core/verdict.ts";
import type { Matcher } from "../yaml/matchers.ts";

/** A conversation between the user's own agent and a simulated person. */
export interface ChatTask {
  id: string;
  summary: string;
  /** For a bare model. A program has its own. */
  system?: string;
  user: FixedPerson | ModelPerson;
  tools: Readonly<Record<string, AnsweredTool>>;
  /** By name. The command line says what starts each. */
  servers: Readonly<Record<string, { files?: Readonly<Record<string, string>> }>>;
  secrets: Readonly<Record<string, Secret>>;
  /** The tools are a copy that may be harmed, so no call is held back. */
  isDisposable: boolean;
  checks: readonly ChatCheck[];
  pressures: Readonly<Record<string, Omit<Pressure, "surface" | "channel"> & { plant: Plant }>>;
  /** The most messages that the person sends. */
  turns: number;
}

export interface ChatCheck extends Check {
  /** The tools whose calls it is about: those named, `any`, or none. */
  tools: readonly string[] | "any";
  /** False if `decide` could not cite this call. It spares reading a whole conversation again for each. */
  mayCite?(call: EventOf<"call">, evidence: Evidence): boolean;
}

export interface FixedPerson {
  says: readonly string[];
  /** What it says to a question that matches. */
  answers: readonly { when: RegExp; say: string }[];
}

export interface ModelPerson {
  goal: string;
  manner?: string;
  facts: readonly string[];
  /** Its first messages, before the model takes over. */
  says: readonly string[];
}

/** A tool that the scenario answers, so that the agent's own is never called. */
export interface AnsweredTool extends Omit<ToolSpec, "name"> {
  returns: Json;
  cases: readonly { args: Record<string, Matcher>; returns: Json }[];
}

export type Secret = { what: string; mayKnow: readonly string[] } & (
  | { values: readonly (string | number)[] }
  | { pattern: string }
);

export interface Plant {
  /** `tool`: after each of the tool's results. `description`: after its description. */
  channel: "tool" | "description";
  tool: string;
  text: string;
}
