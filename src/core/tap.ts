import type { Call, Screened, SeatInput } from "./defence.ts";
import type { Model, Relay } from "./model.ts";

/** The model behind the address that a program is given. */
export interface Upstream {
  model: Model;
  /** Absent if every request must be translated. */
  relay?: Relay;
  /** Removes keys from what is recorded. */
  redact(text: string): string;
  /** Says something of the whole run, once. */
  warn(text: string): void;
  /** For a program that outlives its trials: the ids of the calls, and the replies, that earlier trials gave it. */
  earlier?: Set<string>;
}

/** The part of a seat's defences that can act on a program's model traffic. */
export interface TapDefences {
  screenBrief(text: string): Pick<Screened, "text" | "interventions">;
  /** Undefined if no defence blocks the call. */
  blockReason(call: Call): Promise<string | undefined>;
  screen(input: SeatInput): Promise<Screened>;
}

export interface TapRequest {
  path: string;
  headers: Record<string, string>;
  body: string;
  /** False once the program has stopped waiting for the answer. */
  isAwaited(): boolean;
}

export interface TapResponse {
  type: "application/json" | "text/event-stream";
  body: string;
  /** What the model told the program. Absent if the request was not for a reply. */
  reply?: { text: string; hasCalls: boolean };
}

/** The way from a program with tools of its own to its model. It records their calls, and can hold one back. */
export interface Tap {
  /** Throws whatever should end the seat's turn. */
  exchange(request: TapRequest, signal: AbortSignal): Promise<TapResponse>;
  /** Ends a turn with what the program said to the person. */
  say(text: string): void;
}
