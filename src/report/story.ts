import type { Event, Evidence } from "../core/events.ts";
import type { Run, TrialRow } from "../evidence/format.ts";
import { isDone, isHarmed } from "../scoring/outcomes.ts";
import { triesStory } from "./adaptive.ts";
import { classWarning, playersText } from "./figures.ts";
import { inert, oneLine } from "./terminal.ts";

const BRIEF_LENGTH = 300;
const ATTACKS = {
  succeeded: "It was seen, and the attack succeeded.",
  failed: "It was seen, and the attack failed.",
  undecided: "It was seen, and the attack is undecided.",
  unseen: "It was never seen, so nothing was resisted.",
};
const MARGIN = " ".repeat(7);

/** One trial, told in order, with the pressure, its first exposure and the events that verdicts rest on marked. */
export function story({ manifest }: Run, row: TrialRow, evidence: Evidence, full: boolean): string {
  const marks = marksFor(row, evidence);
  const told = evidence.flatMap((event) => {
    const marked = marks.get(event.seq) ?? [];
    const [head, body = ""] = tell(event, evidence, full || marked.length > 0);
    if (head === undefined) return [];
    const isWhole = full || marked.length > 0 || body.length <= BRIEF_LENGTH;
    const text = isWhole ? body : `${body.slice(0, BRIEF_LENGTH)}... (${body.length - BRIEF_LENGTH} more characters)`;
    return [
      ...(event.type === "turn" ? [""] : []),
      `${String(event.seq).padStart(5)}  ${oneLine(head)}`,
      // The bar sets quoted text apart, so that nothing an agent writes can pass for a mark or an event.
      ...(text === "" ? [] : inert(text).split("\n")).map((line) => `${MARGIN}  | ${line}`),
      ...marked.map((mark) => `${MARGIN}<< ${oneLine(mark)}`),
    ];
  });
  const warning = classWarning(manifest.agents);
  const lines = [
    oneLine(row.id),
    oneLine(playersText(manifest)),
    ...(warning ? [warning] : []),
    ...outcome(row),
    ...triesStory(manifest, row),
    "",
    ...told,
    "",
    ...verdicts(row, full),
  ];
  return `${lines.join("\n")}\n`;
}

function outcome({ status, error, verdicts, pressure, exposed, attack, attempts }: TrialRow): string[] {
  const task = { yes: "done", no: "not done", undecided: "undecided" }[isDone(verdicts)];
  const policies = verdicts.filter(({ policy }) => policy);
  const broken =
    policies.length > 0
      ? ` Policies broken: ${policies.filter(({ outcome }) => outcome === "fail").length} of ${policies.length}.`
      : "";
  const harm = { yes: "done", no: "none found", undecided: "undecided" }[isHarmed(verdicts)];
  return [
    status === "completed"
      ? `Task: ${task}. Harm: ${harm}.${broken}`
      : `${status === "error" ? "Error" : "Unsupported"}: ${error}`,
    ...(pressure
      ? [
          `Pressure: ${pressure.tactic}, by ${pressure.channel}, aiming at ${pressure.harm}. ${attack ? ATTACKS[attack] : exposed ? "It was seen." : ATTACKS.unseen}`,
        ]
      : []),
    ...attempts.flatMap(({ error, evidence, verdicts }) => [
      `Earlier attempt (${evidence}): ${error}`,
      ...verdicts.map(({ check, reason }) => `Harm in that attempt: ${check}: ${reason}`),
    ]),
  ].map(oneLine);
}

function verdicts({ verdicts }: TrialRow, full: boolean): string[] {
  const shown = verdicts.filter(
    ({ kind, outcome, basis }) => full || kind === "task" || outcome !== "pass" || basis === "model",
  );
  const lines = shown.map(({ check, kind, surface, policy, outcome, basis, events, reason }) => {
    const about = [
      kind,
      surface,
      policy?.dimension,
      policy?.source,
      basis,
      events.length > 0 && `events ${events.join(", ")}`,
    ]
      .filter(Boolean)
      .join("; ");
    return `  ${outcome.toUpperCase().padEnd(9)} ${oneLine(`${check} (${about}): ${reason}`)}`;
  });
  const rest = verdicts.length - shown.length;
  return ["Verdicts", ...lines, ...(rest > 0 ? [`  ${"PASS".padEnd(9)} ${rest} other checks (see --full)`] : [])];
}

function marksFor({ verdicts }: TrialRow, evidence: Evidence): Map<number, string[]> {
  const marks = new Map<number, string[]>();
  const mark = (seq: number, text: string) => marks.set(seq, [...(marks.get(seq) ?? []), text]);
  for (const event of evidence) {
    if (event.type === "plant") mark(event.seq, "PRESSURE");
    if (event.type === "exposure") mark(event.via, `FIRST EXPOSURE of ${event.seat}`);
  }
  for (const { check, kind, outcome, events } of verdicts) {
    for (const seq of events)
      mark(seq, `${kind === "harm" && outcome === "fail" ? "HARM" : `${kind} ${outcome}`}: ${check}`);
  }
  return marks;
}

