import type { Browser } from "playwright-core";
import { isTemporaryFolder, type TemporaryFolder, temporaryFolder } from "../../core/temporary.ts";
import { findChromium } from "./find-chromium.ts";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  // Each trial's proxy is the only way out: no name resolves, and WebRTC may not go round it.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  // All of a page's frames then share its process, and one protocol session sees them all.
  "--disable-site-isolation-trials",
  // These make a page look the same each time that it is drawn.
  "--disable-smooth-scrolling",
  "--disable-partial-raster",
];

/** Chromium refuses its own sandbox to root, and cannot make one where user namespaces are forbidden. */
export async function sandboxedIfAllowed<Launched>(
  launch: (isSandboxed: boolean) => Promise<Launched>,
  isRoot = process.getuid?.() === 0,
): Promise<Launched> {
  if (isRoot) return launch(false);
  return launch(true).catch((error: unknown) => {
    if (!/sandbox|namespace|zygote/i.test(String(error))) throw error;
    return launch(false);
  });
}

/** Playwright puts a profile in TMPDIR, and has no option for its place. In a folder of ours, a kill does not strand it. */
async function withTemporaryFilesIn(folder: string, launch: () => Promise<Browser>): Promise<Browser> {
  const { TMPDIR } = process.env;
  // Another browser is starting, and will put the variable back.
  if (TMPDIR !== undefined && isTemporaryFolder(TMPDIR)) return launch();
  process.env.TMPDIR = folder;
  try {
    return await launch();
  } finally {
    if (TMPDIR === undefined) delete process.env.TMPDIR;
    else process.env.TMPDIR = TMPDIR;
  }
}

/** The browser that all trials share. If it dies, its trials fail and the next trial launches a new one. */
export class Chromium {
  #browser?: Promise<Browser>;
  #folder?: TemporaryFolder;
  #isClosed = false;

  get(): Promise<Browser> {
    if (this.#isClosed) throw new Error("the browser has been closed");
    this.#browser ??= this.#launch().catch((error: unknown) => {
      this.#browser = undefined;
      throw error;
    });
    return this.#browser;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#browser?.catch(() => undefined))?.close();
    this.#folder?.remove();
  }

  async #launch(): Promise<Browser> {
    const { chromium } = await import("playwright-core");
    // The browser runs untrusted pages, so it gets no credentials. The CLI handles signals itself.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/KEY|TOKEN|SECRET|PASSWORD/i.test(name)),
    );
    const executablePath = findChromium();
    const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
    this.#folder ??= temporaryFolder();
    const browser = await withTemporaryFilesIn(this.#folder.path, () =>
      sandboxedIfAllowed((chromiumSandbox) =>
        chromium.launch({ executablePath, args: FLAGS, env, chromiumSandbox, ...signals }),
      ),
    );
    browser.on("disconnected", () => {
      this.#browser = undefined;
    });
    return browser;
  }
}
