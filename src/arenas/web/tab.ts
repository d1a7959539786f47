import type { CDPSession, Dialog, Page, Request } from "playwright-core";

/** A page that loads for longer is shown as it stands. */
const LOAD_MS = 15_000;
/** A page's own request that takes longer is taken for a long poll, and is not waited for again. */
const FETCH_MS = 3000;
const AWAITED = new Set(["document", "xhr", "fetch", "script", "stylesheet"]);

/** Callbacks from a tab to its session. */
export interface TabListener {
  visited(url: string): void;
  requested(url: string): void;
  scriptError(message: string): void;
  popupOpened(): void;
  /** Whether a dialog is open in a popup that is not yet adopted. It blocks the opener too, as they share a process. */
  isBlockedByPopup(): boolean;
}

/** One tab. It tracks pending loads and requests, so that nothing has to sleep for a fixed time. */
export class Tab {
  /** Counts the documents that the tab has held. An element belongs to one of them. */
  document = 0;
  dialog?: Dialog;
  readonly #busy = new Map<string | Request, number>();
  readonly #waiters = new Set<() => void>();
  readonly #isBlockedByPopup: () => boolean;
  #hasCrashed = false;

  constructor(
    readonly page: Page,
    readonly cdp: CDPSession,
    listener: TabListener,
  ) {
    this.#isBlockedByPopup = listener.isBlockedByPopup;
    const loading = (frame: string) => this.#busy.set(frame, Date.now() + LOAD_MS);
    const done = (key: string | Request) => this.#busy.delete(key) && this.wake();
    cdp.on("Page.frameRequestedNavigation", ({ frameId, disposition, url }) => {
      if (disposition === "currentTab" && /^https?:/.test(url)) loading(frameId);
    });
    cdp.on("Page.frameStartedLoading", ({ frameId }) => loading(frameId));
    cdp.on("Page.frameStoppedLoading", ({ frameId }) => done(frameId));
    cdp.on("Page.frameDetached", ({ frameId }) => done(frameId));
    cdp.on("Page.navigatedWithinDocument", ({ frameId, url }) => {
      listener.visited(url);
      done(frameId);
    });
    cdp.on("Page.frameNavigated", ({ frame }) => {
      if (!frame.parentId) this.document++;
      listener.visited(frame.url + (frame.urlFragment ?? ""));
    });
    cdp.on("Page.windowOpen", () => listener.popupOpened());
    page.on("request", (request) => {
      if (request.isNavigationRequest()) listener.requested(request.url());
      else if (AWAITED.has(request.resourceType())) this.#busy.set(request, Date.now() + FETCH_MS);
    });
    page.on("requestfinished", done).on("requestfailed", done);
    page.on("pageerror", (error) => listener.scriptError(error.message));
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
      // Fails if the document is replaced meanwhile, which the load events report anyway.
      await this.unlessStuck(flushed.catch(() => {}));
      if (this.#busy.size === 0) break;
      while (this.#busy.size > 0 && !this.#isStuck()) await this.#nextChange();
    }
    if (this.#hasCrashed) throw new Error("the page crashed");
  }

  /** A navigation that is cancelled at a dialog sends no event. */
  forgetLoading(): void {
    this.#busy.clear();
  }

  #isStuck(): boolean {
    return this.dialog !== undefined || this.#isBlockedByPopup() || this.#hasCrashed || this.page.isClosed();
  }

  /**
   * Waits for `work`, or until the page is blocked: with a dialog open, even the input that opened it never returns.
   */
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
      if (this.dialog || this.#isBlockedByPopup()) end(resolve);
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
