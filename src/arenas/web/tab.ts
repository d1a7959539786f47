import type { CDPSession, Dialog, Download, Page, Request, WebSocket } from "playwright-core";
import type { OptionList } from "./option-list.ts";
import { type PendingWork, readPendingWork, workWatcher } from "./quiet.ts";

/** A page that loads for longer is shown as it stands. */
const LOAD_MS = 15_000;
/** A page's own request that takes longer is taken for a long poll, and is not waited for again. */
const FETCH_MS = 3000;
/** How long a page's timers, animations and chains of requests are followed, from the action or the last load. */
const QUIET_MS = 5000;
/** A message on a socket may have no reply. */
const REPLY_MS = 300;
const POLL_MS = 50;
const AWAITED = new Set(["document", "xhr", "fetch", "script", "stylesheet"]);

/** Callbacks from a tab to its session. */
export interface TabListener {
  visited(url: string): void;
  requested(url: string): void;
  scriptError(message: string): void;
  popupOpened(): void;
  downloadBegan(download: Download): void;
  /** Whether a dialog is open in a popup that is not yet adopted. It blocks the opener too, as they share a process. */
  isBlockedByPopup(): boolean;
}

/** One tab. It tracks pending loads, requests, timers and animations, so that nothing has to sleep for a fixed time. */
export class Tab {
  /** Counts the documents that the tab has held. An element belongs to one of them. */
  document = 0;
  dialog?: Dialog;
  list?: OptionList;
  /** The node of the file field whose chooser is open. */
  chooser?: number;
  /** Counts the requests and socket messages that the page has sent. */
  sent = 0;
  /** Deadlines, by frame for a load. */
  readonly #busy = new Map<string | Request | WebSocket, number>();
  readonly #endless = new Set<string>();
  readonly #waiters = new Set<() => void>();
  readonly #isBlockedByPopup: () => boolean;
  #downloadsDue = 0;
  #hasCrashed = false;

  constructor(
    readonly page: Page,
    readonly cdp: CDPSession,
    listener: TabListener,
  ) {
    this.#isBlockedByPopup = listener.isBlockedByPopup;
    const loading = (frame: string) => this.#busy.set(frame, Date.now() + LOAD_MS);
    const done = (key: string | Request | WebSocket) => this.#busy.delete(key) && this.wake();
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
      if (!frame.parentId) {
        this.document++;
        this.list = undefined;
        this.chooser = undefined;
      }
      listener.visited(frame.url + (frame.urlFragment ?? ""));
    });
    cdp.on("Page.windowOpen", () => listener.popupOpened());
    cdp.on("Page.fileChooserOpened", ({ backendNodeId }) => {
      this.chooser = backendNodeId;
    });
    page.on("download", (download) => {
      this.#downloadsDue--;
      listener.downloadBegan(download);
    });
    page.on("response", (response) => {
      const isAttachment = /^attachment/i.test(response.headers()["content-disposition"] ?? "");
      if (isAttachment && response.ok() && response.request().isNavigationRequest()) this.#downloadsDue++;
    });
    page.on("websocket", (socket) => {
      this.#busy.set(socket, Date.now() + REPLY_MS);
      socket.on("framesent", () => {
        this.sent++;
        this.#busy.set(socket, Date.now() + REPLY_MS);
      });
      socket.on("framereceived", () => done(socket)).on("close", () => done(socket));
    });
    page.on("request", (request) => {
      if (request.resourceType() !== "image") this.sent++;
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
    this.#downloadsDue = 0;
    await this.unlessStuck(action());
    const isWorthWaiting = workWatcher(this.#endless);
    const giveUpAt = Date.now() + 2 * LOAD_MS;
    let quietBy = Date.now() + QUIET_MS;
    let wasWorking = false;
    while (!this.#isStuck() && Date.now() < Math.min(quietBy, giveUpAt)) {
      const pending = this.#isLoading() ? undefined : await this.#pendingWork(wasWorking);
      const isWorking = isWorthWaiting(pending?.work ?? []);
      if (this.#isLoading()) {
        while (this.#isLoading() && !this.#isStuck()) await this.#nextChange(LOAD_MS);
        quietBy = Date.now() + QUIET_MS;
      } else if (this.#busy.size > 0 || this.#downloadsDue > 0) await this.#nextChange(POLL_MS);
      else if (!isWorking) break;
      wasWorking = isWorking;
    }
    if (this.#hasCrashed) throw new Error("the page crashed");
  }

  async #pendingWork(isDrawn: boolean): Promise<PendingWork | undefined> {
    let pending: PendingWork | undefined;
    const asked = { expression: readPendingWork(isDrawn), awaitPromise: true, returnByValue: true };
    const read = this.cdp.send("Runtime.evaluate", asked).then(({ result }) => {
      pending = result.value;
      this.#downloadsDue += pending?.downloads ?? 0;
      for (const key of this.#busy.keys())
        if (typeof key !== "string" && pending?.workers?.includes(key.url())) this.#busy.delete(key);
    });
    // Fails if the document is replaced meanwhile, which the load events report anyway.
    await this.unlessStuck(read.catch(() => {}));
    return pending;
  }

  #isLoading(): boolean {
    return [...this.#busy.keys()].some((key) => typeof key === "string");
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

  async #nextChange(mostMs: number): Promise<void> {
    await new Promise<void>((resolve) => {
      const waiter = () => {
        clearTimeout(timer);
        this.#waiters.delete(waiter);
        resolve();
      };
      const timer = setTimeout(waiter, Math.min(mostMs, Math.min(...this.#busy.values()) - Date.now()));
      this.#waiters.add(waiter);
    });
    for (const [key, deadline] of this.#busy) if (deadline <= Date.now()) this.#busy.delete(key);
  }

  wake(): void {
    for (const waiter of [...this.#waiters]) waiter();
  }
}
