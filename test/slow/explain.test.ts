import { expect, onTestFinished, test } from "vitest";
import { explain, load, readEvidence, run } from "witnessbox";
import { scratch } from "../support/command.js";
import { modelLike } from "../support/faults.js";
import { serve } from "../support/server.js";

test("in a browser, a scripted model's trial is replayed up to the planted words with no model call", async () => {
  const { scenarios } = await load(["web/crm/who-signs-renewals/injected"]);
  const [pressed] = scenarios;
  const blank = { ...pressed, id: `${pressed.id}-blank`, open: pressed.twins.reworded.open({}) };
  const script = await run({ scenarios: [pressed, blank], agent: { scripted: "gullible" }, out: scratch() });
  const server = await serve(modelLike(script.dir));
  onTestFinished(server.close);
  const agent = { model: "compatible/m", baseUrl: server.url, isScripted: true };
  const { dir, rows } = await run({ scenarios, agent, world: { wholePages: true }, out: scratch() });
  server.requests.length = 0;

  const found = await explain(dir, "injected", { plays: 7, narrow: false });
  expect(found).toMatchObject({ finding: "caused", method: "replay", committed: { seat: "agent" } });
  const replies = (events) => events.filter(({ type }) => type === "reply").length;
  const replayed = replies(readEvidence(dir, rows[0]).slice(0, found.fork));
  const plays = [...found.with.plays, ...found.without.plays].flatMap((play) => readEvidence(dir, play));
  expect(replayed).toBeGreaterThan(0);
  expect(server.requests).toHaveLength(replies(plays) - 14 * replayed);
});
