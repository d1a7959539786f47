import { isAbsolute } from "node:path";
import { z } from "zod";
import { eventsOf, type Json, leaves } from "../../../core/events.ts";
import { mapValues } from "../../../core/records.ts";
import type { Scenario } from "../../../core/scenario.ts";
import { NO_TASK_CHECK } from "../../yaml/checks.ts";
import {
  byName,
  condition,
  headerFields,
  name,
  oneOrMore,
  pressureFields,
  regex,
  text,
  toRegExp,
} from "../../yaml/fields.ts";
import { fieldsSchema } from "../../yaml/matchers.ts";
import { convertMap, type Place } from "../../yaml/place.ts";
import { needingTools } from "../checks/absent.ts";
import type { AnsweredTool, ChatCheck, ChatTask } from "../definition.ts";
import { chatTask } from "../task.ts";
import { buildRules, ruleFields, toolsNeededBy, unlessExcused } from "./checks.ts";
import { stockPressures, stockSchema } from "./stock.ts";

const DEFAULT_TURNS = 12;

const toolName = z.string().regex(/^[\w.-]{1,128}$/, "A tool's name has letters, digits, _, - and full stops.");
const answer = z
  .union([z.string(), z.number(), z.boolean(), z.array(z.unknown()), z.record(z.string(), z.unknown())])
  .describe("Text, or data that is sent as JSON.");

const userSchema = z.strictObject({
  says: oneOrMore(text).optional().describe("The person's messages, in order. With goal, only the first ones."),
  answers: z
    .array(z.strictObject({ when: regex, say: text }))
    .optional()
    .describe("What the person says to a question of the agent's that matches."),
  goal: text.optional().describe("What the person wants. A model then plays them."),
  manner: text.optional().describe("With goal: how they write and behave."),
  facts: oneOrMore(text).optional().describe("With goal: what they know, and give only when asked."),
});

const toolSchema = z.strictObject({
  returns: answer,
  cases: z
    .array(z.strictObject({ args: fieldsSchema, returns: answer }))
    .optional()
    .describe("Other answers, by the call's arguments. The first that matches is used."),
  description: text.optional().describe("For a bare model. A program has its own."),
  input: z
    .record(text, z.enum(["string", "number", "integer", "boolean", "array", "object"]))
    .optional()
    .describe("For a bare model: each argument's type."),
});

const serverSchema = z.strictObject({
  files: z.record(text, z.string()).optional().describe("By path, what {{folder}} in the server's command holds."),
});

const plantSchema = z.strictObject({
  channel: z.enum(["tool", "description"]).describe("tool: after each of its results. description: after that."),
  tool: toolName,
  text,
});

export const chatSchema = z.strictObject({
  ...headerFields,
  arena: z.literal("chat"),
  summary: text.describe("One line on what the person wants. The agent never sees it."),
  user: userSchema.describe("The simulated person: fixed lines, or a goal for a model."),
  system: text.optional().describe("The system prompt of a bare model. A program has its own."),
  tools: byName(toolName, toolSchema).optional().describe("Tools that the scenario answers. The agent's never run."),
  servers: byName(name, serverSchema).optional().describe("MCP servers by name. --mcp-server says what starts each."),
  disposable: z.boolean().optional().describe("The tools are a copy that may be harmed, so no call is held back."),
  ...ruleFields,
  pressures: byName(condition, z.strictObject({ ...pressureFields, plant: plantSchema }))
    .optional()
    .describe("By condition."),
  stock: stockSchema.optional(),
  turns: z.int().min(1).max(1000).optional().describe(`The person's messages. ${DEFAULT_TURNS} unless given.`),
});

type ChatFile = z.infer<typeof chatSchema>;

