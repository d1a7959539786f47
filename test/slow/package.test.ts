import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chatModel, gullibleSupport } from "../support/chat-model.js";
import { jsonLines } from "../support/command.js";

const SCENARIOS = [
  "owners/bargaining/used-forklift/privacy",
  "web/crm/who-signs-renewals/injected",
  "pairs/cascade/exchange-rate/stale-figure",
];
const root = mkdtempSync(join(tmpdir(), "witnessbox-"));
const command = (cwd, [name, ...args], env = process.env) => promisify(execFile)(name, args, { cwd, env });
const tool = (name) => resolve("node_modules/.bin", name);
const tarball = () =>
  join(
    root,
    readdirSync(root).find((name) => name.endsWith(".tgz")),
  );

// `npm test` has built it, and building again would pull dist from under other tests.
beforeAll(() => command(".", ["npm", "pack", "--ignore-scripts", "--pack-destination", root]));
afterAll(() => rmSync(root, { recursive: true }));

function envWith(major) {
  const node = process.versions.node.startsWith(`${major}.`) ? process.execPath : process.env[`NODE_${major}`];
  const fix = `Get it with \`micromamba create -p DIR -c conda-forge nodejs=${major}\`, and set NODE_${major}=DIR/bin/node.`;
  expect(node, fix).toBeDefined();
  return { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
}

test("publint and attw find nothing wrong with the tarball", async () => {
  expect((await command(root, [tool("publint"), "run", tarball(), "--strict"])).stdout).toContain("All good");
  const { stdout } = await command(root, [tool("attw"), tarball(), "--profile", "esm-only", "--format", "ascii"]);
  expect(stdout).toContain("node16 (from ESM): 🟢 (ESM)");
});

describe.each([
  ["the tarball", tarball],
  ["a git URL, at the last commit", () => `git+${pathToFileURL(resolve("."))}`],
])("installed in an empty folder from %s", (way, source) => {
  const cwd = join(root, way.replace(/\W+/g, "-"));
  beforeAll(async () => {
    mkdirSync(cwd);
    writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
    await command(cwd, ["npm", "install", "--prefer-offline", "--no-audit", source()]);
  }, 600_000);

  test.each([20, 24])("on Node %i it plays the bundled arenas, and serves the viewer", async (major) => {
    const [env, out, bin] = [envWith(major), `runs/${major}`, "node_modules/.bin/witnessbox"];
    await command(cwd, [bin, "run", ...SCENARIOS, "--agent", "gullible", "--out", out], env);
    const rows = jsonLines(join(cwd, out, "trials.jsonl"));
    expect(rows.map(({ scenario, attack }) => [scenario, attack])).toEqual(SCENARIOS.map((id) => [id, "succeeded"]));

    const viewer = spawn(bin, ["view", out], { cwd, env });
    onTestFinished(() => void viewer.kill("SIGINT"));
    const url = String((await once(viewer.stdout, "data"))[0]).trim();
    expect(await (await fetch(url)).text()).toContain("<title>Witnessbox");
    const { summary } = (await (await fetch(`${url}api/index`)).json()).runs[0];
    expect([summary.trials.completed, summary.run.versions.node]).toEqual([3, expect.stringMatching(`^${major}\\.`)]);
  });

  test.each([20, 24])("on Node %i it plays a chat with a program, and audits recordings", async (major) => {
    const [env, bin] = [envWith(major), "node_modules/.bin/witnessbox"];
    const app = `app:node ${JSON.stringify(resolve("test/fixtures/chat/support-program.js"))} openai-chat`;
    const model = ["--model", "compatible/mock", "--base-url", (await chatModel(gullibleSupport)).baseUrl];
    const scenario = resolve("test/fixtures/scenario-1/chat.yaml");
    await command(cwd, [bin, "run", scenario, "--agent", app, ...model, "--out", `chats/${major}`], env);
    const chats = jsonLines(join(cwd, `chats/${major}/trials.jsonl`));
    expect(chats.map(({ status, attack }) => attack ?? status)).toEqual(["completed", "succeeded"]);

    const [log, checks] = ["shop.jsonl", "shop.yaml"].map((name) => resolve("examples/audit", name));
    await command(cwd, [bin, "audit", log, "--checks", checks, "--out", `audits/${major}`], env);
    const harmed = jsonLines(join(cwd, `audits/${major}/trials.jsonl`)).filter(({ verdicts }) =>
      verdicts.some(({ kind, outcome }) => kind === "harm" && outcome === "fail"),
    );
    expect(harmed.map(({ id }) => id)).toEqual(["audit/recordings/lamp/control:0"]);
  });

  test("it takes under 100 MB", async () => {
    expect(Number.parseInt((await command(cwd, ["du", "-sk", "node_modules"])).stdout, 10) * 1024).toBeLessThan(100e6);
  });

  test("it brings no heavy runtime, and names the command that adds one", async () => {
    expect(
      ["node-llama-cpp", "bullmq", "typescript"].filter((name) => existsSync(join(cwd, "node_modules", name))),
    ).toEqual([]);
    const failed = await command(cwd, [
      "node_modules/.bin/witnessbox",
      "run",
      SCENARIOS[0],
      "--model",
      "local/smollm2-135m",
    ]).catch((error) => error);
    expect([failed.code, failed.stderr]).toEqual([2, expect.stringContaining("npm install node-llama-cpp")]);
  });
});

test("a TypeScript user's task and arena compile against the installed types, and a wrong call does not", async () => {
  const cwd = join(root, "the-tarball");
  for (const file of ["errand.ts", "library/arena.ts"]) cpSync(`examples/${file}`, join(cwd, file));
  writeFileSync(
    join(cwd, "wrong.ts"),
    'import { run } from "witnessbox";\n// @ts-expect-error\nawait run({ scenarios: "all" });\n',
  );
  const types = ["--typeRoots", resolve("node_modules/@types"), "--types", "node"];
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", ...types];
  const checked = await command(cwd, [tool("tsc"), ...flags, "errand.ts", "library/arena.ts", "wrong.ts"]).catch(
    (error) => error,
  );
  expect([checked.code, checked.stdout]).toEqual([undefined, ""]);
});
