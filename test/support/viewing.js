import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { scratch, witnessbox } from "./command.js";

/** Runs `view` until the test ends, and gives its address. */
export async function viewing(...dirs) {
  let child;
  const ended = witnessbox(["view", ...dirs], { started: (started) => (child = started) });
  onTestFinished(async () => {
    child.kill("SIGINT");
    await ended;
  });
  const failed = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [address] = await Promise.race([once(child.stdout, "data"), failed]);
  return String(address).trim();
}

export async function singleFile(...dirs) {
  const file = join(scratch(), "report.html");
  expect(await witnessbox(["report", ...dirs, "--format", "html", "--output", file])).toMatchObject({ code: 0 });
  return pathToFileURL(file).href;
}

/** Opens the viewer. Any error in the page, dialog, or request for something else fails the test. */
export async function openViewer(browser, url, options) {
  const context = await browser.newContext({ offline: url.startsWith("file:"), ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on(
    "request",
    (request) => request.url().startsWith(url) || /^(?:data|blob):/.test(request.url()) || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const link = (page, name) => page.getByRole("link", { name }).first();
export const shows = (page, words) => page.getByText(words).first().waitFor();
export const go = (page, place) => page.evaluate((hash) => location.assign(`#/${hash}`), place);
export const listed = (page) => page.locator(".trials tbody a").allTextContents();
