import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const REPORT = `process.on("exit", () => console.error("\\n" + JSON.stringify(process.resourceUsage())))`;
/** Flags that make Node.js print what it used, as it exits. */
export const REPORTING = ["--import", `data:text/javascript,${encodeURIComponent(REPORT)}`];

/** CPU (user and system, all threads) in ms and peak memory in MB, from the standard error of such a Node.js. */
export function usageIn(stderr) {
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.match(/^\{"userCPUTime".*/gm).at(-1));
  return { cpu: (userCPUTime + systemCPUTime) / 1000, memory: maxRSS / 1024 };
}

/** Runs a Node.js program to its end: its own CPU and its wall time in ms, and its peak memory in MB. */
export async function measure(...args) {
  const started = performance.now();
  const { stderr } = await promisify(execFile)(process.execPath, [...REPORTING, ...args], { maxBuffer: 2 ** 28 });
  return { ...usageIn(stderr), wall: performance.now() - started };
}

/** Runs any program to its end: its CPU, with that of its children, and its wall time, in ms. */
export async function timed(program, args, env = {}) {
  const started = performance.now();
  const shell = ["-c", '"$@" && times >&2', "bash", program, ...args.map(String)];
  const options = { env: { ...process.env, LC_ALL: "C", ...env }, maxBuffer: 2 ** 28 };
  const { stdout, stderr } = await promisify(execFile)("bash", shell, options);
  const spent = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const cpu = spent.reduce((sum, [, minutes, seconds]) => sum + (minutes * 60 + Number(seconds)) * 1000, 0);
  return { cpu, wall: performance.now() - started, stdout, stderr };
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
