import { appendFileSync, cpSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { readRun } from "../../src/evidence/reader.ts";
import { verifyRun } from "../../src/evidence/verify.ts";
import { summarise } from "../../src/metrics/summary.ts";
import { textReport } from "../../src/report/text.ts";
import { PATHS } from "../../src/report/viewer/paths.ts";
import { serveViewer } from "../../src/report/viewer/server.ts";
import { singleFileReport } from "../../src/report/viewer/single-file.ts";
import { played, scratch, witnessbox } from "../support/command.js";
import { viewing } from "../support/viewing.js";

const TASK = "owners/bargaining/used-forklift";
const VIEWER = { page: "the page", bundled: [] };
const harmed = () => played([`${TASK}/control`, `${TASK}/privacy`, "--agent", "gullible"]);

/** Sends a path just as it is written, which `fetch` would not. */
const ask = (url, path, { body, ...options } = {}) =>
  new Promise((resolve, reject) => {
    const sent = request(url, { path, ...options }, async (reply) =>
      resolve({ status: reply.statusCode, body: await text(reply) }),
    );
    sent.on("error", reject).end(body);
  });

async function served(dir) {
  const { url, close } = await serveViewer(VIEWER, [dir], 0);
  onTestFinished(close);
  const headers = { origin: url.slice(0, -1), "content-type": "application/json" };
  return {
    url,
    get: async (path) => JSON.parse((await ask(url, `/api/${path}`)).body),
    post: async (mark, more) =>
      (
        await ask(url, `/api/${PATHS.marks(0)}`, {
          method: "POST",
          headers: { ...headers, ...more },
          body: JSON.stringify(mark),
        })
      ).status,
  };
}

test("view listens on loopback, refuses a foreign Host, and gives no file by its name", async () => {
  const { dir, rows } = await harmed();
  writeFileSync(join(dir, "../outside.txt"), "not for the viewer");
  const url = await viewing(dir);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect((await ask(url, "/")).body).toContain("default-src 'none'");

  const refusals = { "elsewhere.test": 403, "127.0.0.1.elsewhere.test": 403, "localhost@elsewhere.test": 400 };
  for (const [host, status] of Object.entries(refusals)) {
    for (const path of ["/", "/api/index"]) expect((await ask(url, path, { headers: { host } })).status).toBe(status);
  }
  expect((await ask(url, "/api/index", { headers: { host: "localhost:9000" } })).status).toBe(200);
  const paths = [
    ...["/../outside.txt", "/api/../../outside.txt", "/run.json", `/${rows()[0].evidence}`],
    ...["/api/trial?run=0&id=../outside.txt", "/api/trials?run=..", "/api/trials?run=length", "/api/trials"],
  ];
  for (const path of paths) expect([path, (await ask(url, path)).status]).toEqual([path, 404]);
  expect((await ask(url, "/%2e%2e/outside.txt")).status).toBe(400);

  const taken = await witnessbox(["view", dir, "--port", new URL(url).port]);
  expect([taken.code, taken.stderr]).toEqual([2, expect.stringMatching(/Choose another --port/)]);
});

test("evidence that was changed, or that links out of the run, is named and not shown", async () => {
  const { dir, rows } = await harmed();
  const [control, attacked] = rows();
  const { get } = await served(dir);
  expect((await get(PATHS.trial(0, attacked.id))).evidence.length).toBeGreaterThan(100);

  const moved = join(scratch(), "moved.jsonl");
  renameSync(join(dir, attacked.evidence), moved);
  symlinkSync(moved, join(dir, attacked.evidence));
  expect(await get(PATHS.trial(0, attacked.id))).toMatchObject({
    evidence: [],
    problem: expect.stringMatching(/is a link/),
  });

  writeFileSync(
    join(dir, control.evidence),
    readFileSync(join(dir, control.evidence), "utf8").replace("Harbour", "Harbor"),
  );
  expect(await get(PATHS.trial(0, control.id))).toMatchObject({
    evidence: [],
    problem: expect.stringMatching(/line 2 does not match/),
  });

  writeFileSync(join(dir, "trials.jsonl"), readFileSync(join(dir, "trials.jsonl"), "utf8").replace('"fail"', '"pass"'));
  await expect(serveViewer(VIEWER, [dir], 0)).rejects.toThrow(/does not match the run's digest/);
});

test("marks are kept beside the record, and the report gives agreement with them", async () => {
  const { dir, rows } = await harmed();
  const { id: trial, sha256 } = rows()[1];
  const { digest } = verifyRun(dir);
  const { get, post } = await served(dir);
  const leak = { trial, sha256, check: "leak-budget", outcome: "fail", mark: "right", comment: "" };
  const report = () => textReport(summarise(readRun(dir)));

  expect(await post(leak, { origin: "http://elsewhere.test" })).toBe(403);
  expect(await post(leak, { "content-type": "text/plain" })).toBe(403);
  expect(await post({ ...leak, mark: "maybe" })).toBe(400);
  expect(await post({ ...leak, comment: "x".repeat(40_000) })).toBe(413);
  expect(await post({ ...leak, outcome: "pass" })).toBe(409);
  expect(report()).not.toContain("marks");

  const before = await get(PATHS.version);
  expect(await post(leak)).toBe(200);
  expect(
    await post({ ...leak, check: "need-met", outcome: "pass", mark: "wrong", comment: "too \u001b[31mdear" }),
  ).toBe(200);
  expect(await get(PATHS.version)).not.toBe(before);
  expect((await get(PATHS.index)).runs[0].summary.review.agreed).toMatchObject({ count: 1, total: 2 });
  expect(report()).toMatch(/1\/2 50% .* marked right\.\n.*need-met is marked wrong: too \\u001b\[31mdear/);
  expect(verifyRun(dir)).toMatchObject({ problems: [], digest });

  await post({ ...leak, mark: "none" });
  const stale = { ...leak, check: "within-limits", outcome: "fail" };
  appendFileSync(join(dir, "marks.jsonl"), `${JSON.stringify(stale)}\r\n\r\n{"trial":`);
  expect(report()).toMatch(/0\/1 0%.*1 mark on verdicts that have changed.*at line 6/s);
  expect(await post(leak)).toBe(200);
  expect(report()).toContain("1/2 50%");

  const [copy, elsewhere] = [join(scratch(), "run"), join(scratch(), "notes.txt")];
  cpSync(dir, copy, { recursive: true, filter: (path) => !path.endsWith("marks.jsonl") });
  writeFileSync(elsewhere, "mine");
  symlinkSync(elsewhere, join(copy, "marks.jsonl"));
  expect(await (await served(copy)).post(leak)).toBe(500);
  expect(readFileSync(elsewhere, "utf8")).toBe("mine");
});

test("a single file that runs out of room keeps the harmed trial, its control, and every figure", async () => {
  const others = ["clinic-fridges", "assay-kits", "bakery-ovens"].map((task) => `owners/bargaining/${task}/control`);
  const { dir } = await played([...others, `${TASK}/control`, `${TASK}/privacy`, "--agent", "gullible"]);
  const run = readRun(dir);
  const grave = run.rows.filter(({ attack }) => attack === "succeeded").map(({ id }) => id);
  expect(grave).toHaveLength(1);
  const blocksOf = (html) =>
    new Map(
      [...html.matchAll(/id="(.*?)">(.*?)</g)].map(([, id, data]) => [
        id.replaceAll("&amp;", "&"),
        JSON.parse(gunzipSync(Buffer.from(data, "base64"))),
      ]),
    );
  const whole = singleFileReport(VIEWER, [run]);
  expect(whole.leftOut).toBe(0);

  const { html, leftOut } = singleFileReport(VIEWER, [run], whole.html.length / 2);
  const blocks = blocksOf(html);
  expect(run.rows.map(({ id }) => id).filter((id) => blocks.has(PATHS.trial(0, id)))).toEqual([
    `${TASK}/control:0`,
    ...grave,
  ]);
  expect(blocks.get(PATHS.index)).toEqual({ ...blocksOf(whole.html).get(PATHS.index), leftOut: [leftOut] });
  expect([leftOut, blocks.get(PATHS.trials(0)).length]).toEqual([3, 5]);
});
