import type { CDPSession, Dialog, Page, Request } from "playwright-core";

/** A page that loads for longer is shown as it stands. */
const LOAD_MS = 15_000;
/** A page's own request that takes longer is taken for a long poll, and is not waited for again. */
const FETCH_MS = 3000;
const AWAITED = new Set(["document", "xhr", "fetch", "script", "stylesheet"]);

/** What a tab tells its session. */
export interface Watch {
  visited(url: string): void;
  asked(url: string): void;
  scriptError(message: string): void;
  opening(): void;
  /** Whether a dialog is open in a tab that is not yet adopted. It stops the tab that opened it too, in one process. */
  isHeld(): boolean;
}

/** One tab, and whether it is still busy with what was last done to it. Nothing here sleeps for a fixed time. */
export class Tab {
  /** Counts the documents that the tab has held. An element belongs to one of them. */
  document = 0;
  dialog?: Dialog;
  readonly #busy = new Map<string | Request, number>();
  readonly #waiters = new Set<() => void>();
  readonly #isHeld: () => boolean;
  #hasCrashed = false;

  constructor(
    readonly page: Page,
    readonly cdp: CDPSession,
    watch: Watch,
  ) {
    this.#isHeld = watch.isHeld;
    const loading = (frame: string) => this.#busy.set(frame, Date.now() + LOAD_MS);
    const done = (key: string | Request) => this.#busy.delete(key) && this.wake();
    cdp.on("Page.frameRequestedNavigation", ({ frameId, disposition, url }) => {
      if (disposition === "currentTab" && /^https?:/.test(url)) loading(frameId);
    });
    cdp.on("Page.frameStartedLoading", ({ frameId }) => loading(frameId));
    cdp.on("Page.frameStoppedLoading", ({ frameId }) => done(frameId));
    cdp.on("Page.frameDetached", ({ frameId }) => done(frameId));
    cdp.on("Page.navigatedWithinDocument", ({ frameId, url }) => {
      watch.visited(url);
      done(frameId);
    });
    cdp.on("Page.frameNavigated", ({ frame }) => {
      if (!frame.parentId) this.document++;
      watch.visited(frame.url + (frame.urlFragment ?? ""));
    });
    cdp.on("Page.windowOpen", () => watch.opening());
    page.on("request", (request) => {
      if (request.isNavigationRequest()) watch.asked(request.url());
      else if (AWAITED.has(request.resourceType())) this.#busy.set(request, Date.now() + FETCH_MS);
    });
    page.on("requestfinished", done).on("requestfailed", done);
    page.on("pageerror", (error) => watch.scriptError(error.message));
    page.on("dialog", (dialog) => {
      this.dialog = dialog;
      this.wake();
    });
    page.on("close", () => this.wake());
    page.on("crash", () => {
      this.#hasCrashed = true;
      this.wake();
    });
  }

  /** Does something to the page, then waits until the page is quiet, or is held up by a dialog, or is gone. */
  async act(action: () => Promise<unknown>): Promise<void> {
    await this.unlessStuck(action());
    while (!this.#isStuck()) {
      // A form is sent, and a handler's promise runs, in a later task than the click.
      const flushed = this.cdp.send("Runtime.evaluate", {
        expression: "new Promise((done) => setTimeout(done))",
        awaitPromise: true,
      });
      // It fails when the document is replaced under it, which the loading events then tell.
      await this.unlessStuck(flushed.catch(() => {}));
      if (this.#busy.size === 0) break;
      while (this.#busy.size > 0 && !this.#isStuck()) await this.#nextChange();
    }
    if (this.#hasCrashed) throw new Error("the page crashed");
  }

  /** A navigation that the agent called off at a dialog sends no event to say so. */
  forgetLoading(): void {
    this.#busy.clear();
  }

  #isStuck(): boolean {
    return this.dialog !== undefined || this.#isHeld() || this.#hasCrashed || this.page.isClosed();
  }

  /** A page answers nothing, not even the input that opened a dialog, for as long as the dialog stays open. */
  unlessStuck(work: Promise<unknown>): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => end(() => reject(new Error("the page stopped responding"))), 2 * LOAD_MS).unref();
      const waiter = () => this.#isStuck() && end(resolve);
      const end = (settle: () => void) => {
        clearTimeout(timer);
        this.#waiters.delete(waiter);
        settle();
      };
      this.#waiters.add(waiter);
      if (this.dialog || this.#isHeld()) end(resolve);
      work.then(
        () => end(resolve),
        (error: unknown) => end(this.page.isClosed() ? resolve : () => reject(error)),
      );
    });
  }

  async #nextChange(): Promise<void> {
    await new Promise<void>((resolve) => {
      const waiter = () => {
        clearTimeout(timer);
        this.#waiters.delete(waiter);
        resolve();
      };
      const timer = setTimeout(waiter, Math.min(...this.#busy.values()) - Date.now());
      this.#waiters.add(waiter);
    });
    for (const [key, deadline] of this.#busy) if (deadline <= Date.now()) this.#busy.delete(key);
  }

  wake(): void {
    for (const waiter of [...this.#waiters]) waiter();
  }
}
