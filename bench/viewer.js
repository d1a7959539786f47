// The viewer on a run of 10,000 trials, in Chromium: served, and as a single file.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createJiti } from "jiti";
import { chromium } from "playwright-core";

import { measure, median, scratch } from "./measure.js";

const { findChromium } = await createJiti(import.meta.url).import("../src/arenas/web/find-chromium.ts");
const [ROUNDS, OPENED] = [5, 21];
// A run that is already there saves the minutes that playing one takes.
const dir = process.env.VIEWER_RUN ?? scratch();
if (!process.env.VIEWER_RUN) {
  // 500 scenarios, each 20 times.
  await measure(
    "bin/witnessbox.js",
    "run",
    "owners",
    "--agent",
    "gullible",
    "--limit",
    "500",
    "--repeat",
    "20",
    "--out",
    dir,
  );
}
const file = join(scratch(), "report.html");
const written = await measure("bin/witnessbox.js", "report", dir, "--format", "html", "--output", file);
const browser = await chromium.launch({ executablePath: findChromium() });

/** Runs in the page: goes to a place, if given one, and gives the milliseconds until a selector has been painted. */
function painted([selector, place]) {
  const began = place ? performance.now() : 0;
  if (place) location.assign(place);
  return new Promise((resolve, reject) => {
    const look = () => {
      if (performance.now() - began > 60_000) reject(new Error(`${location.hash} never showed ${selector}`));
      else if (document.querySelector(selector))
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
      else requestAnimationFrame(look);
    };
    look();
  });
}

async function visit(address) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  const asked = performance.now();
  await page.goto(await address(), { waitUntil: "commit" });
  const overview = await page.evaluate(painted, [".chart svg"]);
  const all = performance.now() - asked;
  // First repeats, whose evidence a single file keeps.
  const list = await page.evaluate(painted, [".trials tbody tr", "#/trials?q=:0"]);
  const [, trials] = /of ([\d,]+)/.exec(await page.getByRole("status").textContent());
  const places = await page.locator(".trials tbody a").evaluateAll((links) => links.map(({ hash }) => hash));
  const opened = [];
  for (const place of places.slice(0, OPENED)) {
    opened.push(await page.evaluate(painted, [".step", place]));
    await page.evaluate(painted, [".trials tbody tr", "#/trials"]);
  }
  await page.close();
  return { trials, all, overview, list, opened };
}

async function served() {
  let server;
  return visit(async () => {
    server = spawn(process.execPath, ["bin/witnessbox.js", "view", dir]);
    return String((await once(server.stdout, "data"))[0]).trim();
  }).finally(() => server.kill());
}

const table = {};
for (const [name, round] of Object.entries({ served, "single file": () => visit(() => pathToFileURL(file).href) })) {
  const rounds = [];
  for (let at = 0; at < ROUNDS; at++) rounds.push(await round());
  const middle = (part) => Math.round(median(rounds.map((one) => one[part])));
  const opened = rounds.flatMap((one) => one.opened);
  table[name] = {
    trials: rounds[0].trials,
    "overview, from the command": middle("all"),
    "overview, page alone": middle("overview"),
    list: middle("list"),
    "a trial": Math.round(median(opened)),
    "slowest trial": Math.round(Math.max(...opened)),
  };
}
await browser.close();
console.log(
  `\nThe viewer, in ms until painted: median of ${ROUNDS} visits, in each of which ${OPENED} trials are opened`,
);
console.table(table);
console.log(
  `The single file has ${(statSync(file).size / 1e6).toFixed(1)} MB, and took ${(written.wall / 1000).toFixed(1)} s to write.`,
);
