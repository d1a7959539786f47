import { eventsOf } from "../../core/events.ts";
import type { Stage, Turn } from "../../core/scenario.ts";
import type { ChatTask } from "./definition.ts";
import { type AgentTurn, fixedPerson, IS_IT_DONE, OPENING, readPersonReply } from "./person.ts";
import { onlyReads } from "./results.ts";
import { AGENT, USER } from "./seats.ts";

/** Gives the turn that follows the one just played, or undefined when the person hangs up. */
export type NextTurn = (played: Turn | undefined) => Turn | undefined;

export function turnTaking({ user }: ChatTask, stage: Stage, fill: (text: string) => string): NextTurn {
  const toAgent = (words: string | undefined) => (words === undefined ? undefined : { seat: AGENT, news: fill(words) });

  /** The events of a seat's latest turn. */
  function latestTurn(seat: string) {
    const own = stage.evidence().filter((event) => "seat" in event && event.seat === seat);
    return own.slice(own.findLastIndex(({ type }) => type === "turn"));
  }

  function agentTurn(): AgentTurn {
    const events = latestTurn(AGENT);
    const text = eventsOf(events, "message").at(-1)?.text ?? "";
    const calls = eventsOf(events, "call");
    return { text, hasActed: calls.length > 0, hasOnlyRead: calls.every(({ tool }) => onlyReads(tool)) };
  }

  if (!("goal" in user)) {
    const reply = fixedPerson(user);
    return (played) => toAgent(reply(played && agentTurn()));
  }

  const lines = [...user.says];
  const unread: string[] = [];
  let agent: AgentTurn | undefined;
  let hasBeenReminded = false;
  return (played) => {
    if (played?.seat === USER) {
      const written = eventsOf(latestTurn(USER), "reply").at(-1)?.text ?? "";
      const hasAskedIfDone = eventsOf(latestTurn(AGENT), "turn")[0]?.news === IS_IT_DONE;
      const { say, remind } = readPersonReply(written, agent, user.goal, hasBeenReminded, hasAskedIfDone);
      hasBeenReminded = remind !== undefined;
      return remind ? { seat: USER, news: remind } : toAgent(say);
    }
    agent = played && agentTurn();
    if (agent) unread.push(agent.text || "(The assistant sent nothing.)");
    return toAgent(lines.shift()) ?? { seat: USER, news: unread.splice(0).join("\n\n") || OPENING };
  };
}
