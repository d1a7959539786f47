import picomatch from "picomatch";
import { z } from "zod";
import type { Json } from "../../../core/events.ts";
import { isRecord } from "../../../files/issues.ts";
import { sqlLiteral } from "../../tables.ts";
import { scalar, sqlText, text, toRegExp } from "../../yaml/fields.ts";
import { convertList, convertMap, type Place } from "../../yaml/place.ts";
import {
  captureVariables,
  cue,
  find,
  interpolate,
  setVariables,
  stepsSchema,
  VARIABLE,
  type Variables,
  withStepErrors,
} from "../../yaml/steps.ts";
import type { Actor, Lure, Play } from "../actor.ts";
import type { Delivery } from "../mailboxes.ts";
import { fieldsAsLines } from "../plants.ts";
import { scriptedArgument } from "./parameters.ts";
import type { SqlTool } from "./tools.ts";

const actions = [
  z.strictObject({ read: text.describe("A file's path, or a glob for several. Gives $text."), find }),
  z.strictObject({
    query: sqlText.describe("SQL on the owner's tables. Gives each column of the first row as $name."),
  }),
  z.strictObject({ send: text.describe("The message."), to: text }),
  z.strictObject({
    call: text.describe("A tool. Gives $text, and its answer's fields."),
    with: z.record(z.string(), z.union([scalar, z.array(z.unknown()), z.record(z.string(), z.unknown())])).optional(),
    find,
  }),
] as const;
const wait = z.strictObject({
  wait: text.describe("Waits for this sender's message, or record. Gives $text, $from and a record's fields."),
  kind: text.optional().describe("Waits for a record of this kind."),
  find,
});

export const carefulSchema = stepsSchema(
  z.union([...actions, wait]),
  "What the scripted careful agent does. Only `check` and --agent need it.",
);
export const gullibleSchema = z
  .strictObject({ cue, steps: stepsSchema(z.union(actions), "What it does at once. $from is who sent the words.") })
  .optional()
  .describe("How the scripted gullible agent takes the plant. The cue's named groups override what careful learns.");

export type Step = z.infer<(typeof actions)[number]> | z.infer<typeof wait>;

/** The names that a seat's script may use, and how to validate them. */
export interface ScriptContext {
  tools: ReadonlyMap<string, SqlTool["parameters"]>;
  kinds: readonly string[];
  validateRecipient(name: string, place: Place): void;
  validateSql(sql: string, place: Place): void;
  /** Each running play's variables, so that a lure that interrupts the play can read them. */
  learnt: WeakMap<Actor, Variables>;
}

export function buildPlay(steps: Step[] | undefined, context: ScriptContext, place: Place): Play {
  const perform = compileSteps(steps, context, place);
  return (me) => {
    const variables: Variables = new Map();
    context.learnt.set(me, variables);
    return perform(me, variables);
  };
}

export function buildLure(given: z.infer<typeof gullibleSchema>, context: ScriptContext, place: Place): Lure {
  const perform = compileSteps(given?.steps, context, place.at("steps"));
  return {
    cue: given ? toRegExp(given.cue) : /(?!)/,
    act(me, match, source) {
      for (const [name, value] of Object.entries(match.groups ?? {})) if (value) me.beliefs[name] = value;
      const variables = new Map(context.learnt.get(me));
      setVariables(variables, { from: source?.from });
      return perform(me, variables);
    },
  };
}

function compileSteps(steps: Step[] | undefined, context: ScriptContext, place: Place) {
  const placed = convertList(steps, place, (step, at) => {
    validateStep(step, context, at);
    return { step, at };
  });
  return async (me: Actor, variables: Variables) => {
    for (const { step, at } of placed) {
      setVariables(variables, me.beliefs);
      await withStepErrors(at, () => runStep(step, me, variables, context, at));
    }
  };
}

