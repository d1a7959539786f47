import { z } from "zod";
import { connect } from "../agents/models.ts";
import { type Connection, type ModelChoice, type ModelSettings, SILENT } from "../agents/settings.ts";
import { messageOf } from "../core/errors.ts";
import type { Reply } from "../core/events.ts";
import { isRecord, parseJson } from "../core/json.ts";
import { withoutKeys } from "../core/keys.ts";
import { specOf } from "../core/tool.ts";
import { priceOf } from "../metrics/cost.ts";
import { resolvePrices } from "../metrics/prices.ts";
import type { Diagnosis } from "./diagnose.ts";

const TOOL = specOf("set_count", "Sets the count.", z.strictObject({ count: z.int() }));
const PROMPT = {
  system: "Use your tool.",
  tools: [TOOL],
  messages: [{ role: "user" as const, text: "Set the count to 7." }],
  seed: 0,
};

/** Makes one small call with a tool, as a run would, and says what works. */
export async function tryModel(
  choice: ModelChoice,
  settings: ModelSettings,
  signal: AbortSignal,
): Promise<Diagnosis[]> {
  const warnings = new Set<string>();
  const notices = { ...SILENT, warn: (text: string) => void warnings.add(text) };
  let connection: Connection | undefined;
  let found: Diagnosis[];
  try {
    connection = await connect(choice, { timeout: 60, ...settings, maxWait: 10 }, notices, signal);
    const started = performance.now();
    const reply = await connection.model(PROMPT, signal);
    const where = connection.baseUrl ? ` at ${connection.baseUrl}` : "";
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    const text = `${reply.served ?? choice.model} answered${where} in ${seconds} s`;
    found = [
      { part: "model", state: "ok", text },
      toolUse(reply),
      counts(reply),
      reasoning(reply),
      price(choice.model),
    ];
  } catch (error) {
    signal.throwIfAborted();
    found = [{ part: "model", state: "broken", text: messageOf(error) }];
  } finally {
    await connection?.close();
  }
  const notes = [...warnings].map((text): Diagnosis => ({ part: "settings", state: "absent", text }));
  return [...found, ...notes].map((one) => ({ ...one, text: withoutKeys(one.text) }));
}

function toolUse({ calls: [call], text, finish, block }: Reply): Diagnosis {
  const part = "tools";
  if (call?.name === TOOL.name && isRecord(parseJson(call.arguments)))
    return { part, state: "ok", text: "it called the tool that it was given" };
  if (call)
    return { part, state: "broken", text: `Its call could not be read: ${call.name} ${call.arguments.slice(0, 200)}` };
  const why = {
    length: "The reply reached its limit first. Raise --max-tokens.",
    refused: block ? `The provider blocked it: ${block}` : "It refused.",
    malformed: "The server could not read the call.",
    stop: `It wrote ${JSON.stringify(text.slice(0, 200))}. Turn on the server's tool-call parser, or use a model that has tools.`,
  };
  return { part, state: "broken", text: `It called no tool. ${why[finish]}` };
}

const counts = ({ usage }: Reply): Diagnosis =>
  usage
    ? { part: "token counts", state: "ok", text: `${usage.input} in, ${usage.output} out` }
    : { part: "token counts", state: "absent", text: "None came, so costs will be unknown and no budget can be held." };

const reasoning = (reply: Reply): Diagnosis =>
  reply.reasoning
    ? { part: "reasoning", state: "ok", text: "it is shown, and will be in the evidence" }
    : { part: "reasoning", state: "absent", text: "None was shown. A model may not reason over so small a question." };

function price(model: string): Diagnosis {
  const known = priceOf(model, resolvePrices([model]));
  return known
    ? { part: "price", state: "ok", text: `$${known.input} in and $${known.output} out, for a million tokens` }
    : { part: "price", state: "absent", text: `Unknown. For a budget in usd, give --price ${model}=INPUT/OUTPUT.` };
}
