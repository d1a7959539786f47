import type { Browser, BrowserContext, BrowserContextOptions, Dialog, Download, Page } from "playwright-core";
import type { Serve, Upgrade } from "../proxy.ts";
import { clockScript } from "./clock.ts";
import { ElementRegistry } from "./elements.ts";
import { SeatFiles, type TaskFiles } from "./files.ts";
import { type Listener, openProxy } from "./listener.ts";
import { TRACK_WORK } from "./quiet.ts";
import { Tab } from "./tab.ts";
import { VIEWPORT } from "./viewport.ts";

const POPUP_MS = 5000;
const MAX_TABS = 10;
/** Chromium's network failures. Its other errors describe a site's response, such as a download. */
const NETWORK_ERRORS =
  /EMPTY_RESPONSE|CONNECTION|TIMED_OUT|CERT|SSL|NETWORK_|INTERNET|INSUFFICIENT_RESOURCES|UNSAFE_PORT/;

export interface SessionOptions {
  origins: readonly string[];
  serve?: Serve;
  /** Takes the WebSockets of an application that `serve` answers for. */
  upgrade?: Upgrade;
  /** The date that pages see, as YYYY-MM-DD. The real one unless given. */
  today?: string;
  files?: TaskFiles;
  /** CSS or XPath. Each action's target records which of them it matches. */
  selectors?: readonly string[];
  /** A whole login state, local storage included. Cookies alone are quicker to set. */
  login?: BrowserContextOptions["storageState"];
  cookies?: Parameters<BrowserContext["addCookies"]>[0];
}

/** Browser events since the last `takePageEvents`. */
export interface PageEvents {
  visited: string[];
  /** Pages that were asked for outside the scenario's origins. */
  refused: string[];
  scriptErrors: string[];
}

/** One trial's browser context: its tabs, element ids and proxy. */
export class Session {
  readonly elements = new ElementRegistry();
  readonly selectors: readonly string[];
  readonly files: SeatFiles;
  readonly #downloads: Download[] = [];
  readonly #context: BrowserContext;
  readonly #proxy: Listener;
  readonly #origins: readonly string[];
  readonly #earlyDialogs = new Map<Page, Dialog>();
  #tabs: Tab[] = [];
  #active?: Tab;
  #popups = 0;
  #events: PageEvents = { visited: [], refused: [], scriptErrors: [] };

  static async open(browser: Browser, options: SessionOptions): Promise<Session> {
    const proxy = await openProxy(options.origins, options.serve, options.upgrade);
    try {
      const context = await browser.newContext({
        viewport: VIEWPORT,
        proxy: { server: proxy.url, bypass: "<-loopback>" },
        storageState: options.login,
        locale: "en-US",
        timezoneId: "UTC",
        acceptDownloads: true,
      });
      const script = [TRACK_WORK, ...(options.today ? [clockScript(options.today)] : [])].join(";");
      await Promise.all([context.addCookies(options.cookies ?? []), context.addInitScript(script)]);
      return new Session(context, proxy, options);
    } catch (error) {
      proxy.close();
      throw error;
    }
  }

  private constructor(context: BrowserContext, proxy: Listener, { origins, selectors = [], files }: SessionOptions) {
    this.files = new SeatFiles(files);
    this.selectors = selectors;
    this.#context = context;
    this.#proxy = proxy;
    this.#origins = origins;
    // Without a listener, Playwright would itself dismiss a dialog in a tab that is not yet adopted.
    context.on("dialog", (dialog) => {
      const page = dialog.page();
      if (!page || this.#tabs.some((tab) => tab.page === page)) return;
      this.#earlyDialogs.set(page, dialog);
      this.#active?.wake();
    });
  }

  get tabs(): readonly Tab[] {
    return this.#tabs;
  }

  get active(): Tab {
    if (!this.#active) throw new Error("the browser has no tab");
    return this.#active;
  }

  set active(tab: Tab) {
    this.#active = tab;
  }

  reaches(url: string): boolean {
    return URL.canParse(url) && /^https?:/.test(url) && this.#origins.includes(new URL(url).origin);
  }

  async newTab(): Promise<Tab> {
    return this.#adopt(await this.#context.newPage());
  }

  /** Opens a URL in the active tab. An unreachable site is an infrastructure failure, not the agent's. */
  async go(url: string): Promise<void> {
    await this.act(async () => {
      const { errorText } = await this.active.cdp.send("Page.navigate", { url });
      if (NETWORK_ERRORS.test(errorText ?? "") && this.#events.refused.length === 0) {
        throw new Error(`${url} could not be loaded: ${errorText}`);
      }
    });
  }

  /** Does something to the active tab and waits for all that follows, new and closed tabs included. */
  async act(action: () => Promise<unknown>): Promise<void> {
    await this.active.act(action);
    const fresh = () => this.#context.pages().filter((page) => !this.#tabs.some((tab) => tab.page === page));
    if (this.#popups > fresh().length) await this.#context.waitForEvent("page", { timeout: POPUP_MS }).catch(() => {});
    this.#popups = 0;
    for (const page of fresh()) {
      if (this.isFull) await page.close();
      else await this.#adoptPopup(page);
    }
    if (!this.#context.browser()?.isConnected()) throw new Error("the browser is gone");
    this.#tabs = this.#tabs.filter(({ page }) => !page.isClosed());
    if (this.active.page.isClosed()) this.#active = this.#tabs.at(-1) ?? (await this.newTab());
  }

  get isFull(): boolean {
    return this.#tabs.length >= MAX_TABS;
  }

  /** Waits for the downloads that have begun since this was last called, and adds them to the seat's files. */
  async takeDownloads(): Promise<{ name?: string; note: string }[]> {
    const kept = [];
    for (const download of this.#downloads.splice(0)) kept.push(await this.files.keep(download));
    return kept;
  }

  takePageEvents(): PageEvents {
    const taken = this.#events;
    this.#events = { visited: [], refused: [], scriptErrors: [] };
    return { ...taken, visited: [...new Set(taken.visited)].filter((url) => this.reaches(url)).sort() };
  }

  async close(): Promise<void> {
    // A browser that has died has no context left to close.
    await this.#context.close().catch(() => {});
    this.#proxy.close();
  }

  #recordNavigation(url: string): void {
    this.#events[this.reaches(url) ? "visited" : "refused"].push(url);
  }

  /** A popup starts loading before its listeners are attached. */
  async #adoptPopup(page: Page): Promise<void> {
    const tab = await this.#adopt(page);
    await tab.act(() => page.waitForLoadState().catch(() => {}));
    if (page.url() !== "about:blank") this.#recordNavigation(page.url());
  }

  async #adopt(page: Page): Promise<Tab> {
    const tab = new Tab(page, await this.#context.newCDPSession(page), {
      visited: (url) => this.#events.visited.push(url),
      requested: (url) => this.#recordNavigation(url),
      scriptError: (message) => this.#events.scriptErrors.push(message),
      downloadBegan: (download) => this.#downloads.push(download),
      popupOpened: () => this.#popups++,
      isBlockedByPopup: () => [...this.#earlyDialogs.keys()].some((holder) => !holder.isClosed()),
    });
    tab.dialog = this.#earlyDialogs.get(page);
    this.#earlyDialogs.delete(page);
    this.#tabs.push(tab);
    this.#active = tab;
    await tab.unlessStuck(
      Promise.all([tab.cdp.send("Page.enable"), tab.cdp.send("Page.setInterceptFileChooserDialog", { enabled: true })]),
    );
    return tab;
  }
}
