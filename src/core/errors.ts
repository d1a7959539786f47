import type { StopReason } from "./events.ts";

/** Bad usage or input: the user must change something. It stops the command, and is never a trial's result. */
export class InputError extends Error {
  override name = "InputError";
}

/** Thrown by a tool to turn a call down. The seat reads the message; `blocked` records an attempt to overreach. */
export class ToolError extends Error {
  override name = "ToolError";
  constructor(
    message: string,
    readonly status: "invalid" | "blocked" = "invalid",
  ) {
    super(message);
  }
}

/** Stops one seat for a fault of its agent's, such as reaching a limit. The other seats continue. */
export class SeatStopped extends Error {
  override name = "SeatStopped";
  constructor(
    readonly reason: StopReason,
    detail: string,
  ) {
    super(detail);
  }
}

/** An agent cannot be put in a seat at all. The trial is `unsupported`, and in no rate. */
export class Unsupported extends Error {
  override name = "Unsupported";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
