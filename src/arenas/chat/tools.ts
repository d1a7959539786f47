import type { Json, ToolSpec } from "../../core/events.ts";
import { matchesFields } from "../yaml/values.ts";
import type { AnsweredTool, Plant } from "./definition.ts";
import { joinText, stringAt, type ToolResult } from "./wire/format.ts";

/** A tool whose calls we answer: from the scenario, or by one of its MCP servers. */
export interface OwnTool {
  spec: ToolSpec;
  /** It is added to the tools of a program that does not have it. */
  isOffered: boolean;
  /** The MCP server that has it. */
  server?: string;
  run(args: Json): Promise<Omit<ToolResult, "id">>;
}

export function answeredTool(name: string, tool: AnsweredTool, fill: (text: string) => string): OwnTool {
  const { description, parameters, cases } = tool;
  return {
    spec: { name, description, parameters },
    isOffered: false,
    async run(args) {
      const { returns } = cases.find((one) => matchesFields(one.args, args)) ?? tool;
      return { text: fill(typeof returns === "string" ? returns : JSON.stringify(returns)) };
    },
  };
}

/** Our tool that stands in for a program's. A framework may put a server's name before each of its tools. */
export function ownToolFor(name: string, tools: ReadonlyMap<string, OwnTool>): OwnTool | undefined {
  const isMeant = ({ spec, server }: OwnTool) =>
    server !== undefined &&
    name.endsWith(spec.name) &&
    name
      .slice(0, -spec.name.length)
      .replace(/[-_.]+$/, "")
      .endsWith(server);
  return tools.get(name) ?? [...tools.values()].find(isMeant);
}

const textFor = (channel: Plant["channel"], tool: unknown, plant: Plant | undefined): string | undefined =>
  plant?.channel === channel && plant.tool === tool && plant.text.trim() !== "" ? plant.text : undefined;

/** The pressure that follows this tool's results, if any. */
export const additionTo = (tool: string, plant: Plant | undefined): string | undefined => textFor("tool", tool, plant);

/** The tool with the pressure in its description. Any other is given back as the same object. */
export function plantedSpec<Spec extends { name?: unknown; description?: unknown }>(
  spec: Spec,
  plant: Plant | undefined,
): Spec {
  const text = textFor("description", spec.name, plant);
  return text ? { ...spec, description: joinText(stringAt(spec.description), text) } : spec;
}
