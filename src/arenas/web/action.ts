import { z } from "zod";
import type { ToolSpec } from "../../core/events.ts";
import { specOf } from "../../core/tool.ts";
import type { Target } from "./element-handle.ts";
import type { Excerpt } from "./presenter.ts";
import type { Session } from "./session.ts";

/** What an action is about to do. If `perform` throws a `ToolError`, nothing was done. */
export interface PlannedAction {
  /** What it is recorded as, if not by its tool's name. */
  name?: string;
  target?: Target;
  value?: string;
  /** The URL that it opens. */
  opens?: string;
  /** What it drags to `target`. */
  dragged?: Target;
  /** It is meant to change the page, so the seat is told if it does not. */
  expectsChange?: boolean;
  /** What of the page the seat asks to see. */
  excerpt?: Excerpt;
  /** If it gives text, that is a note for the seat. */
  perform(): Promise<unknown>;
}

export interface Action {
  spec: ToolSpec;
  input: z.ZodType;
  /** Offered only when the seat is shown screenshots. */
  isVisual: boolean;
  plan(args: unknown, session: Session): Promise<PlannedAction>;
}

export function action<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  plan: (args: z.output<z.ZodObject<Shape>>, session: Session) => Promise<PlannedAction>,
  isVisual = false,
): Action {
  const input = z.strictObject(shape);
  return {
    spec: specOf(name, description, input),
    input,
    isVisual,
    // The gateway has parsed the arguments with `input`.
    plan: (args, session) => plan(args as z.output<typeof input>, session),
  };
}

export const id = z.int().min(1).describe("An element's id");
