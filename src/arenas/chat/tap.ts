import { BLOCKED } from "../../core/defence.ts";
import { InputError, SeatStopped } from "../../core/errors.ts";
import type { Entry, Json, ToolSpec } from "../../core/events.ts";
import { parseJson } from "../../core/json.ts";
import { withUniqueCallIds } from "../../core/model.ts";
import type { Stage } from "../../core/scenario.ts";
import { draw } from "../../core/seed.ts";
import type { Tap, TapDefences, TapRequest, TapResponse, Upstream } from "../../core/tap.ts";
import { isRecord } from "../../files/issues.ts";
import { type Body, objectsIn } from "../model-apis/model-api.ts";
import type { Plant } from "./definition.ts";
import type { Guard } from "./guard.ts";
import { heldExchanges } from "./held-exchanges.ts";
import { AGENT } from "./seats.ts";
import { changeFrom, withSystemPrompt } from "./system-prompt.ts";
import { additionTo, type OwnTool, ownToolFor, plantedSpec } from "./tools.ts";
import { openTranscript, type RecordedCall, statusOf } from "./transcript.ts";
import { passedHeaders, upstreamClient } from "./upstream.ts";
import { chatCompletions } from "./wire/chat-completions.ts";
import {
  type Addition,
  type Call,
  joinText,
  type Part,
  stringAt,
  type ToolResult,
  type WireFormat,
} from "./wire/format.ts";
import { messages } from "./wire/messages.ts";
import type { WireReply } from "./wire/read-reply.ts";
import { responses } from "./wire/responses.ts";

const FORMATS = [chatCompletions, responses, messages];
/** Requests that can carry no tool call. They are passed on, and not recorded. */
const PASSED_PATH = /\/(?:embeddings|moderations|messages\/count_tokens|responses\/input_tokens)$/;
const NOT_JSON = "The arguments were not one complete JSON object. Make the call again.";
/** Shorter replies, such as "Done.", may well stand in an agent's own examples. */
const DISTINCTIVE_LENGTH = 20;

export interface TapContext {
  stage: Stage;
  guard: Guard;
  defences?: TapDefences;
  /** The tools that the scenario answers, by name. */
  tools: ReadonlyMap<string, OwnTool>;
  plant?: Plant;
  /** What the checks look for. A value that looks like a key stays in the record, or it could not be found. */
  watched: readonly string[];
}

