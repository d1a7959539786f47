import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/command.js";
import { chromiumOn } from "./find-chromium.ts";

test.each([
  ["darwin", "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"],
  [
    "darwin",
    "Library/Caches/ms-playwright/chromium_headless_shell-1200/chrome-headless-shell-mac-arm64/chrome-headless-shell",
  ],
  ["win32", "x86/Microsoft/Edge/Application/msedge.exe"],
  ["win32", "local/Google/Chrome/Application/chrome.exe"],
  ["win32", "local/ms-playwright/chromium-1200/chrome-win64/chrome.exe"],
  ["linux", ".cache/ms-playwright/chromium-1200/chrome-linux64/chrome"],
])("on %s, a browser is found at %s", (platform, place) => {
  const home = scratch();
  const env = { LOCALAPPDATA: join(home, "local"), "PROGRAMFILES(X86)": join(home, "x86") };
  const program = join(home, place);
  mkdirSync(dirname(program), { recursive: true });
  writeFileSync(program, "", { mode: 0o755 });
  expect(chromiumOn(platform, env, home)).toBe(program);
});
