import { accessSync, constants, existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { InputError } from "../../core/errors.ts";

/** The headless shell first: it opens a context in a quarter of the time. */
const ON_PATH = [
  "chromium-headless-shell",
  "chrome-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
  "chrome.exe",
  "msedge.exe",
];
const ON_WINDOWS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];
const inBundle = (name: string) => `${name}.app/Contents/MacOS/${name}`;
const ON_MACOS = ["Google Chrome", "Chromium", "Microsoft Edge"].map(inBundle);
/** The programs in Playwright's downloads, over its versions and platforms. */
const OF_PLAYWRIGHT = [
  ...["chrome-headless-shell", "headless_shell", "chrome"].flatMap((name) => [name, `${name}.exe`]),
  ...["Google Chrome for Testing", "Chromium"].map(inBundle),
];

export const findChromium = (): string => chromiumOn(process.platform, process.env, homedir());

export function chromiumOn(platform: string, env: NodeJS.ProcessEnv, home: string): string {
  const { WITNESSBOX_CHROMIUM: chosen, PATH = "" } = env;
  const found = chosen
    ? [chosen].find(canRun)
    : (within(PATH.split(delimiter), ON_PATH).find(canRun) ??
      [...fromPlaywright(env, platform, home), ...installed(env, platform, home)].find(canRun));
  if (found) return found;
  throw new InputError(
    chosen
      ? `WITNESSBOX_CHROMIUM names ${chosen}, which cannot be run. Set it to a Chromium program, or unset it.`
      : "Web scenarios need Chromium, Chrome or Edge. Install one (on Debian: sudo apt-get install chromium-headless-shell), or name it in WITNESSBOX_CHROMIUM.",
  );
}

const within = (folders: readonly (string | undefined)[], names: readonly string[]): string[] =>
  names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));

function installed(env: NodeJS.ProcessEnv, platform: string, home: string): string[] {
  if (platform === "darwin") return within(["/Applications", join(home, "Applications")], ON_MACOS);
  return platform === "win32" ? within([env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]], ON_WINDOWS) : [];
}

/** Newest first. */
function fromPlaywright(env: NodeJS.ProcessEnv, platform: string, home: string): string[] {
  const caches: Record<string, string | undefined> = { darwin: join(home, "Library/Caches"), win32: env.LOCALAPPDATA };
  const cache = caches[platform] ?? (env.XDG_CACHE_HOME || join(home, ".cache"));
  const root = env.PLAYWRIGHT_BROWSERS_PATH || join(cache, "ms-playwright");
  if (!existsSync(root)) return [];
  const downloads = readdirSync(root)
    .filter((name) => /^chromium(?:_headless_shell)?-\d+$/.test(name))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  const folders = downloads.flatMap((name) => readdirSync(join(root, name)).map((inner) => join(root, name, inner)));
  return within(folders, OF_PLAYWRIGHT);
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