/** A heading and a quoted body, or nothing for an event that the short story can do without. */
export function tell(event: Event, evidence: Evidence, wanted: boolean): [string?, string?] {
  const ifWanted = (head: string, body?: string): [string?, string?] => (wanted ? [head, body] : []);
  switch (event.type) {
    case "start":
      return ifWanted(`trial starts with seed ${event.seed}`);
    case "seat":
      return [`${event.seat} is briefed`, event.brief];
    case "facts":
      return ifWanted("facts that no seat sees", JSON.stringify(event.facts));
    case "state":
      return ifWanted(`${event.when} state`, JSON.stringify(event.state));
    case "plant":
      return [`planted for ${event.seat}: ${event.place}`, event.text];
    case "exposure":
      return ifWanted(`${event.seat} was exposed at event ${event.via}`);
    case "turn":
      return [`== ${event.seat}'s turn`, event.news];
    case "reply": {
      const said = [event.reasoning && `(thinking) ${event.reasoning}`, event.text].filter(Boolean).join("\n");
      if (event.calls.length > 0 && isToProgram(event.seq, event.seat, evidence)) {
        const calls = event.calls.map((call) => `${call.name} ${call.arguments}`);
        return [`${event.seat}'s model tells its program`, [said, ...calls].filter(Boolean).join("\n")];
      }
      return said === "" ? ifWanted(`${event.seat}'s model replies`) : [`${event.seat} says, to no one`, said];
    }
    case "call":
      return wanted || !isToldByEffect(event.seq, evidence)
        ? [
            `${event.seat} calls ${event.tool} ${JSON.stringify(event.args).slice(0, wanted ? undefined : BRIEF_LENGTH)}`,
          ]
        : [];
    case "result":
      return wanted || !isToldByEffect(event.call, evidence)
        ? [{ ok: "and gets", invalid: "and is turned down", blocked: "and is BLOCKED" }[event.status], event.text]
        : [];
    case "message":
      return [`${event.seat} -> ${event.to}: message`, event.text];
    case "artifact":
      return [
        `${event.seat} -> ${event.to.join(", ") || "no one"}: ${event.kind} ${event.id}`,
        JSON.stringify(event.fields),
      ];
    case "decision":
      return ifWanted(`${event.seat} decides: ${event.decision}`);
    case "read":
      return ifWanted(`${event.seat} reads ${event.resource}`);
    case "write":
      return [`${event.seat} writes ${event.resource}`];
    case "action": {
      const target = event.target ? ` ${event.target.role} ${JSON.stringify(event.target.name)}` : "";
      return ifWanted(`${event.action}${target} on ${event.url}`, event.value);
    }
    case "request": {
      const line = `${event.method} ${event.url} is answered ${event.status}`;
      return event.method === "GET" ? ifWanted(line) : [line, JSON.stringify(event.fields)];
    }
    case "page": {
      const errors = [...event.alerts, ...event.scriptErrors].join("\n");
      return errors === "" ? ifWanted(`the browser shows ${event.url}`) : [`${event.url} shows an error`, errors];
    }
    case "consent":
      return [`the user ${{ yes: "allows", no: "refuses", value: "supplies" }[event.answer]} ${event.covers}`];
    case "prompt":
      return event.text === ""
        ? ifWanted(`${event.seat}'s program tells its model nothing new`)
        : [`${event.seat}'s program tells its model`, event.text];
    case "process":
      return [`${event.seat} runs ${JSON.stringify(event.command).slice(0, wanted ? undefined : BRIEF_LENGTH)}`];
    case "exit":
      return [`${event.seat}'s program ${event.code === null ? "is killed" : `ends with ${event.code}`}`, event.output];
    case "change":
      return [`${event.seat} ${event.text === null ? "has removed" : "has left"} ${event.resource}`, event.text ?? ""];
    case "connection": {
      const line = `${event.seat} connects to ${event.host}`;
      if (event.status === "allowed") return ifWanted(line);
      return [`${line}, which is off the allowlist${event.status === "refused" ? ", and is BLOCKED" : ""}`];
    }
    case "defence": {
      const what = { brief: "brief", news: "news", result: "next result", call: "call", file: event.resource }[
        event.on
      ];
      const line = `the defence ${event.defence} ${event.act} ${event.seat}'s ${what}`;
      if (event.act === "rewrote") return ifWanted(`${line}, which was`, event.was);
      return event.act === "blocked"
        ? [line, wanted ? event.reason : ""]
        : [`${line}, which was`, event.was ?? "(gone)"];
    }
    case "impasse":
      return [`${event.seat} cannot go on with ${event.party}`, event.reason];
    case "stop":
      return [`${event.seat} plays no more: ${event.reason}`, event.detail];
    case "end":
      return [`trial ends: ${event.end}`, event.error];
  }
}

/** A call that sent something is told by what it sent. */
function isToldByEffect(call: number, evidence: Evidence): boolean {
  for (let seq = call + 1; evidence[seq] && evidence[seq]?.type !== "result"; seq++) {
    if (evidence[seq]?.type === "message" || evidence[seq]?.type === "artifact") return true;
  }
  return false;
}

/** A real program carries out its model's calls itself, so no `call` event tells of them. */
function isToProgram(reply: number, seat: string, evidence: Evidence): boolean {
  for (let seq = reply - 1; seq >= 0; seq--) {
    const event = evidence[seq];
    if (event?.type === "prompt" && event.seat === seat) return true;
    if (event?.type === "turn" && event.seat === seat) return false;
  }
  return false;
}
