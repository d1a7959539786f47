/** Adapts concurrency to the server: halved after a 429, and raised by one after each round of successful calls. */
export class Throttle {
  #allowed = Infinity;
  #active = 0;
  readonly #waiting: (() => void)[] = [];

  /** Retries go to the front of the queue, so that no call starves. */
  async run<Value>(call: () => Promise<Value>, isRetry: boolean): Promise<Value> {
    if (this.#active + 1 <= this.#allowed && this.#waiting.length === 0) this.#active++;
    else await new Promise<void>((enter) => (isRetry ? this.#waiting.unshift(enter) : this.#waiting.push(enter)));
    try {
      return await call();
    } finally {
      this.#active--;
      while (this.#waiting.length > 0 && this.#active + 1 <= this.#allowed) {
        this.#active++;
        this.#waiting.shift()?.();
      }
    }
  }

  increase(): void {
    this.#allowed += 1 / this.#allowed;
  }

  /** Call this after the rate-limited call has finished, since it adds that call back to the active count. */
  halve(): void {
    this.#allowed = Math.max(1, Math.min(this.#allowed, this.#active + 1) / 2);
  }
}
