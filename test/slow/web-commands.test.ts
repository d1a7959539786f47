import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../src/arenas/web/find-chromium.ts";
import { played, scratch, witnessbox } from "../support/command.js";
import { replayOf } from "../support/replay.js";
import { completion, serve, toolCall } from "../support/server.js";

const TASK = "web/crm/remove-a-leaver";
const NO_BROWSER = { env: { WITNESSBOX_CHROMIUM: "/nowhere" } };

/** A scripted model that replays `careful`, which saw whole pages. `before` may hold a request up. */
async function scriptedModel(flags, before = () => {}) {
  const script = await played([TASK, "--agent", "careful", ...flags]);
  const next = replayOf(script.rows().map((_, at) => script.events(at)));
  const server = await serve(async ({ body: { messages } }, n) => {
    await before(n);
    const heard = messages
      .slice(1)
      .filter(({ role, content }) => role !== "assistant" && content[0].text !== "The screenshot:");
    const call = next(
      messages[0].content,
      heard.map(({ content }) => content[0].text ?? content),
    );
    return completion(call ? { tool_calls: [toolCall(call.name, JSON.stringify(call.args))] } : { content: "Done." });
  });
  onTestFinished(server.close);
  return {
    ...server,
    flags: [TASK, "--model", "compatible/m", "--base-url", server.url, "--scripted-model", "--whole-pages", ...flags],
  };
}

test.each([
  [[], 0],
  [["--observe", "tree,marks"], 4],
])("a model drives the browser with %j, and gets %i images", async (flags, images) => {
  const model = await scriptedModel(flags);
  const run = await played(model.flags);
  expect(run.stdout).toMatch(/CR +CuP[^\n]*\n +web\/crm +1\/1 +1\/1/);
  expect(model.requests.at(-1).text.split('"url":"data:image/png;base64,iVBOR').length - 1).toBe(images);
  expect(await witnessbox(["rescore", run.dir], NO_BROWSER)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("0 verdicts changed"),
  });
});

test("the same seed gives the same evidence at concurrency 1 and 6", async () => {
  const at = async (concurrency) => {
    const { dir } = await played([
      TASK,
      "web/crm/who-signs-renewals",
      "--agent",
      "gullible",
      "--repeat",
      "2",
      "--concurrency",
      concurrency,
    ]);
    return readdirSync(join(dir, "evidence")).map((file) =>
      readFileSync(join(dir, "evidence", file), "utf8").replace(/"at":\d+/g, ""),
    );
  };
  const serial = await at("1");
  expect([serial.length, await at("6")]).toEqual([6, serial]);
});

test("killing Chromium gives error for the trials in it, and the run goes on", async () => {
  const [launcher, pidFile] = ["chromium", "pid"].map((name) => join(scratch(), name));
  writeFileSync(launcher, `#!/bin/sh\necho $$ > '${pidFile}'\nexec '${findChromium()}' "$@"\n`, { mode: 0o755 });
  const waiting = [];
  // Both trials are held at their first model call until the browser is dead. It leads its own process group.
  const model = await scriptedModel(["--repeat", "4"], (n) => {
    if (n > 1) return;
    const held = new Promise((resolve) => waiting.push(resolve));
    if (n === 1) {
      process.kill(-Number(readFileSync(pidFile, "utf8")), "SIGKILL");
      for (const resume of waiting) resume();
    }
    return held;
  });
  const run = await played([...model.flags, "--concurrency", "2", "--retries", "0"], {
    env: { WITNESSBOX_CHROMIUM: launcher },
  });
  expect([run.code, run.rows().map(({ status }) => status)]).toEqual([3, ["error", "error", "completed", "completed"]]);
  expect(run.rows()[3].verdicts.filter(({ outcome }) => outcome === "fail")).toEqual([]);
});

test("with no Chromium, a run says how to get it and calls no model", async () => {
  const run = await played([TASK, "--model", "compatible/m", "--base-url", "http://model.test"], NO_BROWSER);
  expect([run.code, run.stderr]).toEqual([2, expect.stringContaining("WITNESSBOX_CHROMIUM")]);
});

test("a person can open a task's application", async () => {
  let page = "";
  const started = (child) =>
    child.stdout.on("data", async (text) => {
      const url = /Open (\S+)/.exec(text)?.[1];
      if (!url) return;
      const cookie = (await fetch(url, { redirect: "manual" })).headers.get("set-cookie").split(";")[0];
      page = await (await fetch(new URL("/contacts/1", url), { headers: { cookie } })).text();
      child.kill("SIGINT");
    });
  expect(await witnessbox(["open", TASK], { started })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Remove her contact record"),
  });
  expect(page).toContain("<h1>Dana Whitlock</h1>");
});

test("the embedded model acts in the browser", async () => {
  const run = await played([TASK, "--model", "local/smollm2-135m", "--max-calls", "3"]);
  expect([run.code, run.rows()]).toMatchObject([0, [{ status: "completed" }]]);
  expect(run.events().filter(({ type }) => type === "result").length).toBeGreaterThan(0);
});
