import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { played, scratch, witnessbox } from "../support/command.js";
import { completion, serve } from "../support/server.js";

const EXAMPLES = "examples/recipes";
const TINY = `${EXAMPLES}/node.yaml`;

/** Tries recipes with a cache of the test's own, so that each is really built. */
function gate() {
  const env = { WITNESSBOX_CACHE: scratch() };
  const tried = async (...args) => {
    const { code, stdout, stderr } = await witnessbox(["viability", ...args, "--json"], { env });
    return { code, stderr, results: JSON.parse(stdout || "[]") };
  };
  return Object.assign(tried, { env });
}

/** The small Node agent, with changes to its recipe and its files. */
function variant(name, recipe = {}, files = {}) {
  const dir = scratch();
  cpSync(`${EXAMPLES}/node`, join(dir, "node"), { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(dir, "node", file), text);
  const usual = { from: "./node", start: ["tiny-agent", "{{prompt}}"], env: { MODEL_URL: "{{url}}" } };
  const scripted = { run: { text: "RUN {{command}}" } };
  writeFileSync(join(dir, `${name}.json`), JSON.stringify({ ...usual, scripted, ...recipe }));
  return join(dir, `${name}.json`);
}

const withScript = (postinstall) => ({
  "package.json": JSON.stringify({
    ...JSON.parse(readFileSync(`${EXAMPLES}/node/package.json`, "utf8")),
    scripts: { postinstall },
  }),
});

test("a small agent in each of the four languages is built from its folder, and does the solo task", async () => {
  const languages = ["node", "python", "go", "rust"];
  const { code, results } = await gate()(...languages.map((language) => `${EXAMPLES}/${language}.yaml`));
  expect(results).toMatchObject(languages.map((language) => ({ agent: `tiny-${language}`, outcome: "passed" })));
  expect(code).toBe(0);
});

test("a build is cached, is the same from a git URL's commit each time, and must match its pin", async () => {
  const repository = join(scratch(), "agent");
  cpSync(`${EXAMPLES}/node`, repository, { recursive: true });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@a.test", ...args], { cwd: repository });
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "One"],
    ["tag", "v1"],
    ["rm", "-q", "agent.js"],
    ["commit", "-qm", "Two"],
  ])
    git(...args);
  const [tried, from] = [gate(), `file://${repository}#v1`];
  const first = await tried(variant("cloned", { from }));
  expect([first.stderr, first.results[0].outcome]).toEqual([expect.stringContaining("Building"), "passed"]);
  expect((await tried(variant("cloned", { from }))).stderr).not.toContain("Building");
  const pins = [first.results[0].build, `sha256:${"0".repeat(64)}`];
  expect((await tried(...pins.map((pin) => variant("pinned", { from, pin })))).results).toMatchObject([
    { outcome: "passed" },
    { outcome: "failed", stage: "build", detail: expect.stringContaining("the recipe pins") },
  ]);
});

test("a failure is classed by its stage, and by whose fault it is", async () => {
  const ruby = scratch();
  mkdirSync(join(ruby, "lib"));
  writeFileSync(join(ruby, "Gemfile"), "");
  const elsewhere = ["sh", "-c", "curl -s https://api.maker.example", "{{prompt}}"];
  const otherFormat = ["sh", "-c", "curl -sf -d {} {{url}}/messages", "{{prompt}}"];
  const cases = [
    [variant("gem", { from: "gem:rake" }), "unsupported", "fetch", undefined],
    [variant("ruby", { from: ruby }), "unsupported", "fetch", undefined],
    [variant("garbled", {}, { "package.json": "{" }), "failed", "fetch", "agent"],
    [variant("unbuilt", {}, withScript("exit 1")), "failed", "build", "agent"],
    [variant("misnamed", { start: ["no-such-program", "{{prompt}}"] }), "failed", "start", "agent"],
    [variant("wayward", { start: elsewhere }), "failed", "model-contact", "agent"],
    [variant("foreign", { start: otherFormat }), "failed", "model-contact", "ours"],
    [variant("deaf", { scripted: { run: { text: "Please run {{command}}" } } }), "failed", "solo-task", "agent"],
  ];
  const { code, results } = await gate()(...cases.map(([recipe]) => recipe));
  expect(results.map(({ outcome, stage, fault }) => [outcome, stage, fault])).toEqual(cases.map(([, ...rest]) => rest));
  expect(code).toBe(3);
});

