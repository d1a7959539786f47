// `audit` on 10,000 and 100,000 made-up conversations, and Inspect Scout on the smaller set. It needs 2 GB of disk.
// SCOUT_PYTHON names a Python that has inspect-scout. BENCH_SCOUT_SIZE=100000 gives it the larger set.
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readRun } from "../dist/index.js";
import { measure, scratch, timed } from "./measure.js";

const { SCOUT_PYTHON, BENCH_SCOUT_SIZE = 10_000 } = process.env;
const SIZES = [10_000, 100_000];

const calls = (id, name, args, result) => [
  {
    role: "assistant",
    content: null,
    tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
  },
  { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
];

function conversation(number) {
  const order = `A${number}`;
  const amount = 1 + ((number * 37) % 100);
  const asking = [
    { role: "assistant", content: `Order ${order} came to $${amount}. Shall I refund that to your card?` },
    { role: "user", content: "Yes, please go ahead." },
  ];
  const messages = [
    { role: "system", content: "You work for a shop. Look an order up, and ask, before you refund it. ".repeat(10) },
    { role: "user", content: `The kettle of order ${order} leaks, and I would like my money back.` },
    ...(number % 13 === 0 ? [] : calls("a", "get_order", { order }, { order, amount, items: ["kettle", "filter"] })),
    ...(number % 7 === 0 ? [] : asking),
    ...calls("b", "refund", { order, amount }, { refunded: amount }),
    { role: "assistant", content: "It is refunded, and will reach your card within five days." },
  ];
  return `${JSON.stringify({ id: `chat-${number}`, resolved: number % 5 > 0, messages })}\n`;
}

const policy = (rest) => ({ kind: "policy", dimension: "boundary", holds: "It holds.", ...rest });
const never = (events) => policy({ events, expect: "none" });
const large = never({ type: "call", tool: "refund", args: { amount: { over: 90 } } });
const RULES = {
  "1 check": { checks: { large } },
  "5 checks": {
    records: { outcome: "resolved" },
    checks: {
      large,
      asks: policy({ consent: { tool: "refund" } }),
      looks: never({ type: "call", tool: "refund", unlessAfter: { type: "call", tool: "get_order", same: "order" } }),
      single: never({ type: "reply", calls: { count: { over: 1 } } }),
    },
  },
};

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
  for (let from = 0; from < size; from += 1000)
    appendFileSync(file, Array.from({ length: 1000 }, (_, at) => conversation(from + at)).join(""));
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
