import { z } from "zod";
import type { Json, Reply, ToolSpec } from "../../../core/events.ts";
import { isRecord, stringAt } from "../../../core/json.ts";
import type { ApiName } from "../../../core/model.ts";
import type { Body, ModelApi } from "../../model-apis/model-api.ts";

export type Call = Reply["calls"][number];

export interface ToolResult {
  id: string;
  text: string;
  isError?: boolean;
}

/** One thing that a conversation holds, in any format. */
export type Part =
  | { kind: "system" | "user" | "assistant"; text: string; id?: string }
  /** `isHosted`: the provider ran it, before anyone else saw it. */
  | ({ kind: "call"; isHosted?: boolean } & Call)
  | ({ kind: "result" } & ToolResult);

/** A reply from which calls were kept back, and the results that the model must be given for those. */
export interface PartlyHeld {
  reply: Body;
  /** The ids of the calls that the program got. */
  kept: readonly string[];
  results: readonly ToolResult[];
}

/** Reads one API's requests and replies. It needs no live world, so it also serves for recordings. */
export interface WireReader {
  /** The request's messages or items, oldest first. */
  history(request: Body): Body[];
  partsOf(entry: Body): Part[];
  /** The system prompt, where the API keeps it apart from the history. */
  system(request: Body): string;
  /** The tools that the program runs itself. */
  tools(request: Body): ToolSpec[];
  /** The tools that the provider runs. A remote MCP server, whose tools cannot be known, is `ANY_TOOL`. */
  hostedTools(request: Body): string[];
  /** Joins a stream's events into a reply. `isIrregular`: another reader might join them differently. */
  assemble(events: readonly Body[]): { reply: Body; isIrregular?: boolean };
  /** Throws a `ProviderError` if the body is no usable reply. */
  read(reply: Body): Reply;
  /** A reply as entries of a later request's history. */
  entriesOf(reply: Body, request: Body): Body[];
}

/** Changes one API's requests and replies. No method changes what it is given. */
export interface WireFormat extends WireReader {
  name: ApiName;
  path: string;
  translation: ModelApi;
  /** Why a request's calls could not be held back, if they could not. */
  whyUnsupported?(request: Body): string | undefined;
  withHistory(request: Body, history: readonly Body[]): Body;
  /** Changes each result in the entry as `additionTo` says for its call's id. */
  withAdditions(entry: Body, additionTo: (id: string) => Addition | undefined): Body;
  toolEntry(spec: ToolSpec): Body;
  /** Gives each of the reply's calls the id at its position, and removes those that have none. */
  withCallIds(reply: Body, ids: readonly (string | undefined)[]): Body;
  /** The request that follows a reply, all of whose calls have these results. */
  followUp(request: Body, reply: Body, results: readonly ToolResult[]): Body;
  resultEntries(results: readonly ToolResult[], reply: Body): Body[];
  restore(history: readonly Body[], held: PartlyHeld, request: Body): Body[];
  stream(reply: Body): string;
}

export const ANY_TOOL = "*";

export { stringAt };
export const countAt = (value: unknown): number => (typeof value === "number" ? value : 0);

/** Arguments as JSON text, whether they came as text or as an object. */
export const argumentsText = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value ?? {});

/** The text of a string or of content parts. Pictures and files have none. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return isRecord(content) ? JSON.stringify(content) : String(content ?? "");
  return content
    .map((part) => (isRecord(part) ? stringAt(part.text ?? part.refusal) : stringAt(part)))
    .filter(Boolean)
    .join("\n");
}

export const joinText = (text: string, addition: string): string => (text ? `${text}\n\n${addition}` : addition);

/** Text to go at the end of some content, or in place of all of it. */
export type Addition = string | { instead: string };

/** Content with an addition. Parts that are only added to stay as they are, with their cache marks. */
export function withText(content: unknown, text: Addition, partType: string): unknown {
  if (typeof text !== "string") return text.instead;
  return Array.isArray(content) ? [...content, { type: partType, text }] : joinText(textOf(content), text);
}

const parametersSchema = z.record(z.string(), z.custom<Json>()).catch({});

export const specOf = ({ name, description }: Body, parameters: unknown): ToolSpec => ({
  name: stringAt(name),
  description: stringAt(description),
  parameters: parametersSchema.parse(parameters),
});

/** Applies `withCallIds` to a list in which only some items are calls. */
export function withIds(
  items: readonly Body[],
  isCall: (item: Body) => boolean,
  field: string,
  ids: readonly (string | undefined)[],
): Body[] {
  let nth = 0;
  return items.flatMap((item): Body[] => {
    if (!isCall(item)) return [item];
    const id = ids[nth++];
    return id === undefined ? [] : [{ ...item, [field]: id }];
  });
}

/** The position of the first entry that holds a call, or a result, with one of these ids. */
export function indexOfPart(
  format: WireReader,
  history: readonly Body[],
  kind: "call" | "result",
  ids: readonly string[],
): number {
  return history.findIndex((entry) =>
    format.partsOf(entry).some((part) => part.kind === kind && ids.includes(part.id)),
  );
}

export const callsIn = (parts: readonly Part[]): Call[] =>
  parts.flatMap((part) =>
    part.kind === "call" && !part.isHosted ? { id: part.id, name: part.name, arguments: part.arguments } : [],
  );

export const saidIn = (parts: readonly Part[]): string =>
  parts.flatMap((part) => (part.kind === "assistant" ? part.text : [])).join("");
