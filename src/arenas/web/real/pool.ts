import { setMaxListeners } from "node:events";
import type { RealApplication } from "./definition.ts";
import { ManagedInstance } from "./instance.ts";
import type { Places } from "./places.ts";

/** The running copies of real applications. Each serves one trial at a time, and one that has died is replaced. */
export class InstancePool {
  readonly #closing = new AbortController();
  readonly #all = new Set<Promise<ManagedInstance>>();
  readonly #idle = new Set<ManagedInstance>();

  constructor() {
    setMaxListeners(0, this.#closing.signal);
  }

  /** Gives a running instance with the seed's data. The trial must `release` it. */
  async take(application: RealApplication, places: Places, signal: AbortSignal): Promise<ManagedInstance> {
    this.#closing.signal.throwIfAborted();
    const idle = [...this.#idle].find((one) => one.application === application && one.isRunning);
    if (idle) this.#idle.delete(idle);
    const instance = idle ?? (await this.#create(application, places));
    const giveUp = () => void instance.close();
    signal.addEventListener("abort", giveUp);
    try {
      signal.throwIfAborted();
      await instance.reset();
      if (!idle) {
        await instance.start();
        // A server may write as it starts, and the first trial must find what later ones do.
        await instance.settle();
        await instance.reset();
      }
      return instance;
    } catch (error) {
      await instance.close();
      throw error;
    } finally {
      signal.removeEventListener("abort", giveUp);
    }
  }

  /** An instance that may still be working on a request is stopped, or its work would land in the next trial. */
  release(instance: ManagedInstance, isIdle: boolean): void {
    if (isIdle && instance.isRunning) this.#idle.add(instance);
    else void instance.close();
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error("the applications have been stopped"));
    await Promise.allSettled([...this.#all].map(async (instance) => (await instance).close()));
  }

  #create(application: RealApplication, places: Places): Promise<ManagedInstance> {
    const created = ManagedInstance.create(application, places, this.#closing.signal);
    this.#all.add(created);
    return created;
  }
}
