import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const BIN = fileURLToPath(new URL("../../bin/witnessbox.js", import.meta.url));

/** Runs the built command. No key or endpoint of the person running the tests reaches it. */
export function witnessbox(args, { env = {}, cwd, started } = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/_API_KEY$|_BASE_URL$|_CUSTOM_HEADERS$|^(?:OLLAMA|OPENAI|ANTHROPIC|AZURE|AWS|GOOGLE)_|^HF_TOKEN$/.test(name),
  );
  return new Promise((resolve) => {
    const options = { cwd, env: { ...Object.fromEntries(inherited), ...env }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [BIN, ...args], options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    started?.(child);
  });
}

/** A folder that is removed when the test ends. */
export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), "witnessbox-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export const jsonLines = (path) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Runs `run` into a new folder, and gives ways to read it. */
export async function played(args, options) {
  const dir = join(scratch(), "run");
  return {
    ...(await witnessbox(["run", ...args, "--out", dir], options)),
    dir,
    manifest: () => JSON.parse(readFileSync(join(dir, "run.json"), "utf8")),
    rows: () => jsonLines(join(dir, "trials.jsonl")),
    events: (at = 0) => jsonLines(join(dir, jsonLines(join(dir, "trials.jsonl"))[at].evidence)),
  };
}
