import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Stage } from "../../../core/scenario.ts";
import { webOptions } from "../options.ts";
import type { Sites } from "./addresses.ts";
import { givenFor } from "./addresses.ts";

const RESET_MS = 30 * 60_000;
const CREDENTIAL = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;

/** Who has each origin, and who is waiting for it. */
class Queues {
  readonly #last = new Map<string, Promise<unknown>>();

  /** Joins every queue at once, so that two trials cannot each hold what the other wants. */
  join(origins: readonly string[]): { ready: Promise<unknown>; leave(): void } {
    const ready = Promise.all(origins.map((origin) => this.#last.get(origin)));
    let leave = () => {};
    const left = new Promise<void>((resolve) => {
      leave = resolve;
    });
    for (const origin of origins) this.#last.set(origin, left);
    return { ready, leave };
  }

  async close(): Promise<void> {}
}

/**
 * Waits until the sites that have a reset are free, and resets them. They are this trial's until it calls the result.
 * `hook` resets a site for which no command is given.
 */
export async function takeSites(
  sites: Sites,
  { options, shared, signal }: Stage,
  hook?: () => Promise<unknown>,
): Promise<() => void> {
  const resets = Object.entries(sites).flatMap(([site, base]) => {
    const command = givenFor(site, webOptions(options).resets);
    const restore = command === undefined ? hook : () => reset(site, command, signal);
    return restore ? [{ restore, origin: new URL(base).origin }] : [];
  });
  const { ready, leave } = shared.get(Queues).join(resets.map(({ origin }) => origin));
  try {
    await ready;
    for (const { restore } of resets) await restore();
    return leave;
  } catch (error) {
    leave();
    throw error;
  }
}

async function reset(site: string, command: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !CREDENTIAL.test(name)));
  // Its complaints go to the terminal and not into the evidence, since they may hold the site's own secrets.
  const child = spawn(command, { shell: true, env, signal, timeout: RESET_MS, stdio: ["ignore", "ignore", "inherit"] });
  const [code, killedBy] = await once(child, "exit");
  if (code !== 0)
    throw new Error(`the reset of "${site}" ${killedBy ? `was ended by ${killedBy}` : `exited with ${code}`}`);
}
