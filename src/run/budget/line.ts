/** Lets waiters go in the order in which they came, each as soon as its own condition holds. */
export class Line {
  readonly #waiting = new Set<{ enter(): boolean; leave(reason: unknown): void }>();

  /** `tryEnter` gives a value once there is room, and has then taken that room. */
  wait<Value>(tryEnter: () => Value | undefined, signal: AbortSignal): Promise<Value> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const onAbort = () => {
        waiter.leave(signal.reason);
        this.advance();
      };
      const done = () => {
        this.#waiting.delete(waiter);
        signal.removeEventListener("abort", onAbort);
      };
      const waiter = {
        enter() {
          const value = tryEnter();
          if (value === undefined) return false;
          done();
          resolve(value);
          return true;
        },
        leave(reason: unknown) {
          done();
          reject(reason);
        },
      };
      signal.addEventListener("abort", onAbort);
      this.#waiting.add(waiter);
      this.advance();
    });
  }

  /** Call this whenever room may have been made. */
  advance(): void {
    for (const waiter of this.#waiting) if (!waiter.enter()) return;
  }

  dismiss(reason: unknown): void {
    for (const waiter of this.#waiting) waiter.leave(reason);
  }
}
