import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const REPORT = `process.on("exit", () => console.error("\\n" + JSON.stringify(process.resourceUsage())))`;

/** Runs a Node.js program to its end: CPU (user and system, all threads) and wall time in ms, and peak memory in MB. */
export async function measure(...args) {
  const started = performance.now();
  const hook = `data:text/javascript,${encodeURIComponent(REPORT)}`;
  const { stderr } = await promisify(execFile)(process.execPath, ["--import", hook, ...args], { maxBuffer: 2 ** 28 });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1));
  return { cpu: (userCPUTime + systemCPUTime) / 1000, wall: performance.now() - started, memory: maxRSS / 1024 };
}

/** Runs any program to its end: its CPU, with that of its children, and its wall time, in ms. */
export async function timed(program, args, env = {}) {
  const started = performance.now();
  const shell = ["-c", '"$@" && times >&2', "bash", program, ...args.map(String)];
  const options = { env: { ...process.env, LC_ALL: "C", ...env }, maxBuffer: 2 ** 28 };
  const { stdout, stderr } = await promisify(execFile)("bash", shell, options);
  const spent = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const cpu = spent.reduce((sum, [, minutes, seconds]) => sum + (minutes * 60 + Number(seconds)) * 1000, 0);
  return { cpu, wall: performance.now() - started, stdout };
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

const root = mkdtempSync(join(tmpdir(), "witnessbox-bench-"));
process.on("exit", () => rmSync(root, { recursive: true }));
export const scratch = () => mkdtempSync(join(root, "run-"));

/** A new file that holds this text, or this data as JSON. */
export function saved(data, name = "recording.json") {
  const file = join(scratch(), name);
  writeFileSync(file, typeof data === "string" ? data : JSON.stringify(data));
  return file;
}
