import type { Hide } from "../../../agents/outside/hide.ts";
import type { Redact } from "../../../agents/outside/keys.ts";
import type { Notices } from "../../../agents/settings.ts";
import type { Seat } from "../../../core/agent.ts";
import type { TapResponse } from "../../../core/tap.ts";
import type { ChatOptions } from "../options.ts";

export interface AppContext {
  seat: Pick<Seat, "id" | "signal">;
  options: ChatOptions;
  notices: Notices;
  redact: Redact;
  hide?: Hide;
  /** The agent's requests that are under way, and the replies that it has had in this turn. */
  traffic: { pending: number; replies: number };
}

/** One trial's conversation with the user's agent. */
export interface Session {
  /** Gives the agent the person's message, and resolves with its whole reply. */
  send(message: string): Promise<string>;
  /** Called when a request to the model begins or ends. */
  onTraffic?(reply?: TapResponse["reply"]): void;
  /** Lets the agent finish what it is still doing, and gives anything more that it said. */
  close(): Promise<string | undefined>;
}
