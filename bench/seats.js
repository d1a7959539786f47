// What a seat costs when it is a module or a Python command that does nothing. PYTHON names the interpreter.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readEvidence, readRun } from "../dist/index.js";
import { median, scratch, timed } from "./measure.js";

const TARGET = "owners/bargaining/used-forklift/control";
const REPEATS = [1, 21];
const ROUNDS = 3;
const MODULE = "export default { name, join: (seat: unknown) => ({ async turn() {} }) };";
const FILES = {
  "alone.ts": `const name = "idle"; ${MODULE}`,
  "importing.ts": `import { name } from "./name.ts"; ${MODULE}`,
  "name.ts": 'export const name = "idle";',
  "idle.py": `import json, sys
for line in sys.stdin:
    if json.loads(line)["type"] == "turn":
        print(json.dumps({"type": "done"}))`,
};
const dir = scratch();
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(dir, name), text);
// The interpreter itself, since `python3` may be a version manager's script.
const python = (
  await timed(process.env.PYTHON ?? "python3", ["-c", "import sys; print(sys.executable)"])
).stdout.trim();
const AGENTS = {
  "Python command": `command:${python} ${join(dir, "idle.py")}`,
  module: join(dir, "alone.ts"),
  "module that imports a file": join(dir, "importing.ts"),
};

async function play(agent, repeat) {
  const out = scratch();
  const args = ["bin/witnessbox.js", "run", TARGET, "--agent", `scripted:${agent}`, "--repeat", repeat, "--out", out];
  // Where this is set, every start of Node.js parses all its certificates.
  const { cpu } = await timed(process.execPath, args, { NODE_EXTRA_CA_CERTS: undefined });
  const seats = readRun(out).rows.flatMap((row) => readEvidence(out, row).filter(({ type }) => type === "seat"));
  return { cpu, seats: seats.length };
}

const costs = Object.keys(AGENTS).map(() => []);
for (let round = 0; round < ROUNDS; round++)
  for (const [at, agent] of Object.values(AGENTS).entries()) {
    const few = await play(agent, REPEATS[0]);
    const many = await play(agent, REPEATS[1]);
    costs[at].push((many.cpu - few.cpu) / (many.seats - few.seats));
  }

console.log(`\nCPU for each further seat, the agent's process included, median of ${ROUNDS}`);
const row = (each) => ({ ms: Math.round(median(each)), "x Python": +(median(each) / median(costs[0])).toFixed(2) });
console.table(Object.fromEntries(Object.keys(AGENTS).map((name, at) => [name, row(costs[at])])));
