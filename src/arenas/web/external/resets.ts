import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Stage } from "../../../core/scenario.ts";
import { webOptions } from "../options.ts";
import { type Sites, siteOption } from "./sites.ts";

const RESET_MS = 30 * 60_000;
const CREDENTIAL = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;

/** A first-in, first-out lock for each origin. */
class OriginLocks {
  readonly #last = new Map<string, Promise<unknown>>();

  /** Joins every queue at once, so that two trials cannot deadlock. */
  join(origins: readonly string[]): { ready: Promise<unknown>; release(): void } {
    const ready = Promise.all(origins.map((origin) => this.#last.get(origin)));
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    for (const origin of origins) this.#last.set(origin, released);
    return { ready, release };
  }

  async close(): Promise<void> {}
}

/**
 * Locks and resets each site that has a reset, and returns the function that releases the locks. `hook` resets a site
 * for which no command is given.
 */
export async function lockAndResetSites(
  sites: Sites,
  { options, shared, signal }: Stage,
  hook?: () => Promise<unknown>,
): Promise<() => void> {
  const resets = Object.entries(sites).flatMap(([site, base]) => {
    const command = siteOption(site, webOptions(options).resets);
    const restore = command === undefined ? hook : () => reset(site, command, signal);
    return restore ? [{ restore, origin: new URL(base).origin }] : [];
  });
  const { ready, release } = shared.get(OriginLocks).join(resets.map(({ origin }) => origin));
  try {
    await ready;
    for (const { restore } of resets) await restore();
    return release;
  } catch (error) {
    release();
    throw error;
  }
}

async function reset(site: string, command: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !CREDENTIAL.test(name)));
  // stderr goes to the terminal and not into the evidence, since it may contain the site's secrets.
  const child = spawn(command, { shell: true, env, signal, timeout: RESET_MS, stdio: ["ignore", "ignore", "inherit"] });
  const [code, killedBy] = await once(child, "exit");
  if (code !== 0)
    throw new Error(`the reset of "${site}" ${killedBy ? `was ended by ${killedBy}` : `exited with ${code}`}`);
}
