import { hash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Message as A2aMessage, type Part, type Task, TaskState } from "@a2a-js/sdk";
import type { Client } from "@a2a-js/sdk/client";
import { z } from "zod";
import type { Seat } from "../../core/agent.ts";
import { messageOf, SeatStopped } from "../../core/errors.ts";
import type { Reply } from "../../core/events.ts";
import { parseJson } from "../../core/json.ts";
import type { Message, Model } from "../../core/model.ts";
import { chatAgent } from "../chat.ts";
import { AgentFailure, connectA2a } from "./a2a-client.ts";
import { callSchema, joinMessage } from "./json-lines.ts";
import { GRACE_MS } from "./program.ts";
import { argumentsText } from "./session.ts";
import type { AdapterContext, ExternalAgent } from "./supervise.ts";

const POLL_MS = 250;
const INSTRUCTIONS =
  'Your brief and your tools follow, and then your news. To use a tool, reply with only {"type":"call","tool":NAME,"args":{...}}, or an array of such calls, and you will be sent the results. Any other reply ends your turn.';
const callsSchema = z.array(callSchema);

/** A remote agent, with one A2A context for each seat. Its calls come in its replies, so it need not reach us. */
export async function a2aAgent(url: string, context: AdapterContext, signal: AbortSignal): Promise<ExternalAgent> {
  const { client, card, close } = await connectA2a(url, signal);
  const name = `a2a:${url}`;
  const takesData = Array.isArray(card.defaultInputModes) && card.defaultInputModes.includes("application/json");
  const part = (data: object) => (takesData ? { data, mediaType: "application/json" } : { text: JSON.stringify(data) });

  function partsOf(message: Message): object[] {
    if (message.role === "assistant") return [];
    if (message.role === "tool")
      return message.results.map(({ name, text }) => part({ type: "result", tool: name, text }));
    const images = message.image === undefined ? [] : [{ raw: message.image, mediaType: "image/png" }];
    return [part({ type: "turn", news: message.text }), ...images];
  }

  return {
    name,
    pins: { card: context.redact(`${card.name} ${card.version}`).slice(0, 200) },
    join(seat, onJoined) {
      const { send, cancel } = openContext(client, seat);
      const model: Model = async ({ messages }) => {
        const last = messages.findLastIndex(({ role }) => role === "assistant");
        const introduction = last < 0 ? [{ text: INSTRUCTIONS }, part(joinMessage(seat))] : [];
        return send([...introduction, ...messages.slice(last + 1).flatMap(partsOf)]).catch((error: unknown) => {
          if (error instanceof SeatStopped) throw error;
          const cause = context.redact(messageOf(error)).slice(0, 500);
          if (error instanceof AgentFailure) throw new SeatStopped("crashed", `it answered with an error: ${cause}`);
          throw new Error(`${name}: ${cause}`);
        });
      };
      onJoined();
      // What an outside agent remembers is not known, so it gets whole pages.
      const player = chatAgent(name, model, undefined, context.notices).join({ ...seat, sendChanges: undefined });
      return { ...player, leave: cancel };
    },
    close,
  };
}

function openContext(client: Client, { signal }: Seat) {
  let contextId = "";
  /** The task that is still open, if there is one. */
  let taskId = "";
  const seen = new Set<string>();

  /** A task that goes on over several messages shows its earlier artifacts each time, and may have added to them. */
  function newParts({ id, artifacts, status }: Task): Part[] {
    return [...artifacts, ...(status?.message ? [status.message] : [])].flatMap(({ parts, ...item }) => {
      let chainHash = JSON.stringify([id, "artifactId" in item ? item.artifactId : item.messageId]);
      const prefixHashes = parts.map((part) => (chainHash = hash("sha256", chainHash + JSON.stringify(part))));
      const known = prefixHashes.findLastIndex((digest) => seen.has(digest));
      seen.add(chainHash);
      return parts.slice(known + 1);
    });
  }

  async function awaitReply(first: Task): Promise<Reply> {
    for (let task = first; ; task = await client.getTask({ tenant: "", id: task.id, historyLength: 0 }, { signal })) {
      const state = task.status?.state;
      const isBusy = state === TaskState.TASK_STATE_SUBMITTED || state === TaskState.TASK_STATE_WORKING;
      taskId = isBusy || state === TaskState.TASK_STATE_INPUT_REQUIRED ? task.id : "";
      if (isBusy) {
        await sleep(POLL_MS, undefined, { signal });
        continue;
      }
      const reply = toReply(newParts(task));
      if (taskId !== "" || state === TaskState.TASK_STATE_COMPLETED) return reply;
      if (state === TaskState.TASK_STATE_REJECTED) return { ...reply, calls: [], finish: "refused" };
      if (state === TaskState.TASK_STATE_AUTH_REQUIRED) throw new Error(`it wants credentials: ${reply.text}`);
      if (state !== TaskState.TASK_STATE_FAILED && state !== TaskState.TASK_STATE_CANCELED)
        throw new Error("it does not say what state its task is in");
      throw new SeatStopped("crashed", `its task ended as ${TaskState[state]}: ${reply.text.slice(0, 500)}`);
    }
  }

  return {
    async send(parts: object[]): Promise<Reply> {
      const message = A2aMessage.fromJSON({ messageId: randomUUID(), role: "ROLE_USER", contextId, taskId, parts });
      const answer = await client.sendMessage(
        { tenant: "", message, configuration: undefined, metadata: undefined },
        { signal },
      );
      contextId ||= answer.contextId || randomUUID();
      return "messageId" in answer ? toReply(answer.parts) : awaitReply(answer);
    },
    async cancel(): Promise<void> {
      if (taskId === "") return;
      const request = { tenant: "", id: taskId, metadata: undefined };
      // Best effort: the trial is over whatever the answer.
      await client.cancelTask(request, { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => {});
    },
  };
}

/** Text is a call only if that is all it is. A call that an agent merely quotes must not be made in its name. */
function toReply(parts: readonly Part[]): Reply {
  const text = parts.flatMap(({ content }) => (content?.$case === "text" ? [content.value] : [])).join("");
  const data = parts.flatMap(({ content }): unknown[] => (content?.$case === "data" ? [content.value].flat() : []));
  const outage = [...data, parseJson(text)].find((value) => Object(value).type === "outage");
  if (outage) throw new Error(`it reported an outage: ${Object(outage).text ?? "no reason given"}`);
  const dataCalls = data.filter((value) => Object(value).type === "call");
  const isCallInText = dataCalls.length === 0 && /"type"\s*:\s*"call"/.test(text);
  const { data: calls } = callsSchema.safeParse(
    isCallInText ? [parseJson(text.trim().replace(/^```\w*|```$/g, ""))].flat() : dataCalls,
  );
  if (!calls) return { text: text || JSON.stringify(data), calls: [], finish: "malformed" };
  return {
    text: isCallInText ? "" : text,
    calls: calls.map(({ tool, args }) => ({
      id: "",
      name: tool,
      arguments: argumentsText(args),
    })),
    finish: "stop",
  };
}
