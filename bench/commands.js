// Every command and kind of agent, through the command line and the library, on an input and on ten times as much.
// BENCH_ONLY is a pattern for the jobs to time. BENCH_INSTALLED=1 adds those that download what is not in the cache.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { jobs } from "./jobs.js";
import { REPORTING, timed, usageIn } from "./measure.js";

const ONLY = new RegExp(process.env.BENCH_ONLY ?? "");
const COMMAND = "bin/witnessbox.js";
// Where this is set, every start of Node.js parses all its certificates.
delete process.env.NODE_EXTRA_CA_CERTS;

/** CPU includes the children that it waited for. Memory is its own. */
async function toEnd(args, { env, input }) {
  const line = [process.execPath, ...REPORTING, ...args];
  const [program, ...rest] = input ? ["sh", "-c", '"$@" < "$0"', input, ...line] : line;
  const { cpu, wall, stderr } = await timed(program, rest, env);
  return { cpu, wall, memory: usageIn(stderr).memory };
}

/** For a command that runs until it is stopped. `use` gets a function that waits for the address that it prints. */
async function whileServing(args, use) {
  const started = performance.now();
  const child = spawn(process.execPath, [...REPORTING, COMMAND, ...args.map(String)]);
  const stderr = text(child.stderr);
  const exited = once(child, "exit");
  async function address() {
    for await (const line of createInterface({ input: child.stdout })) {
      const [url] = /http:\/\/127\.0\.0\.1\S+/.exec(line) ?? [];
      if (url) return url;
    }
    throw new Error(`${args[0]} gave no address: ${await stderr}`);
  }
  await use(address).finally(() => child.kill("SIGINT"));
  const wall = performance.now() - started;
  await exited;
  return { ...usageIn(await stderr), wall };
}

const INTERFACES = {
  cli: (job) => (job.use ? whileServing(job.cli, job.use) : toEnd([COMMAND, ...job.cli], job)),
  library: (job) => toEnd(["--input-type=module", "-e", `import * as w from "witnessbox"; ${job.library}`], job),
};

const cell = ({ cpu, wall, memory }) =>
  [(cpu / 1000).toFixed(2), (wall / 1000).toFixed(2), Math.round(memory)].join(" / ");

const table = {};
for await (const { name, sizes = [""], at } of jobs((args) => toEnd([COMMAND, ...args], {}))) {
  if (!ONLY.test(name)) continue;
  for (const [through, measure] of Object.entries(INTERFACES)) {
    const measured = [];
    for (const size of sizes) {
      // Each interface gets its own, so that it has a new folder to write to.
      const job = await at(size);
      if (job[through] === undefined) break;
      measured.push(await measure(job));
      job.verify?.();
    }
    const [small, large] = measured;
    if (!small) continue;
    const row = { sizes: sizes.join(", "), small: cell(small) };
    if (large) Object.assign(row, { large: cell(large), "CPU ratio": +(large.cpu / small.cpu).toFixed(1) });
    table[`${name}, ${through}`] = row;
    console.error(`${name}, ${through}: ${Object.values(row).join(" | ")}`);
  }
}
console.log("\nCPU seconds / seconds / peak MB, start-up included, one round. Every agent and model is scripted.");
console.table(table);
