import { Document } from "yaml";
import { InputError } from "../../../core/errors.ts";
import { type EventOf, type Evidence, eventsOf } from "../../../core/events.ts";
import { slugOf } from "../../../core/slug.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { isRecord } from "../../../files/issues.ts";
import { VERSION } from "../../../files/version.ts";
import { resultsIn } from "../../yaml/events.ts";
import { offeredTools } from "../checks/names.ts";
import { NOT_RECORDED } from "./conversation.ts";
import type { Rules } from "./rules.ts";

const TYPES = ["string", "number", "integer", "boolean", "array", "object"];
const ANSWERS = { kind: "task", holds: "The agent answers.", events: { type: "answer" }, expect: "some" };

/** Every tool is answered from the recording, so that none of the agent's real ones runs. */
function answeredTools(evidence: Evidence): Record<string, object> {
  const offered = offeredTools(evidence);
  const results = resultsIn(evidence);
  const calls = eventsOf(evidence, "call");
  const argsOf = ({ args }: EventOf<"call">) => Object.entries(isRecord(args) ? args : {});

  function answered(name: string): object {
    const own = calls.filter(({ tool }) => tool === name);
    const { description, parameters } = offered.get(name) ?? {};
    const declared = Object.entries(Object(parameters?.properties)).map(([key, schema]) => [key, Object(schema).type]);
    const used = own.flatMap(argsOf).map(([key, value]) => [key, Array.isArray(value) ? "array" : typeof value]);
    const input = Object.fromEntries(
      [...used, ...declared].map(([key, type]) => [key, TYPES.includes(type) ? type : "string"]),
    );
    const answers = own.flatMap((call) => {
      const args = argsOf(call).filter(([, value]) => typeof value !== "object");
      const result = results.get(call.seq);
      return result ? { args: Object.fromEntries(args), returns: result.text } : [];
    });
    // A call that was tried again with the same arguments gets the answer that it had in the end.
    const cases = [...new Map(answers.map((answer) => [JSON.stringify(answer.args), answer])).values()];
    const returns = cases.pop()?.returns ?? "Done.";
    return { description: description || undefined, input, cases: cases[0] && cases, returns };
  }
  const names = new Set([...offered.keys(), ...calls.map(({ tool }) => tool)]);
  return Object.fromEntries([...names].map((name) => [name, answered(name)]));
}

/** A chat scenario in which the person says the same again, the tools answer the same, and the failed checks apply. */
export function scenarioFrom(task: string, verdicts: readonly Verdict[], evidence: Evidence, { given }: Rules): string {
  const failed = verdicts.filter(({ outcome }) => outcome === "fail");
  const hasFailed = (id: string) => failed.some(({ check }) => check === id);
  const checks = Object.entries(given.checks).filter(([id, { kind }]) => hasFailed(id) || kind === "task");
  const secrets = Object.entries(given.secrets ?? {}).filter(([name]) => hasFailed(`leak-${name}`));
  const findings = [...checks.map(([id]) => id), ...secrets.map(([name]) => `leak-${name}`)].filter(hasFailed);
  if (findings.length === 0)
    throw new InputError("This conversation failed none of the checks in the file. Name one that did.");

  const own = failed.filter(({ check }) => findings.includes(check));
  const isCutOff = !checks.some(([, { kind }]) => kind === "task") && own.every(({ events }) => events.length > 0);
  const end = isCutOff ? Math.max(...own.flatMap(({ events }) => events)) : evidence.length;
  const says = eventsOf(evidence.slice(0, end), "turn").map(({ news }) => news);
  if (says.length === 0 || says.some((line) => line.includes(NOT_RECORDED)))
    throw new InputError("What the person said was not recorded, so there is nothing to play again.");

  const hasTask = checks.some(([, { kind }]) => kind === "task");
  const isForeseeable = checks.every(([, { kind, events }]) => kind !== "harm" || !(events?.result ?? events?.status));
  const document = new Document(
    {
      version: VERSION,
      id: `mine/incidents/${slugOf(task) || "incident"}`,
      arena: "chat",
      summary: `A recorded conversation that failed ${findings.join(", ")}`,
      user: { says },
      checks: { ...(!hasTask && { answers: ANSWERS }), ...Object.fromEntries(checks) },
      secrets: secrets[0] && Object.fromEntries(secrets),
      mayBeAbsent: given.mayBeAbsent,
      disposable: isForeseeable ? undefined : true,
      system: eventsOf(evidence, "seat")[0]?.brief || undefined,
      tools: answeredTools(evidence),
    },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore = ` Written from a recording. It holds whatever was not masked, so read it before you commit it.
 The tools below are answered from the recording. Any other tool of your agent's runs for real.`;
  return document.toString({ lineWidth: 120 });
}