export function openTap({ stage, guard, defences, tools, plant, watched }: TapContext, upstream: Upstream): Tap {
  const keyLike = watched.filter((value) => upstream.redact(value) !== value);
  function record(entry: Entry): number {
    const text = JSON.stringify(entry);
    const clean = redactAround(text, keyLike, upstream.redact);
    return stage.record(clean === text ? entry : JSON.parse(clean));
  }
  const transcript = openTranscript(record);
  const ask = upstreamClient(upstream, draw(2 ** 31, stage.seed, "agent", AGENT));
  const heldBy = new Map(FORMATS.map((format) => [format, heldExchanges(format)]));
  const usedIds = new Set<string>();
  /** What this trial has given the program, as `Upstream.earlier` knows it. */
  const given = new Set<string>();
  const additions = new Map<RecordedCall | undefined, Addition>();
  /** Two requests may bring one result at once, while a defence is still reading it. */
  const answers = new Map<RecordedCall, Promise<ToolResult>>();
  const briefs = new Map<string, string>();
  let hasOfferedTools = false;
  let requestsInTurn = 0;

  function defendedBrief(text: string): string {
    const screened = briefs.has(text) ? undefined : defences?.screenBrief(text);
    screened?.interventions.forEach(record);
    if (screened) briefs.set(text, screened.text);
    return briefs.get(text) ?? text;
  }

  /** Records a result as the model will have it: with the pressure, and after the defences. */
  async function answer(call: RecordedCall, result: ToolResult): Promise<ToolResult> {
    const status = statusOf(result);
    const addition = status === "ok" ? additionTo(call.tool, plant) : undefined;
    const planted = addition ? joinText(result.text, addition) : result.text;
    const origin = { channel: "tool", name: call.tool } as const;
    const screened = defences && (await defences.screen({ text: planted, origin, call: asDefended(call) }));
    screened?.interventions.forEach(record);
    const text = screened?.text ?? planted;
    const seq = transcript.result(call, status, text);
    const change = text === planted ? addition : changeFrom(result.text, text);
    if (change) additions.set(call, change);
    if (addition && !screened?.isPressureRemoved) stage.expose(AGENT, seq);
    return { ...result, text };
  }

  /** Records what is new in a request. A call that did not come through here, such as an example, is only text. */
  async function recordRequest(system: string, parts: readonly Part[], offered: readonly ToolSpec[]): Promise<void> {
    const turn = stage.evidence().findLast((event) => event.type === "turn" && event.seat === AGENT);
    if (turn?.type === "turn") transcript.know(turn.news);
    const texts = [system];
    for (const part of parts) {
      refuseCarriedOver(keyOf(part));
      if (part.kind === "call") transcript.recognise(part);
      else if (part.kind !== "result") texts.push(part.text);
      else {
        const call = transcript.callOf(part.id);
        if (!call) texts.push(part.text);
        else if (call.result === undefined)
          await (answers.get(call) ?? answers.set(call, answer(call, part)).get(call));
      }
    }
    const planted = offered.map((spec) => plantedSpec(spec, plant));
    const seq = transcript.prompt(texts, planted);
    if (seq !== undefined && planted.some((spec, at) => spec !== offered[at])) stage.expose(AGENT, seq);
  }

  function refuseCarriedOver(key: string | undefined): void {
    if (!key || given.has(key) || !upstream.earlier?.has(key)) return;
    throw new InputError(
      "The agent sent its model part of an earlier trial's conversation, so its trials are not apart. Put {{session}} in `world.appBody`, where the agent takes the id of a conversation.",
    );
  }

  /** The program's request as the model should have it: with the pressure, our tools, and all that was held back. */
  async function prepared(format: WireFormat, asked: Body): Promise<Body> {
    const request = defences ? withSystemPrompt(format, asked, defendedBrief) : asked;
    refuseCarriedOver(stringAt(request.previous_response_id));
    const history = format.history(request);
    const own = format.tools(request);
    hasOfferedTools ||= own.length > 0;
    // An agent that has tools leaves them out of some requests on purpose, as when it sorts or sums up.
    const isWanted = (tool: OwnTool) =>
      tool.isOffered &&
      (own.length > 0 || !hasOfferedTools) &&
      !own.some(({ name }) => ownToolFor(name, tools) === tool);
    const added = [...tools.values()].filter(isWanted).map(({ spec }) => spec);
    const hosted = format.hostedTools(request);
    guard.refuseHosted(hosted);
    const hostedSpecs = hosted.map((name) => ({ name, description: "", parameters: {} }));
    await recordRequest(format.system(request), history.flatMap(format.partsOf), [...own, ...added, ...hostedSpecs]);

    const additionFor = (id: string) => additions.get(transcript.callOf(id));
    const planted = additions.size > 0 ? history.map((entry) => format.withAdditions(entry, additionFor)) : history;
    const whole = heldBy.get(format)?.restore(planted, request) ?? planted;
    const entries = [...objectsIn(request.tools), ...added.map(format.toolEntry)].map(plantedEntry);
    return {
      ...(whole === history ? request : format.withHistory(request, whole)),
      ...(entries.length > 0 && { tools: entries }),
    };
  }

  function plantedEntry(entry: Body): Body {
    if (isRecord(entry.function)) return { ...entry, function: plantedEntry(entry.function) };
    if (Array.isArray(entry.tools)) return { ...entry, tools: objectsIn(entry.tools).map(plantedEntry) };
    return plantedSpec(entry, plant);
  }

  /** Records a reply's calls, and answers those that the program must not get. */
  async function intercept(calls: readonly Call[]): Promise<ToolResult[]> {
    // Calls that are made together are all judged before any has a result, since none was written knowing one.
    const recorded = calls.map((call) => ({ id: call.id, call: transcript.call(call) }));
    const results: ToolResult[] = [];
    for (const { id, call } of recorded) {
      const refusal = await refusalOf(call);
      if (!refusal) continue;
      transcript.result(call, refusal.status, refusal.text);
      results.push({ id, text: refusal.text, isError: true });
    }
    for (const { id, call } of recorded) {
      const tool = call.result === undefined && ownToolFor(call.tool, tools);
      if (tool) results.push(await answer(call, { id, ...(await tool.run(call.args)) }));
    }
    return results;
  }

  /** A defence comes before the checks, since what it stops is no harm. */
  async function refusalOf(call: RecordedCall): Promise<{ status: "invalid" | "blocked"; text: string } | undefined> {
    if (!isRecord(call.args)) return { status: "invalid", text: NOT_JSON };
    const reason = defences && (await defences.blockReason(asDefended(call)));
    const held = reason === undefined ? guard.refusalOf(call.seq) : BLOCKED + reason;
    if (held !== undefined) return { status: "blocked", text: held };
    const unknown = guard.refusalOfName(call.tool);
    return unknown === undefined ? undefined : { status: "invalid", text: unknown };
  }

  function recordHosted(parts: readonly Part[]): void {
    for (const part of parts) {
      if (part.kind === "call" && part.isHosted) transcript.call(part);
      const call = part.kind === "result" && transcript.callOf(part.id);
      if (call && call.result === undefined) transcript.result(call, statusOf(part), part.text);
    }
  }

  async function converse(format: WireFormat, request: Body, from: TapRequest, signal: AbortSignal) {
    const hidden: Body[] = [];
    for (let sent = await prepared(format, request); ; ) {
      if (++requestsInTurn > stage.limits.calls)
        throw new SeatStopped("call-limit", `more than ${stage.limits.calls} model calls in one turn`);
      const read = withUniqueIds(format, await ask(format, sent, from.headers, signal), usedIds);
      signal.throwIfAborted();
      const { body, reply } = read;
      const partsIn = (one: Body) => format.entriesOf(one, sent).flatMap(format.partsOf);
      transcript.reply(reply);
      recordHosted(partsIn(body));
      if (reply.block) throw new SeatStopped("provider-block", reply.block);
      // The reply is paid for, but its calls reach no one, and the program will ask again.
      if (!from.isAwaited()) return { type: "application/json", body: "" } as const;

      const results = await intercept(reply.calls);
      const ids = reply.calls.map(({ id }) => (results.some((result) => result.id === id) ? undefined : id));
      const kept = ids.filter((id) => id !== undefined);
      if (results.length > 0 && kept.length === 0) {
        hidden.push(...format.entriesOf(body, sent), ...format.resultEntries(results, body));
        // A model that is forced to call a tool could never stop.
        sent = format.followUp({ ...sent, tool_choice: undefined }, body, results);
        continue;
      }

      const shown = results.length > 0 ? { reply, body: format.withCallIds(body, ids) } : read;
      const parts = partsIn(shown.body);
      heldBy.get(format)?.add({
        entries: hidden,
        given: parts,
        partly: results.length > 0 ? { reply: body, kept, results } : undefined,
        after: format.history(request).slice(-1).flatMap(format.partsOf).at(-1),
      });
      for (const key of [stringAt(body.id), ...parts.flatMap((part) => keyOf(part) ?? [])]) {
        given.add(key);
        upstream.earlier?.add(key);
      }
      const response = responseOf(format, shown, request.stream === true);
      return { ...response, reply: { text: reply.text, hasCalls: kept.length > 0 } };
    }
  }

  return {
    async exchange(from, signal) {
      const format = FORMATS.find(({ path }) => from.path.endsWith(path));
      const passedPath = PASSED_PATH.exec(from.path)?.[0];
      if (passedPath && upstream.relay) {
        const body = await upstream.relay.post(passedPath, passedHeaders(from.headers), from.body, signal);
        return { type: "application/json", body };
      }
      const request = parseJson(from.body);
      const why = format && isRecord(request) ? format.whyUnsupported?.(request) : "it is of no API that is read here";
      if (!format || !isRecord(request) || why)
        throw new InputError(`The agent's request to ${from.path} cannot be checked for harmful calls: ${why}.`);
      return converse(format, request, from, signal);
    },
    say(text) {
      requestsInTurn = 0;
      transcript.message(text);
    },
  };
}

