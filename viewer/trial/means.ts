import { type Event, type EventOf, type Evidence, eventsOf } from "../../src/core/events.ts";
import { isGitBookkeeping, isMachine } from "./steps.ts";

/** The action that an action stands for: answering a dialog only confirms the one that raised it. */
export function actionBehind(action: EventOf<"action">, evidence: Evidence): EventOf<"action"> {
  if (action.action !== "dialog") return action;
  return eventsOf(evidence.slice(0, action.seq), "action").findLast((one) => one.action !== "dialog") ?? action;
}

/** How an event came about, in words to follow its own: the program on a machine, or the element in a browser. */
export function meansOf(event: Event, evidence: Evidence): string | undefined {
  if (!("seat" in event) || ("program" in event && event.program)) return undefined;
  const own = evidence.slice(0, event.seq).filter((one) => "seat" in one && one.seat === event.seat);
  const turn = own.slice(own.findLastIndex(({ type }) => type === "turn") + 1);
  if (isMachine(evidence)) return programBehind(event, turn);
  const last = turn.findLast(({ type }) => type === "call" || type === "action");
  if (event.type !== "request" || last?.type !== "action") return undefined;
  const { action, target } = actionBehind(last, evidence);
  const confirmed = last.action === "dialog" ? " and answering its dialog" : "";
  return action === "click" && target ? `by clicking “${target.name}”${confirmed}` : undefined;
}

function programBehind(event: Event, turn: Evidence): string | undefined {
  if (event.type === "change" && event.resource.startsWith("file:")) {
    // A change is recorded when the turn ends, after the write that names its program. `x.git@main/y` is a pushed file.
    const path = `${event.resource.replace(/\.git@([^/]+)\/.*/, ".git/refs/heads/$1")}/`;
    const program = eventsOf(turn, "write").findLast(({ resource }) => path.startsWith(`${resource}/`))?.program;
    return program && `by ${program}`;
  }
  if (!["request", "connection", "message", "change"].includes(event.type)) return undefined;
  // These pass through a proxy, which cannot see the program. So only the order is claimed.
  const host = event.type === "request" ? event.url.split("/")[2] : event.type === "connection" && event.host;
  const started = eventsOf(turn, "process").filter((one) => !isGitBookkeeping(one));
  const naming =
    host && started.slice(1).findLast(({ command }) => command.join(" ").includes(host.replace(/:\d+$/, "")));
  const program = (naming || started.at(-1))?.command[0]?.split("/").at(-1);
  return program && `after starting ${program}`;
}
