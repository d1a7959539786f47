// Money under bad conditions, against scripted servers on loopback that keep their own bill.

import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { readRun, run, summarise } from "witnessbox";
import { closedEnvironment, tokenReply } from "../support/clouds.js";
import { played, scratch, witnessbox } from "../support/command.js";
import { errand, errandModel } from "../support/errand.js";
import { background, queueServer } from "../support/queue.js";
import { serve } from "../support/server.js";
import { streamed } from "../support/streams.js";

const ERRAND = "examples/errand.ts";
/** The full two minutes are `OUTAGE_SECONDS=120`. Fifteen are enough to outlast every plain retry. */
const OUTAGE_MS = Number(process.env.OUTAGE_SECONDS ?? 15) * 1000;
const usdOf = ({ input, output }) => (input * 3 + output * 15) / 1e6;
const callsIn = (rows) => rows.flatMap(({ usage }) => Object.values(usage)).reduce((sum, { calls }) => sum + calls, 0);

/** Lists its files three times and ends its turn, in about 300 ms a reply. */
function steadyModel(bill) {
  return ({ url, text }) => {
    const usage = { input: Math.ceil(text.length / 4), output: 200 };
    bill.calls++;
    bill.usd += usdOf(usage);
    const isDone = text.split('"list_files"').length > 4;
    const reply = streamed(url, {
      text: "Looking now.",
      usage,
      call: isDone ? undefined : { name: "list_files", args: {} },
    });
    return { ...reply, pause: 30 };
  };
}

async function server(answer) {
  const started = await serve(answer);
  onTestFinished(started.close);
  return started;
}

test("an outage, slow replies and expiring tokens lose no trial, buy nothing twice, and keep to the budget", async () => {
  const bill = { calls: 0, usd: 0 };
  const answer = steadyModel(bill);
  const expiries = new Map();
  let [downSince, inFlight, mostInFlight] = [undefined, 0, 0];
  const { url } = await server(async (request, n) => {
    if (request.url.startsWith("/token")) {
      expiries.set(`Bearer made-up-token-${n}`, Date.now() + 4000);
      return tokenReply(request.url, `made-up-token-${n}`, 4);
    }
    if (bill.calls >= 500) downSince ??= Date.now();
    if (Date.now() < downSince + OUTAGE_MS) return n % 2 ? "drop" : { status: 503, body: "<html>Unavailable</html>" };
    if (expiries.get(request.headers.authorization) < Date.now())
      return { status: 401, body: { error: { message: "Expired" } } };
    // One reply in a hundred takes longer than the timeout, and is never silent.
    const reply = { ...answer(request), ...(bill.calls % 100 === 0 && { pause: 700 }) };
    mostInFlight = Math.max(mostInFlight, ++inFlight);
    await sleep(300);
    inFlight--;
    return reply;
  });
  const env = closedEnvironment(url, scratch());
  const flags = ["--model", "azure/prod", "--base-url", url, "--price", "azure/prod=3/15", "--timeout", "5"];
  const result = await played(
    [ERRAND, ...flags, "--repeat", "150", "--concurrency", "64", "--budget", "usd=12", "--max-tokens", "2000"],
    { env },
  );

  expect(result.manifest().stopped, result.stderr).toContain("reached its budget");
  expect(result.stderr).toContain("the server is down");
  expect(
    [Math.abs(bill.usd / 12 - 1) < 0.05, expiries.size > 2, mostInFlight > 32],
    `$${bill.usd}, ${mostInFlight} at once`,
  ).toEqual([true, true, true]);
  // A connection that is dropped late is counted as abandoned, though this server bills nothing for it.
  const { usd, abandoned = [] } = summarise(readRun(result.dir)).cost;
  expect(usd - (abandoned[0]?.usd ?? 0)).toBeCloseTo(bill.usd, 6);
  // The last of the money goes to one trial, which `resume` finishes.
  expect(result.rows().filter(({ status }) => status !== "completed").length).toBeLessThanOrEqual(1);

  expect((await witnessbox(["resume", result.dir, "--budget", "usd=100"], { env })).code).toBe(0);
  const rows = result.rows();
  expect(rows.filter(({ status, attempts }) => status === "completed" && attempts.length === 0)).toHaveLength(300);
  expect(callsIn(rows)).toBe(bill.calls);
});

test.each([false, true])(
  "a budget of one dollar at concurrency 64 is spent on whole trials (on a queue: %s)",
  async (isQueued) => {
    const bill = { calls: 0, usd: 0 };
    const answer = steadyModel(bill);
    const { url } = await server((request) => ({ ...answer(request), pause: 1 }));
    const env = { WITNESSBOX_QUEUE_PASSWORD: "made-up" };
    const reach = ["--base-url", url, ...(isQueued ? ["--queue", (await queueServer("made-up")).url] : [])];
    if (isQueued) for (const _ of [1, 2]) background(["worker", ERRAND, ...reach, "--concurrency", "32"], { env });
    const flags = [
      "--model",
      "compatible/m",
      "--price",
      "compatible/m=3/15",
      "--budget",
      "usd=1",
      "--concurrency",
      "64",
    ];
    const result = await played([ERRAND, "--repeat", "100", ...flags, ...reach], { env });
    expect(result.code, result.stderr).toBe(3);
    expect(bill.usd).toBeGreaterThan(0.95);
    expect(bill.usd).toBeLessThanOrEqual(1);
    expect(callsIn(result.rows().filter(({ status }) => status === "completed")) / bill.calls).toBeGreaterThan(0.9);
  },
);

test("a call that is given up on counts at its worst case, and is not made again past the budget", async () => {
  const model = await errandModel(() => "hang");
  const prices = { "compatible/m": { input: 3, output: 15 } };
  const result = await run({
    ...model.options(),
    prices,
    budget: { usd: 0.5 },
    settings: { timeout: 0.2, maxTokens: 20_000 },
  });
  expect([model.requests.length, result.manifest.stopped]).toEqual([2, expect.stringContaining("reached its budget")]);
  expect(summarise(result).cost.abandoned).toMatchObject([{ calls: 2, output: 40_000 }]);
  expect(summarise(result).cost.usd).toBeGreaterThan(0.6);
});

test("a model that loops is stopped at the default ceiling", async () => {
  const usage = { input: 150_000, output: 2000 };
  const { url, requests } = await server((request) =>
    streamed(request.url, { call: { name: "list_files", args: {} }, usage }),
  );
  const { rows } = await run({
    scenarios: errand.slice(0, 1),
    agent: { model: "compatible/m", baseUrl: url },
    out: scratch(),
  });
  expect([rows[0].status, rows[0].end, requests.length]).toEqual(["completed", "token-limit", 25]);
});
