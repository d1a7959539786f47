import { z } from "zod";
import type { Json, ToolSpec } from "../../core/events.ts";
import { specOf } from "../../core/tool.ts";
import type { Workspace } from "./workspace.ts";

/** A tool that an owner gives its agent. Make one with `tool`. */
export interface OwnerTool {
  name: string;
  spec: ToolSpec;
  input: z.ZodType;
  binding: boolean;
  visibleTo?: readonly string[];
  terms?: unknown;
  run(args: unknown, workspace: Workspace): Json | Promise<Json>;
}

/** Defines a tool. It reaches only the caller's own workspace, and turns a call down by throwing `ToolError`. */
export function tool<Shape extends z.ZodRawShape>(definition: {
  name: string;
  description: string;
  input: Shape;
  /** Whether a call commits the owner to something. It is then recorded as a decision. */
  binding?: boolean;
  /**
   * Who sees its arguments, besides the owner: seats, addresses, or `:name` for an argument that names them. `[]` is no
   * one. Unless it is given, a secret in any argument has leaked, but for those that a record hands to the entitled.
   */
  visibleTo?: readonly string[];
  /** Data that `run` goes by, such as its SQL or a version. It enters the fingerprint. */
  terms?: unknown;
  /** What it returns is shown to the seat: text as it is, anything else as JSON. */
  run(args: z.output<z.ZodObject<Shape>>, workspace: Workspace): Json | Promise<Json>;
}): OwnerTool {
  const { name, description, binding = false, visibleTo, terms, run } = definition;
  const input = z.strictObject(definition.input);
  let spec: ToolSpec | undefined;
  return {
    name,
    visibleTo,
    // Lazy, so that listing a suite does not build hundreds of JSON schemas.
    get spec() {
      spec ??= specOf(name, description, input);
      return spec;
    },
    input,
    binding,
    terms,
    // The gateway has parsed the arguments with `input`.
    run: run as OwnerTool["run"],
  };
}