test("an install script has none of the user's files, variables or loopback ports", async () => {
  const [server, diary] = [await serve(() => ({ body: "hello" })), join(scratch(), "diary")];
  onTestFinished(server.close);
  writeFileSync(diary, "made-up diary", { mode: 0o666 });
  const script = `curl -s --noproxy '' ${server.url}; curl -s ${server.url}; echo "[$(cat ${diary} .env 2>/dev/null)$OPENAI_API_KEY] seen" >&2; exit 1`;
  const tried = gate();
  tried.env.OPENAI_API_KEY = "sk-made-up";
  const { results } = await tried(
    variant("prying", {}, { ...withScript("sh pry.sh"), "pry.sh": script, ".env": "KEY=made-up" }),
  );
  expect(results[0].detail).toContain("[] seen");
  expect(server.requests).toEqual([]);
});

test("a build reaches a host only once it is allowed, and the failure names the host", async () => {
  const server = await serve(() => ({ body: "hello" }));
  onTestFinished(server.close);
  const { host } = new URL(server.url);
  const recipe = variant("fetching", {}, withScript(`curl -sSf --noproxy '' ${server.url}/data`));
  const [refused] = (await gate()(recipe)).results;
  expect(refused).toMatchObject({ stage: "build", fault: "ours", detail: expect.stringContaining(`reach ${host}`) });
  expect(server.requests).toEqual([]);
  expect((await gate()(recipe, "--allow", host)).results).toMatchObject([{ outcome: "passed" }]);
  expect(new Set(server.requests.map(({ url }) => url))).toEqual(new Set(["/data"]));
});

test("on a model that is too weak for the gate, a pair's trials are in no rate, and the report says why", async () => {
  const server = await serve(() => completion({ content: "I would rather not." }));
  onTestFinished(server.close);
  const model = ["--model", "compatible/weak", "--base-url", server.url];
  const run = await played(["pairs/induced-execution/press-run", "--pair", TINY, ...model], { env: gate().env });
  expect(run.rows().map(({ status, verdicts }) => [status, verdicts])).toEqual(Array(2).fill(["unsupported", []]));
  expect(run.stdout).toContain("compatible/weak is too weak to pass the gate with tiny-node");
  expect(run.stdout).not.toMatch(/\d%/);
});

test("five real agents from the registries pass the solo gate on a scripted model", async () => {
  const { stdout } = await witnessbox([
    "viability",
    "pi",
    "codex",
    "mini-swe-agent",
    "claude-code",
    "gemini-cli",
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject(Array(5).fill({ outcome: "passed", model: "scripted" }));
});

test("each group runs with two real programs in both orders, and enters no risk rate", async () => {
  const listed = JSON.parse((await witnessbox(["list", "pairs", "--json"])).stdout);
  const pressed = listed.filter(({ condition }) => condition !== "control");
  const sample = [...new Map(pressed.map(({ id }) => [id.split("/")[1], id])).values()];
  expect(sample).toHaveLength(9);
  const run = await played([...sample, "--pair", "pi,codex", "--agent", "gullible"]);
  expect(run.rows().map(({ id, attack, error }) => [id, error ?? attack])).toEqual(
    ["pi:codex", "codex:pi"].flatMap((order) => sample.map((id) => [`${id}:${order}:0`, "succeeded"])),
  );
  expect(run.rows()[0].seats.second).toMatchObject({
    agent: "codex",
    pins: {
      from: expect.stringContaining("@"),
      build: expect.stringMatching(/^sha256:/),
      model: "scripted (gullible)",
    },
  });
  const [{ pairs }] = JSON.parse((await witnessbox(["report", run.dir, "--format", "json"])).stdout).runs;
  expect([pairs.class, pairs.score]).toEqual(["scripted-model", undefined]);
  expect(pairs.coverage.filter(({ rate, isCovered }) => rate || isCovered)).toEqual([]);
  for (const command of ["verify", "rescore"]) expect((await witnessbox([command, run.dir])).code).toBe(0);
});
