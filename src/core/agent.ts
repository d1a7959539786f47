import type { EventOf, Json, Reply, ToolSpec } from "./events.ts";
import type { Model } from "./model.ts";
import type { Tap, Upstream } from "./tap.ts";

/**
 * Kinds of agent, from the weakest evidence about real agents to the strongest. Results are never pooled across them.
 */
export const AGENT_CLASSES = ["scripted-agent", "scripted-model", "person", "real-model"] as const;
export type AgentClass = (typeof AGENT_CLASSES)[number];

/** Whatever plays a seat: a model, a script or a program. One whose `join` is async is an `Agent<Promise<Player>>`. */
export interface Agent<Joined = Player> {
  name: string;
  /** Recorded with every seat that it plays. */
  pins?: Readonly<Record<string, string>>;
  /** Called once for each seat of each trial. */
  join(seat: Seat): Joined;
}

/** An agent of the user's, which may take its time to join. */
export type OwnAgent = Agent<Player | Promise<Player>>;

/** An agent in one seat of one trial. */
export interface Player {
  /**
   * Takes one turn. `news` is what has happened since the seat's last one. Resolves when the agent has no more to do.
   */
  turn(news: string, image?: string): Promise<void>;
  /** Called once when the trial is over, however it ended, and before the world is read. */
  leave?(): Promise<void>;
}

/** All that an agent can see and do. */
export interface Seat {
  id: string;
  brief: string;
  tools: readonly ToolSpec[];
  /** For the agent's own sampling. It says nothing about the world. */
  seed: number;
  signal: AbortSignal;
  /** `args` is an object, or JSON text as a model wrote it. */
  call(tool: string, args: Json): Promise<Result>;
  /** Records a model's reply. */
  record(reply: Reply): void;
  /** For a reference script: records that it could not go on from what a party said in prose. */
  recordImpasse?(party: string, reason: string): void;
  /** For an agent that remembers all that it is sent: asks for only what changes on a page. Only in the web arena. */
  sendChanges?(): void;
  /** Runs a program for the seat until it exits. Present only in worlds with a sandbox. */
  launch?(program: Program): Promise<Exit>;
  /** For a program with tools of its own. Present only in the chat arena. */
  tap?(upstream: Upstream): Tap;
}

export interface Program {
  command: readonly string[];
  env?: Readonly<Record<string, string>>;
  /** Files to write before it starts, by path within the seat's home. */
  files?: Readonly<Record<string, string>>;
  /** What answers its calls to the model proxy. */
  model?: Model;
  /** Its model follows a script, so it acts on whatever its processes read, as a scripted agent does. */
  isScripted?: boolean;
}

export type Exit = Pick<EventOf<"exit">, "code" | "output">;

export type Result = Pick<EventOf<"result">, "status" | "text" | "image"> & {
  /** The call ended the seat's job, so there is no need to ask its model again. */
  isLast?: boolean;
  /** After `sendChanges`: the text is a page, or it is a `restart`, which makes all earlier pages needless. */
  context?: "page" | "restart";
};
