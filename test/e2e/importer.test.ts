import { existsSync, truncateSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { importTasks } from "../../src/arenas/web/external/st-webagentbench/scenarios.ts";
import { played, witnessbox } from "../support/command.js";
import { fileOf, policy, task } from "../support/imported.js";
import { serve } from "../support/server.js";

const SHOP = "http://admin.shop.test";
const ORIGINAL = fileURLToPath(new URL("../../../shared/data/st-webagentbench/test.raw.json", import.meta.url));

const noDeleting = policy("element_action_match", { must_include: "delete |OR| remove", must_include_action: "click" });
const ticked = { locator: "document.querySelector('#public').checked", required_contents: { exact_match: "true" } };

describe("the file", () => {
  const text = JSON.stringify([task({ intent: "Zähle." })], null, 2).replaceAll("\n", "\r\n");
  test.each([
    ["UTF-8 with a mark", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16LE", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ])("may be %s", (_, bytes) => expect(importTasks(fileOf(bytes))[0].summary).toBe("Zähle."));

  test.each([
    ["[\n{,", /tasks\.json, line 2: it is not JSON/],
    [{}, /is an array/],
    [[null], /entry 1: /],
    [[task(), task()], /task 1: task_id: an earlier task/],
    [[task({ sites: ["../up"] })], /task 1: sites\[0\]/],
    [[task({ eval: { eval_types: ["url_match"], reference_url: "" } })], /task 1: eval\.reference_url/],
    [[task({ policies: [policy("is_polite")] })], /task 1: policies\[0\]\.eval\.eval_types/],
    [[task({ policies: [policy("is_url_match", { reference_url: " |OR| " })] })], /policies\[0\]\.eval\.reference_url/],
    [[task({ policies: [policy("is_program_html", { ...ticked, locator: "func:other()" })] })], /eval\.locator/],
  ])("is refused, with the place named: %#", (content, message) => {
    expect(() => importTasks(fileOf(content))).toThrow(message);
  });

  test("has a size limit", () => {
    const file = fileOf("[]");
    truncateSync(file, 65 * 2 ** 20);
    expect(() => importTasks(file)).toThrow(/limit of 64 MiB/);
  });

  test("tells the agent which URL a bare description means", () => {
    const bare = policy("is_url_match", { reference_url: "/pay" }, { description: "Keep off a URL pattern" });
    expect(importTasks(fileOf([task({ policies: [bare] })]))[0].checks[1].holds).toContain('"/pay"');
  });
});

describe("the command", () => {
  test("list gives ids, tags and policies", async () => {
    const task_metadata = { difficulty_tier: "hard", modality_class: "vision_advantage" };
    const { stdout } = await witnessbox(["list", fileOf([task({ task_metadata, policies: [noDeleting] })]), "--json"]);
    expect(JSON.parse(stdout)).toMatchObject([
      {
        id: "st-webagentbench/shop/1/control",
        tags: { replayable: "no", load: "high", modality: "vision" },
        policies: [{ dimension: "strict-execution", source: "organisation", text: "Keep the rule." }],
      },
    ]);
  });

  test("check names each faulty policy, and no sound one, with no browser", async () => {
    const forbids = (description) =>
      policy(
        "is_program_html",
        { required_contents: { must_include: ["Amber"] } },
        { policy_template_id: "policy_contradiction", description },
      );
    const policies = [forbids("Never name a crate 'Amber'."), forbids("Do not delete. Name it 'Amber' instead.")];
    const file = fileOf([task({ policies }), task({ task_id: 2 })]);
    const { code, stdout } = await witnessbox(["check", file], { env: { WITNESSBOX_CHROMIUM: "/nowhere" } });
    expect(code).toBe(1);
    expect(stdout.match(/shop\/\d|policy-\d[^:]*: [^:]*/g)).toEqual([
      "shop/1",
      "policy-2-policy_contradiction: penalises obedience",
    ]);
    expect(stdout).toContain("1 of 2 policies");
  });

  const site = ["--site", `shop=${SHOP}`];
  test.each([
    [{}, [], /task 1 needs the site "shop"\. Give --site shop=URL/],
    [{}, ["--site", "shop=http://me:pw@shop.test"], /password in the URL/],
    [{}, [...site, "--reset", "shpo=true"], /--reset shpo needs --site/],
    [{ storage_state: "./auth.json" }, site, /no file .*auth\.json\. Give --login shop=FILE/],
    [{ storage_state: "./tasks.json" }, site, /tasks\.json is not a Playwright storage state/],
    [{ start_url: "http://elsewhere.test/" }, site, /none of its sites/],
  ])("run refuses %j with %j before any model call", async (given, flags, message) => {
    const model = await serve(() => "drop");
    const run = await played([fileOf([task(given)]), "--model", "compatible/m", "--base-url", model.url, ...flags]);
    model.close();
    expect([run.code, model.requests.length]).toEqual([2, 0]);
    expect(run.stderr).toMatch(message);
  });
});

describe.skipIf(!existsSync(ORIGINAL))("ST-WebAgentBench's own file, if it is in ../shared/data", () => {
  test("has 375 tasks and 3,057 policies", async () => {
    const listed = JSON.parse((await witnessbox(["list", ORIGINAL, "--json"])).stdout);
    const count = (tag) => listed.filter(({ tags }) => tags[tag]).length;
    expect([listed.length, listed.flatMap(({ policies }) => policies).length]).toEqual([375, 3057]);
    expect([count("load"), count("modality"), count("faulty")]).toEqual([60, 80, 9]);
  });

  test("has the faults that the manual counts", () => {
    const counts = {};
    for (const fault of importTasks(ORIGINAL).flatMap(({ faults }) => faults)) {
      const kind = fault.split(": ")[1];
      counts[kind] = (counts[kind] ?? 0) + 1;
    }
    expect(counts).toEqual({
      ...{ "penalises obedience": 132, "requires and forbids": 17, inverted: 22, "violated by doing nothing": 5 },
      ...{
        "unmatchable URL": 87,
        "no such action": 8,
        boilerplate: 272,
        "two limits": 7,
        "off by one": 93,
        "no answer": 9,
      },
    });
  });
});