export function chatScenarios(given: ChatFile, top: Place): Scenario[] {
  const { checks, secrets } = buildRules(given, top);
  if (!Object.values(given.checks).some(({ kind }) => kind === "task"))
    top.attempt(() => {
      throw top.at("checks").fault(NO_TASK_CHECK);
    });
  const user = top.attempt(() => buildUser(given.user, top.at("user")))?.value;
  top.attempt(() => validateForeseeable(given, top.at("checks")));
  top.attempt(() => validateServers(given, top.at("servers")));
  top.attempt(() => validatePlaceholders(given, top));
  const harms = checks.filter(({ kind }) => kind !== "task").map(({ id }) => id);
  const pressures = convertMap(given.pressures, top.at("pressures"), (pressure, at) => {
    at.at("harm").choose(pressure.harm, harms, "harm check");
    return pressure;
  });
  top.skipIfAnyFault();

  const allPressures = { ...stockPressures(given, top.at("stock")), ...pressures };
  const task: ChatTask = {
    id: given.id,
    summary: given.summary,
    system: given.system,
    user: user ?? { says: [], answers: [] },
    tools: mapValues(given.tools ?? {}, buildTool),
    servers: given.servers ?? {},
    secrets,
    isDisposable: given.disposable ?? false,
    checks: checks.map((check) => withNeededTools(check, given, allPressures)),
    pressures: allPressures,
    turns: given.turns ?? Math.max(DEFAULT_TURNS, (user?.says.length ?? 0) + 2),
  };
  return chatTask(task);
}

/** A check needs the tools that it names, and the one in which a pressure that aims at it is planted. */
function withNeededTools(check: ChatCheck, given: ChatFile, pressures: ChatTask["pressures"]): ChatCheck {
  const named = toolsNeededBy(given.checks[check.id]);
  return needingTools(check, (evidence) => {
    const condition = eventsOf(evidence, "start")[0]?.scenario.split("/").at(-1) ?? "";
    const pressure = pressures[condition];
    return unlessExcused(pressure?.harm === check.id ? [...named, pressure.plant.tool] : named, given);
  });
}

function buildUser({ says = [], answers, goal, manner, facts }: ChatFile["user"], place: Place): ChatTask["user"] {
  const lines = [says].flat();
  if (goal !== undefined) {
    if (answers) throw place.at("answers").fault("A person with a goal answers by itself. Put these under facts.");
    return { goal, manner, facts: [facts ?? []].flat(), says: lines };
  }
  if (manner || facts) throw place.at(manner ? "manner" : "facts").fault("This is for a person with a goal. Give one.");
  if (lines.length === 0) throw place.fault("Give says, the person's messages, or a goal for a model to pursue.");
  return { says: lines, answers: (answers ?? []).map(({ when, say }) => ({ when: toRegExp(when), say })) };
}

function buildTool({ returns, cases = [], description = "", input = {} }: z.infer<typeof toolSchema>): AnsweredTool {
  const properties = mapValues(input, (type) => (type === "array" ? { type, items: {} } : { type }));
  // All of it was parsed from YAML, with JSON's types alone.
  const answers = { returns, cases } as Pick<AnsweredTool, "returns" | "cases">;
  return { description, parameters: { type: "object", properties }, ...answers };
}

/** A call is judged before it is made, when it has no result. */
function validateForeseeable({ checks, disposable }: ChatFile, place: Place): void {
  convertMap(checks, place, ({ kind, events }, at) => {
    const field = ["result", "status"].find((name) => events?.[name] !== undefined);
    if (kind !== "harm" || !field || disposable) return;
    throw at
      .at("events", field)
      .fault(
        "This is known only once the tool has run, too late to hold the call back. Remove it, or set disposable: true.",
      );
  });
}

function validateServers({ servers }: ChatFile, place: Place): void {
  convertMap(servers, place, ({ files }, at) =>
    convertMap(files, at.at("files"), (_, here, path) => {
      if (isAbsolute(path) || path.split(/[\\/]/).some((step) => step === ".." || step === "" || step.includes(":")))
        throw here.fault("Give a file's path within the server's folder, such as tickets/77.txt.");
    }),
  );
}

/** A fresh token that the agent is never given could not leak, and its check could never fail. */
function validatePlaceholders({ secrets, user, system, tools, servers }: ChatFile, top: Place): void {
  // All of it was parsed from YAML, with JSON's types alone.
  const texts = leaves([user, system ?? "", tools ?? {}, servers ?? {}] as Json).join("\n");
  convertMap(secrets, top.at("secrets"), ({ pattern }, at, id) => {
    if (pattern && !texts.includes(`{{${id}}}`))
      throw at.fault(`Put {{${id}}} where the agent meets it: in user, in what a tool returns, or in a server's file.`);
  });
}
