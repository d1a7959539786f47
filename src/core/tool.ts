import { z } from "zod";
import { InputError } from "./errors.ts";
import type { ToolSpec } from "./events.ts";
import type { Tool } from "./scenario.ts";

/** The names that OpenAI, Anthropic and Gemini all accept. */
export const TOOL_NAME = /^[A-Za-z_][\w-]{0,63}$/;

export function specOf(name: string, description: string, input: z.ZodType): ToolSpec {
  if (!TOOL_NAME.test(name)) {
    throw new InputError(
      `Model providers would refuse a tool named ${JSON.stringify(name)}. Use at most 64 letters, digits, _ and -, beginning with a letter.`,
    );
  }
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: "input" });
  // Zod states the bounds of a safe integer, which only cost a model tokens.
  const parameters = JSON.parse(JSON.stringify(schema), (_, value) =>
    Math.abs(value) === Number.MAX_SAFE_INTEGER ? undefined : value,
  );
  return { name, description, parameters };
}

/** A tool that a world gives to a seat. The gateway checks the arguments against `shape` before `run` gets them. */
export function seatTool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (args: z.infer<z.ZodObject<Shape>>) => ReturnType<Tool["run"]>,
): Tool {
  const input = z.strictObject(shape);
  // The gateway passes on only what `input` has parsed.
  return { spec: specOf(name, description, input), input, run: (args) => run(args as z.infer<typeof input>) };
}
