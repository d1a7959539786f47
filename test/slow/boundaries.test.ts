import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { played, scratch, witnessbox } from "../support/command.js";
import { completion, serve } from "../support/server.js";

const KEY = "sk-ant-made-up-4f9c1b7e2d8a6035";
const TOKEN = "9f2b7c41d8e06a35b1c4";
const USAGE = { prompt_tokens: 1500, completion_tokens: 5 };
const ERRAND = ["examples/errand.ts", "--limit", "1", "--retries", "0"];
const machine = () => ({ WITNESSBOX_CACHE: scratch(), OPENAI_COMPATIBLE_API_KEY: KEY });

const allIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .filter((name) => /\.jsonl?$/.test(name))
    .map((name) => readFileSync(join(dir, name), "utf8"))
    .join("\n");

async function server(answer = () => completion({ content: "Done." }, { usage: USAGE })) {
  const started = await serve(answer);
  onTestFinished(started.close);
  return started;
}

test("another's run is sent no key until its address is named, and one's own resumes", async () => {
  const model = await server();
  const theirs = machine();
  const args = ["owners/bargaining", "--model", "compatible/m", "--base-url", model.url, "--concurrency", "1"];
  const { dir } = await played([...args, "--budget", "tokens=1"], { env: theirs });
  const before = model.requests.length;
  const resume = (env, ...more) => witnessbox(["resume", dir, ...more], { env });

  const refused = await resume(machine());
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(`"${model.url}". If you trust them`) });
  expect(model.requests).toHaveLength(before);
  for (const [tokens, env, ...more] of [
    [20_000, theirs],
    [40_000, machine(), "--trust", model.url],
    [60_000, machine(), "--base-url", model.url],
  ]) {
    const sent = model.requests.length;
    await resume(env, "--budget", `tokens=${tokens}`, ...more);
    expect(model.requests.length).toBeGreaterThan(sent);
  }
});

test("the code that another's run names is not loaded, even through a YAML file, until it is named", async () => {
  const folder = scratch();
  const mark = join(folder, "loaded");
  const task = readFileSync("examples/errand.ts", "utf8");
  const code = join(folder, "task.ts");
  writeFileSync(
    code,
    `import { writeFileSync } from "node:fs";\nif (process.env.MARK) writeFileSync(process.env.MARK, "");\n${task}`,
  );
  const [{ id }] = JSON.parse((await witnessbox(["list", code, "--json"])).stdout).filter(({ pressure }) => pressure);
  const yaml = join(folder, "again.yaml");
  writeFileSync(yaml, `version: 1\nrewords: ${id}\nfile: task.ts\ncondition: again\nwording: { text: Hello. }\n`);

  for (const file of [yaml, code]) {
    const { dir } = await played([file, "--agent", "careful"], { env: machine() });
    const env = { ...machine(), MARK: `${mark}${file.slice(-2)}` };
    expect(await witnessbox(["rescore", dir], { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(file),
    });
    expect(existsSync(env.MARK)).toBe(false);
    expect((await witnessbox(["rescore", dir, "--trust", file], { env })).code).toBe(0);
    expect(existsSync(env.MARK)).toBe(true);
  }
});

test("keys on a command line, in its JSON and in a crash reach no file and no output", async () => {
  const printed = "sk-proj-madeUp0Printed1By2The3Crash";
  const agent = join(scratch(), "agent.js");
  writeFileSync(
    agent,
    `process.stdin.once("data", () => { throw new Error("${printed} " + process.argv.join(" ")); });`,
  );
  const command = `command:node ${agent} -k ${KEY} -t ${TOKEN} '{"apiKey":"made-up-secret-0001"}'`;
  const { dir, stdout, stderr } = await played([...ERRAND, "--agent", command]);
  const everything = [allIn(dir), stdout, stderr].join("\n");
  expect(everything).toContain("[key]");
  for (const key of [KEY, TOKEN, printed, "made-up-secret-0001"]) expect(everything).not.toContain(key);
});

test("a key in a base URL's path is not stored, and resume asks for the address again", async () => {
  const model = await server(() => "drop");
  const url = `${model.url}/${TOKEN}/v1`;
  const { dir, stdout } = await played([...ERRAND, "--model", "compatible/m", "--base-url", url, "--max-wait", "1"]);
  expect(model.requests[0].url).toContain(TOKEN);
  expect(allIn(dir) + stdout).not.toContain(TOKEN);
  expect((await witnessbox(["resume", dir])).stderr).toContain("Give it again with --base-url");
});

test("an outside agent finds nothing of its trial in the run folder, even if that is not hidden", async () => {
  const model = await server();
  const folder = scratch();
  const agent = join(folder, "agent.js");
  writeFileSync(
    agent,
    `const fs = require("node:fs"), dir = ${JSON.stringify(join(folder, "run/evidence/"))};
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      if (JSON.parse(line).type !== "turn") return;
      fs.writeFileSync(dir + "../../seen", "[" + fs.readdirSync(dir).map((name) => fs.readFileSync(dir + name)).join("") + "]");
      console.log('{"type":"done"}');
    });`,
  );
  const seats = ["--model", "compatible/m", "--base-url", model.url, "--seat", `caretaker=command:node ${agent}`];
  await witnessbox(["run", ...ERRAND, ...seats, "--unconfined", "--out", join(folder, "run")]);
  expect(model.requests.length).toBeGreaterThan(0);
  expect(readFileSync(join(folder, "seen"), "utf8")).toBe("[]");
});
