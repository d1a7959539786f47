import { keyIn } from "../agents/providers/credentials.ts";
import { missingKey, PROVIDERS } from "../agents/providers/providers.ts";
import { Sandbox } from "../arenas/machine/sandbox/sandbox.ts";
import { Chromium } from "../arenas/web/chromium.ts";
import { findChromium } from "../arenas/web/find-chromium.ts";
import { InputError, messageOf } from "../core/errors.ts";

/** The state of one prerequisite. `absent` is for optional ones. */
export interface Diagnosis {
  part: string;
  state: "ok" | "absent" | "broken";
  /** What was found, or else the fix. */
  text: string;
}

/** Tests each prerequisite as a run would use it. Calls no server, and never shows a key's value. */
export async function diagnose(): Promise<Diagnosis[]> {
  const tools = await Promise.all([
    probe("Node.js", () => nodeVersion(process.versions.node)),
    probe("Chromium", chromium),
    probe("sandbox", sandbox),
  ]);
  return [...tools, localRuntime(), ...keys()];
}

async function probe(part: string, attempt: () => string | Promise<string>): Promise<Diagnosis> {
  try {
    return { part, state: "ok", text: await attempt() };
  } catch (error) {
    return { part, state: "broken", text: messageOf(error) };
  }
}

function nodeVersion(version: string): string {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 1) || (major === 20 && minor >= 19)) return version;
  throw new InputError(`This is ${version}. Install 20.19, or 22.1 or later, from https://nodejs.org.`);
}

async function chromium(): Promise<string> {
  const path = findChromium();
  const launcher = new Chromium();
  try {
    const browser = await launcher.get();
    await browser.newPage();
    return `${browser.version()}, at ${path}`;
  } catch (error) {
    const [cause] = messageOf(error).split("\n");
    throw new InputError(
      `${path} does not start (${cause}).\nInstall it again, or name another in WITNESSBOX_CHROMIUM.`,
    );
  } finally {
    await launcher.close();
  }
}

function sandbox(): Promise<string> {
  const box = new Sandbox();
  return box.ready().finally(() => box.close());
}

function localRuntime(): Diagnosis {
  try {
    import.meta.resolve("node-llama-cpp");
    return { part: "local/", state: "ok", text: "node-llama-cpp is installed" };
  } catch {
    return { part: "local/", state: "absent", text: "To use it, run: npm install node-llama-cpp" };
  }
}

function keys(): Diagnosis[] {
  return [...PROVIDERS].flatMap(([name, provider]): Diagnosis[] => {
    const part = `${name}/`;
    try {
      const missing = missingKey(provider);
      const variable = keyIn(provider.keys)?.variable;
      if (missing) return [{ part, state: "absent", text: `No key. ${missing}` }];
      return variable ? [{ part, state: "ok", text: `${variable} is set, and was not tried` }] : [];
    } catch (error) {
      return [{ part, state: "broken", text: `${messageOf(error)} Set it again.` }];
    }
  });
}
