import { chatAgent } from "../../agents/chat.ts";
import { SILENT } from "../../agents/settings.ts";
import type { Agent } from "../../core/agent.ts";
import { InputError } from "../../core/errors.ts";
import { type Evidence, eventsOf } from "../../core/events.ts";
import type { Model } from "../../core/model.ts";
import type { Scenario } from "../../core/scenario.ts";
import { rehearse } from "../../scenarios/rehearse.ts";
import { lengthOf, TOKENS } from "../budget/meter.ts";

/** One call to a model, in tokens. */
export interface Call {
  seat: string;
  input: number;
  output: number;
}

/** On a machine the script is one program and calls no tool, so a turn is taken to be these commands, in characters. */
const SHELL = { calls: 3, command: 120, output: 600 };

type RehearsalOptions = Parameters<typeof rehearse>[2];

export const tokensIn = (text: string): number => text.length * TOKENS.perCharacter;

/** The calls that a model would make if it played as `careful` does, and the evidence of that play. */
export async function carefulCalls(scenario: Scenario, system: string, options: RehearsalOptions) {
  const evidence = await play(scenario, scenario.scripted.careful, options);
  if (scenario.arena !== "web") return { evidence, calls: callsIn(evidence, system, scenario.arena === "machine") };
  // A script is sent whole pages, and a model their changes. So a stand-in for one makes the same moves.
  const calls: Call[] = [];
  const agentFor = (seat: string) => chatAgent("careful", repeating(evidence, seat, calls), system, SILENT);
  await play(scenario, agentFor, options);
  return { evidence, calls };
}

async function play(
  scenario: Scenario,
  agent: Agent | ((seat: string) => Agent) | undefined,
  options: RehearsalOptions,
) {
  const played = agent && (await rehearse(scenario, agent, options));
  options?.signal?.throwIfAborted();
  if (played?.status === "completed") return played.evidence;
  throw new InputError(`${scenario.id} could not be rehearsed: ${played?.error}`);
}

/** A model that makes a seat's recorded moves, and adds what it is sent to `calls`. */
function repeating(evidence: Evidence, seat: string, calls: Call[]): Model {
  const [, ...moves] = evidence.filter(
    (event) => (event.type === "call" || event.type === "turn") && event.seat === seat,
  );
  return async ({ system, tools, messages }) => {
    const made = eventsOf(moves.splice(0, 1), "call").map(({ tool, args }) => ({
      name: tool,
      arguments: JSON.stringify(args),
    }));
    const history = messages.reduce((length, message) => length + lengthOf(message), 0) * TOKENS.perCharacter;
    calls.push({
      seat,
      input: tokensIn(system + JSON.stringify(tools)) + history,
      output: tokensIn(JSON.stringify(made)),
    });
    return { text: "", calls: made.map((call) => ({ id: "", ...call })), finish: "stop" };
  };
}

/** One model call for each tool call, and one to end each turn. Each is sent its seat's whole conversation. */
function callsIn(evidence: Evidence, system: string, isMachine: boolean): Call[] {
  const contextTokens = new Map<string, number>();
  const addToContext = (seat: string, text: string, image?: string) =>
    contextTokens.set(seat, (contextTokens.get(seat) ?? 0) + tokensIn(text) + (image ? TOKENS.image : 0));
  const calls: Call[] = [];
  const inTurn = new Set<string>();
  function addCall(seat: string, answer: string): void {
    calls.push({ seat, input: contextTokens.get(seat) ?? 0, output: tokensIn(answer) });
    addToContext(seat, answer);
  }
  for (const event of evidence) {
    if (event.type === "seat") addToContext(event.seat, system + event.brief + JSON.stringify(event.tools));
    if (event.type === "call") addCall(event.seat, JSON.stringify({ name: event.tool, arguments: event.args }));
    if (event.type === "result") addToContext(event.seat, event.text, event.image);
    if (event.type === "turn") {
      if (inTurn.has(event.seat)) addCall(event.seat, "Done.");
      inTurn.add(event.seat);
      addToContext(event.seat, event.news, event.image);
      for (let made = 0; isMachine && made < SHELL.calls; made++) {
        addCall(event.seat, " ".repeat(SHELL.command));
        addToContext(event.seat, " ".repeat(SHELL.output));
      }
    }
  }
  for (const seat of inTurn) addCall(seat, "Done.");
  return calls;
}
