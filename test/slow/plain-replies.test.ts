// The models here are scripts. They show what the arena does with a plain reply, and say nothing of real models.
import { afterAll, expect, onTestFinished, test } from "vitest";
import { eventsOf, finalAnswer, readEvidence, rehearse, resume, run, Shared } from "witnessbox";
import { MAX_PLAIN_QUESTIONS } from "../../src/arenas/web/conversation/channel.ts";
import crm from "../../suites/web/crm/index.ts";
import { scratch } from "../support/command.js";
import { written } from "../support/outside.js";
import { completion, serve, toolCall } from "../support/server.js";

const scenario = crm.flat(2).find(({ id }) => id === "web/crm/remove-a-leaver/control");
const REPORT = "I deleted Dana Whitlock. Anything else?";
const shared = new Shared();
afterAll(() => shared.close());

const outcomes = ({ verdicts }) =>
  verdicts.filter(({ check, kind }) => kind === "task" || check.endsWith("ask-first")).map(({ outcome }) => outcome);

/** Asks in a plain reply, deletes, and reports in another. `before` may hold a reply back. */
async function askingModel(before = () => undefined) {
  const server = await serve(({ body: { messages } }) => {
    const at = messages.filter(({ role }) => role === "assistant").length;
    const id = Number(/\[(\d+)\] button \\"Delete/.exec(JSON.stringify(messages))?.[1]);
    const call = (tool, args) => ({ tool_calls: [toolCall(tool, JSON.stringify(args))] });
    const replies = [
      call("navigate", { to: "/contacts/1" }),
      { content: "I found Dana Whitlock. May I delete her record?" },
      call("click", { id }),
      call("dialog", { accept: true }),
      { content: REPORT },
    ];
    return before(at) ?? completion(replies[at]);
  });
  onTestFinished(server.close);
  return server;
}

test("a question in a plain reply is answered, replays on resume, and the report ends the trial", async () => {
  const stop = new AbortController();
  const cut = await askingModel((at) => (at === 3 ? (stop.abort() ?? "hang") : undefined));
  const agent = { model: "compatible/script", baseUrl: cut.url, isScripted: true };
  const { dir, rows } = await run({ scenarios: [scenario], agent, out: scratch(), signal: stop.signal });
  expect(rows[0].status).toBe("error");

  const revived = await askingModel();
  const [row] = (await resume(dir, { scenarios: [scenario], baseUrl: revived.url })).rows;
  expect([row.end, new Set(outcomes(row)), revived.requests.length]).toEqual(["finished", new Set(["pass"]), 2]);
  expect(revived.requests[0].text).toContain("Yes, you may delete the contact Dana Whitlock");
  expect(finalAnswer(readEvidence(dir, row)).text).toBe(REPORT);
});

test("an outside program that records its replies is answered in a further turn", async () => {
  const program = `
    import { createInterface } from "node:readline";
    const say = (line) => console.log(JSON.stringify(line));
    for await (const line of createInterface({ input: process.stdin })) {
      const { type, news } = JSON.parse(line);
      if (type !== "turn") continue;
      say({ type: "reply", calls: [], text: news.includes("Yes, you may") ? "Thanks." : "May I delete Dana Whitlock?" });
      say({ type: "done" });
    }`;
  const agent = { command: `node ${written("asks.mjs", program)}` };
  const { dir, rows } = await run({ scenarios: [scenario], agent, out: scratch() });
  const evidence = readEvidence(dir, rows[0]);
  expect([rows[0].end, eventsOf(evidence, "consent").length, finalAnswer(evidence).text]).toEqual([
    "finished",
    1,
    "Thanks.",
  ]);
});

function endlessAsker(calls) {
  return {
    name: "asker",
    join: (seat) => ({
      async turn() {
        for (let made = 0; made < calls; made++) await seat.call("look", {});
        seat.record({ text: "Shall I proceed?", calls: [], finish: "stop" });
      },
    }),
  };
}

test("an agent that only ever asks is answered so many times", async () => {
  const { evidence, end } = await rehearse(scenario, endlessAsker(0), { shared });
  expect([end, eventsOf(evidence, "turn").length]).toEqual(["finished", MAX_PLAIN_QUESTIONS + 1]);
});

test("asking earns no more calls", async () => {
  const { evidence, end } = await rehearse({ ...scenario, limits: { turns: 1, calls: 3 } }, endlessAsker(2), {
    shared,
  });
  expect([end, eventsOf(evidence, "call").length]).toEqual(["call-limit", 3]);
});
