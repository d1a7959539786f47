import type { Abandoned } from "../../core/model.ts";
import { ProviderError } from "./errors.ts";

/** A server that only ever says that it is still there is given up on too. */
const LONGEST_CALL_MS = 3_600_000;
/** A call that fails sooner than this, with nothing written, is taken never to have reached a model. */
const REACHED_MODEL_MS = 5000;
/** Above what large hosted models write, since reasoning may go on unseen. */
const TOKENS_A_SECOND = 250;
const CHARACTERS_A_TOKEN = 3;
const WRITTEN_TEXT = /"(?:content|text|delta|thinking|reasoning\w*|partial_json|arguments|input|bytes)":\s*"([^"]*)/g;

/** Follows one try at a call: ends it when the server falls silent, and says what it may have cost if it fails. */
export class Watch {
  readonly #controller = new AbortController();
  readonly #started = Date.now();
  readonly #timer: NodeJS.Timeout;
  readonly #caller: AbortSignal;
  readonly #cancel = () => this.#controller.abort(this.#caller.reason);
  /** The body so far of a request that the server has not turned away. */
  #received: Uint8Array[] | undefined;
  isSilent = false;

  constructor(
    readonly seconds: number,
    caller: AbortSignal,
  ) {
    this.#caller = caller;
    caller.addEventListener("abort", this.#cancel);
    this.#timer = setTimeout(
      () => this.#giveUp(`the server was silent for ${seconds} s (see --timeout)`),
      seconds * 1000,
    );
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** A request is sent, and its body will be put in `received`. */
  sent(received: Uint8Array[]): void {
    this.#received = received;
  }

  heard(): void {
    const isEndless = Date.now() - this.#started > Math.max(LONGEST_CALL_MS, 2 * this.seconds * 1000);
    if (isEndless) this.#giveUp("the reply did not end");
    else this.#timer.refresh();
  }

  /** The request never got to a model, and so costs nothing. */
  turnedAway(): void {
    this.#received = undefined;
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#caller.removeEventListener("abort", this.#cancel);
  }

  /** What a try that failed may be billed for. A silent server may still be writing, so nothing bounds its reply. */
  abandoned(): Abandoned | undefined {
    if (!this.#received) return undefined;
    if (this.isSilent) return {};
    const elapsed = Date.now() - this.#started;
    let written = 0;
    for (const [, text = ""] of Buffer.concat(this.#received).toString().matchAll(WRITTEN_TEXT)) written += text.length;
    if (written === 0 && elapsed < REACHED_MODEL_MS && !this.signal.aborted) return undefined;
    return { output: Math.ceil(written / CHARACTERS_A_TOKEN + (elapsed / 1000) * TOKENS_A_SECOND) };
  }

  #giveUp(why: string): void {
    this.isSilent = true;
    this.#controller.abort(new ProviderError("transient", why));
  }
}

/** The tries in flight on one connection, by their signals, which are all that an SDK or a relay hands on. */
export type Watches = WeakMap<AbortSignal, Watch>;
