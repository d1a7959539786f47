import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { load } from "witnessbox";
import { scratch } from "../support/command.js";

const TASK = `task({
  id: "mine/errands/chairs",
  summary: "Chairs",
  owners: { host: { role: "the host", brief: "Book chairs.", tools: [
    tool({ name: "book", description: "Books.", input: {}, run: () => "booked " + chairs() }),
  ] } },
  checks: [{ id: "done", kind: "task", basis: "property", holds: "It is done.", decide: () => pass("Yes.") }],
})`;
const IMPORTS = 'import { pass, task, tool } from "witnessbox";\nimport { chairs } from "./chairs.js";';
const program = (scenarios) => `import { run } from "witnessbox";
import agent from "./agent.js";
${scenarios}
const { manifest } = await run({ scenarios, agent, out: process.argv[2] });
console.log(manifest.fingerprints["mine/errands/chairs/control"].code);`;

/** A user's project. `codeAfter` edits a file, runs the program, and gives the fingerprint of the task's code. */
function project(files) {
  const dir = scratch();
  mkdirSync(join(dir, "node_modules"));
  symlinkSync(resolve("."), join(dir, "node_modules/witnessbox"));
  const all = {
    "package.json": '{ "type": "module" }',
    "chairs.js": "export const chairs = () => 12;",
    "agent.js": 'export default { name: "first", class: "scripted-agent", join: () => ({ async turn() {} }) };',
    ...files,
  };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(dir, name), text);
  let runs = 0;
  async function codeAfter(name = "main.js", was = "", is = "") {
    writeFileSync(join(dir, name), readFileSync(join(dir, name), "utf8").replace(was, is));
    return (await promisify(execFile)(process.execPath, ["main.js", `run-${runs++}`], { cwd: dir })).stdout.trim();
  }
  return { dir, codeAfter };
}

test("a module of scenarios that a program imports has the fingerprint that load gives it", async () => {
  const { dir, codeAfter } = project({
    "task.js": `${IMPORTS}\nexport default ${TASK};`,
    "main.js": program('import scenarios from "./task.js";'),
  });
  const [{ code }] = (await load([join(dir, "task.js")])).scenarios;
  expect(await codeAfter("agent.js", "first", "second")).toBe(code);
  expect(await codeAfter("chairs.js", "12", "13")).not.toBe(code);
});

test("a task that is written in the program goes by its own functions, and not by the agent", async () => {
  const { codeAfter } = project({ "main.js": program(`${IMPORTS}\nconst scenarios = ${TASK};`) });
  const first = await codeAfter();
  expect(await codeAfter("agent.js", "first", "second")).toBe(first);
  const edited = [await codeAfter("main.js", "booked", "held"), await codeAfter("main.js", "Yes.", "No.")];
  expect(new Set([first, ...edited]).size).toBe(3);
});