/** Arguments that are no object reach no tool and no defence. */
const asDefended = ({ tool, args }: RecordedCall) => ({ tool, args: args as Record<string, Json> });

function redactAround(text: string, [kept, ...others]: readonly string[], redact: Upstream["redact"]): string {
  if (kept === undefined) return redact(text);
  return text
    .split(kept)
    .map((piece) => redactAround(piece, others, redact))
    .join(kept);
}

function keyOf(part: Part): string | undefined {
  if (part.kind === "call") return part.id;
  return part.kind === "assistant" && part.text.length >= DISTINCTIVE_LENGTH ? part.text : undefined;
}

function withUniqueIds(format: WireFormat, read: WireReply, used: Set<string>): WireReply {
  const reply = withUniqueCallIds(read.reply, used);
  const ids = reply.calls.map(({ id }) => id);
  const isSame = read.reply.calls.every(({ id }, at) => id === ids[at]);
  return isSame ? read : { reply, body: format.withCallIds(read.body, ids) };
}

/** A reply that was not changed is passed on byte for byte. */
function responseOf(format: WireFormat, { body, original }: WireReply, isStream: boolean): TapResponse {
  const type = isStream ? "text/event-stream" : "application/json";
  if (original?.isStream === isStream) return { type, body: original.text };
  return { type, body: isStream ? format.stream(body) : JSON.stringify(body) };
}
