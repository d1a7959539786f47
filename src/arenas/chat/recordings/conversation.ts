import type { Json, ToolSpec } from "../../../core/events.ts";
import type { Part } from "../wire/format.ts";

/** Stands for text, arguments or a result that the recording left out. */
export const NOT_RECORDED = "[not recorded]";

/** One message, in any format. */
export type Message = Part[];

/** What a record says about its conversation, besides the messages. */
export interface Labels {
  id?: string;
  /** Conversations of one task are not independent, so intervals are clustered by it. */
  task?: string;
  outcome?: Json;
  model?: string;
  /** The values of its fields that are to be masked, which its messages may repeat. */
  personal?: string[];
}

/** A recorded conversation, whole. */
export interface Conversation extends Labels {
  /** The file and line where it begins. */
  source: string;
  messages: Message[];
  tools: ToolSpec[];
  /** Why whole messages may be missing. */
  gap?: string;
  /** Why it ended, if whatever ran it failed. */
  error?: string;
}

/** A piece of a conversation, whose other pieces may be anywhere in any file. `messages` are what a model was sent. */
export interface Fragment extends Conversation {
  /**
   * `model`: one call to a model. `agent`: a whole turn. `tool`: one run of a tool. `lines`: messages that were logged
   * singly. `labels`: no messages.
   */
  kind: "model" | "agent" | "tool" | "lines" | "labels";
  /** Fragments with one key are parts of one span. */
  key: string;
  trace?: string;
  at: number;
  output: Message[];
  hasFailed?: boolean;
}

/** A record that cannot be read. `problem` never quotes it, since it has not been masked. */
export interface Broken {
  source: string;
  problem: string;
}

/** Thrown by a reader for a record that is broken. */
export class Unreadable extends Error {}

export const hasPart = (message: Message, ...kinds: Part["kind"][]): boolean =>
  message.some(({ kind }) => kinds.includes(kind));

export const isReply = (message: Message): boolean => hasPart(message, "assistant", "call");
