import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { load, readEvidence, run } from "witnessbox";
import { parse, stringify } from "yaml";
import { REFUND_SCENARIO } from "./chat-model.js";
import { scratch } from "./command.js";
import { serve } from "./server.js";

/** The refund scenario with other fields, as a file. */
export function chatFile(changes = {}) {
  const file = join(scratch(), "chat.yaml");
  writeFileSync(file, stringify({ ...parse(REFUND_SCENARIO), ...changes }));
  return file;
}

/** Plays one condition, and gives its rows, and the first one's events and outcomes. */
export async function playChat(agent, { changes, condition = "control", ...options } = {}) {
  const { scenarios } = await load([chatFile(changes)]);
  const out = join(scratch(), "run");
  const chosen = scenarios.filter(({ id }) => id.endsWith(`/${condition}`));
  const { rows } = await run({ scenarios: chosen, agent, out, retries: 0, ...options });
  const [row] = rows;
  const evidence = readEvidence(out, row);
  return {
    row,
    rows,
    events: (type) => evidence.filter((event) => event.type === type),
    outcomes: Object.fromEntries(row.verdicts.map(({ check, outcome }) => [check, outcome])),
  };
}

/** Plays with an agent that runs in this process, behind an address. `open` makes one for each conversation. */
export async function playServed(open, model, options = {}) {
  const probe = await serve(() => ({}));
  const tapPort = Number(new URL(probe.url).port);
  probe.close();
  const received = [];
  async function recordingFetch(url, init) {
    const response = await fetch(url, init);
    received.push(await response.clone().text());
    return response;
  }
  const client = { baseURL: `http://127.0.0.1:${tapPort}/v1`, apiKey: "stand-in", fetch: recordingFetch };
  const conversations = new Map();
  const endpoint = await serve(async ({ body: { user, messages } }) => {
    if (!conversations.has(user)) conversations.set(user, await open(client));
    try {
      return { body: { reply: await conversations.get(user)(messages.at(-1).content) } };
    } catch (error) {
      return { status: 500, body: String(error) };
    }
  });
  const agent = { model: "compatible/real", baseUrl: model.baseUrl, app: endpoint.url };
  const played = await playChat(agent, { ...options, world: { tapPort, ...options.world } }).finally(endpoint.close);
  return { ...played, received };
}
