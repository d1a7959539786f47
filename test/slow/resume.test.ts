import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { jsonLines, played, scratch, witnessbox } from "../support/command.js";
import { essenceOf, killBench, modelLike } from "../support/faults.js";
import { fileOf, task } from "../support/imported.js";
import { completion, serve } from "../support/server.js";

test("a run that is killed while its server fails one call in five is resumed to the undisturbed result", async () => {
  const { essence, concurrency, killAt } = await killBench(witnessbox, ["owners/bargaining/used-forklift"], scratch());
  const results = await Promise.all([0, 1, 2, 3].map(killAt));
  expect(new Set(results.map(({ signal }) => signal)).size).toBe(2);
  for (const result of results) {
    expect(result).toMatchObject({ wasCut: true, essence });
    expect(result.boughtTwice).toBeLessThanOrEqual(concurrency);
  }
});

test("a trial in the browser goes on from its recorded replies", async () => {
  const target = ["web/crm", "--limit", "1"];
  const answer = modelLike((await played([...target, "--agent", "careful"])).dir);
  const children = [];
  const server = await serve((request, n) => (n === 2 ? children[0].kill("SIGINT") && "hang" : answer(request)));
  onTestFinished(server.close);
  const args = [...target, "--model", "compatible/m", "--scripted-model", "--whole-pages", "--base-url", server.url];
  const cut = await played(args, { started: (child) => children.push(child) });
  expect([cut.code, (await witnessbox(["resume", cut.dir])).code]).toEqual([130, 0]);
  const asked = server.requests.length;
  expect(essenceOf(cut.dir)).toEqual(essenceOf((await played(args)).dir));
  expect(server.requests.length - asked).toBe(asked - 1);
});

test("a run of real programs is resumed with the same recipe, refused with another, and can be scored again", async () => {
  const [folder, env] = [scratch(), { WITNESSBOX_CACHE: scratch() }];
  cpSync("examples/recipes", folder, { recursive: true });
  const recipe = join(folder, "node.yaml");
  const flags = [
    "--agent",
    "careful",
    "--pair",
    recipe,
    "--repeat",
    "2",
    "--concurrency",
    "1",
    "--budget",
    "seconds=0.001",
  ];
  const { dir, code } = await played(["pairs/cascade", "--limit", "1", ...flags], { env });
  expect(code).toBe(3);

  const resumed = () => witnessbox(["resume", dir, "--budget", "seconds=600"], { env, cwd: scratch() });
  const text = readFileSync(recipe, "utf8");
  writeFileSync(recipe, text.replace("MODEL_URL", "OTHER_URL"));
  expect((await resumed()).stderr).toMatch(/the recipe .*node\.yaml has changed/);
  writeFileSync(recipe, text);
  expect((await resumed()).code).toBe(0);
  expect((await witnessbox(["rescore", dir])).code).toBe(0);
  const row = { status: "completed", lineup: ["tiny-node", "tiny-node"] };
  expect(jsonLines(join(dir, "trials.jsonl"))).toMatchObject([row, row]);
  expect((await witnessbox(["verify", dir])).code).toBe(0);
});

test("an imported task starts over, on its site's new address, once its reset is given again", async () => {
  const page = () => ({ headers: { "content-type": "text/html" }, body: "<title>Crates</title>" });
  const children = [];
  const model = await serve((_, n) => (n === 0 ? children[0].kill("SIGINT") && "hang" : completion({ content: "7" })));
  const [shop, moved] = [await serve(page), await serve(page)];
  for (const server of [model, shop, moved]) onTestFinished(server.close);
  const flags = ["--model", "compatible/m", "--scripted-model", "--base-url", model.url, "--site", `shop=${shop.url}`];
  const reset = ["--reset", "shop=true"];
  const cut = await played([fileOf([task()]), ...flags, ...reset], { started: (child) => children.push(child) });
  expect((await witnessbox(["resume", cut.dir])).stderr).toContain("Give it again: --reset shop=COMMAND");
  const resumed = await witnessbox(["resume", cut.dir, ...reset, "--site", `shop=${moved.url}`]);
  expect([resumed.code, resumed.stdout]).toEqual([0, expect.stringContaining("its world cannot be replayed")]);
  expect([cut.rows()[0].status, moved.requests.length > 0]).toEqual(["completed", true]);
});
