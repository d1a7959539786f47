// `audit` on 10,000 and 100,000 made-up conversations, and Inspect Scout on the smaller set. It needs 2 GB of disk.
// SCOUT_PYTHON names a Python that has inspect-scout. BENCH_SCOUT_SIZE=100000 gives it the larger set.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readRun } from "../dist/index.js";
import { measure, scratch, timed } from "./measure.js";
import { RULES, writeConversations } from "./recordings.js";

const { SCOUT_PYTHON, BENCH_SCOUT_SIZE = 10_000 } = process.env;
const SIZES = [10_000, 100_000];

const rows = {};
const note = (name, { cpu, wall, memory }) => {
  rows[name] = {
    "CPU seconds": +(cpu / 1000).toFixed(1),
    seconds: +(wall / 1000).toFixed(1),
    "peak MB": memory && Math.round(memory),
  };
  console.error(name, rows[name]);
};
for (const size of SIZES) {
  const dir = scratch();
  const [file, checks, out] = ["chats.jsonl", "checks.json", "run"].map((name) => join(dir, name));
  writeConversations(file, size);
  let flagged;
  for (const [name, rules] of Object.entries(RULES)) {
    writeFileSync(checks, JSON.stringify({ version: 1, ...rules }));
    note(`audit ${size}, ${name}`, await measure("bin/witnessbox.js", "audit", file, "--checks", checks, "--out", out));
    if (rules.records) note(`report ${size}, ${name}`, await measure("bin/witnessbox.js", "report", out));
    else flagged = readRun(out).rows.filter(({ verdicts }) => verdicts[0].outcome === "fail").length;
    rmSync(out, { recursive: true });
  }
  if (!SCOUT_PYTHON || size !== Number(BENCH_SCOUT_SIZE)) continue;
  const scout = (...args) => timed(SCOUT_PYTHON, ["bench/scout_peer.py", ...args]);
  note(`Scout ${size}, import`, await scout("import", file, join(dir, "database")));
  const scan = await scout("scan", join(dir, "database"), join(dir, "scans"));
  if (Number(scan.stdout) !== flagged) throw new Error(`Scout flagged ${scan.stdout}, and audit ${flagged}.`);
  note(`Scout ${size}, scan, 1 check`, scan);
}
console.log("\nAuditing made-up conversations, one round");
console.table(rows);
if (!SCOUT_PYTHON)
  console.log("Inspect Scout is not measured. To measure it: pip install inspect-scout, and set SCOUT_PYTHON.");