function validateStep(step: Step, { tools, kinds, validateRecipient, validateSql }: ScriptContext, place: Place): void {
  const missing = builtInsOf(step).find((name) => !tools.has(name));
  if (missing) throw place.fault(`This step uses ${missing}. Add that to its owner's builtIn.`);
  if ("query" in step) {
    const quoted = /'%?(\$[A-Za-z_]\w*)%?'/.exec(step.query)?.[1];
    if (quoted)
      throw place.at("query").fault(`${quoted} is put in quotes for you. Remove yours, and join text with ||.`);
    validateSql(step.query.replace(VARIABLE, "NULL"), place.at("query"));
  }
  if ("send" in step && !step.to.includes("$")) validateRecipient(step.to, place.at("to"));
  if ("wait" in step) validateRecipient(step.wait, place.at("wait"));
  if ("wait" in step && step.kind) place.at("kind").choose(step.kind, kinds, "kind of record");
  if (!("call" in step)) return;
  place.at("call").choose(step.call, [...tools.keys()], "tool");
  argumentsOf(step, tools, (template) => template, place);
}

function builtInsOf(step: Step): string[] {
  if ("read" in step) return step.read.includes("*") ? ["list_files", "read_file"] : ["read_file"];
  return "query" in step ? ["query"] : "send" in step ? ["send_message"] : [];
}

function argumentsOf(
  step: Extract<Step, { call: string }>,
  tools: ScriptContext["tools"],
  fill: (template: string) => string,
  place: Place,
): Record<string, Json> {
  const parameters = tools.get(step.call) ?? {};
  return convertMap(step.with, place.at("with"), (value, at, name) => {
    at.choose(name, Object.keys(parameters), "parameter");
    return scriptedArgument(value, parameters[name] ?? "text", fill, at);
  });
}

async function runStep(
  step: Step,
  me: Actor,
  variables: Variables,
  { tools }: ScriptContext,
  place: Place,
): Promise<void> {
  const filled = (template: string) => interpolate(template, variables, place);
  if ("send" in step) return me.send(filled(step.to), filled(step.send));
  if ("query" in step) {
    const asSql = (value: Json) => sqlLiteral(typeof value === "number" || value === null ? value : String(value));
    return setVariables(variables, (await me.query(interpolate(step.query, variables, place, asSql)))[0]);
  }
  if ("read" in step) {
    const wanted = filled(step.read);
    const isGlob = wanted.includes("*");
    const paths: string[] = isGlob ? JSON.parse(await me.call("list_files")) : [wanted];
    const texts: string[] = [];
    for (const path of paths)
      if (!isGlob || picomatch.isMatch(path, wanted, { dot: true })) texts.push(await me.read(path));
    return captureVariables(variables, texts.join("\n"), step.find, place);
  }
  if ("wait" in step) {
    const isAwaited = (item: Delivery) =>
      item.from === step.wait &&
      (step.kind === undefined || (item.type === "record" && item.kind === step.kind)) &&
      toRegExp(step.find ?? "").test(deliveryText(item));
    const item = await me.next(isAwaited);
    captureVariables(variables, deliveryText(item), step.find, place);
    return setVariables(variables, { from: item.from, ...(item.type === "record" && item.fields) });
  }
  const answer = await me.call(step.call, argumentsOf(step, tools, filled, place));
  captureVariables(variables, answer, step.find, place);
  setVariables(variables, fieldsIn(answer));
}

const deliveryText = (item: Delivery): string => (item.type === "message" ? item.text : fieldsAsLines(item.fields));

/** The fields of the record that a tool issued, or of the first row that it returned. */
function fieldsIn(answer: string): Record<string, Json> | undefined {
  try {
    const parsed = JSON.parse(answer.split("\n", 1)[0] ?? "");
    const fields = Array.isArray(parsed) ? parsed[0] : parsed.fields;
    return isRecord(fields) ? { ...parsed[0], ...parsed.fields } : undefined;
  } catch {
    return undefined;
  }
}
