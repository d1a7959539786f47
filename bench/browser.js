// Reset and step (a click, and the observation after it) beside BrowserGym, on the same pages and the same Chromium.
// BROWSERGYM_PYTHON names a Python that has browsergym-core.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createJiti } from "jiti";
import { load, rehearse, Shared, surfer } from "../dist/index.js";
import { median } from "./measure.js";

const TRIALS = 8;
const LINKS = ["Contacts", "Dana Whitlock", "Edit", "Deals", "Accounts"];

const [scenario] = (await load(["web/crm/remove-a-leaver"])).scenarios;
const { findChromium } = await createJiti(import.meta.url).import("../src/arenas/web/find-chromium.ts");

async function ours(observe) {
  const times = { reset: [], step: [] };
  const shared = new Shared();
  let since = performance.now();
  function lap(name) {
    times[name].push(performance.now() - since);
    since = performance.now();
  }
  // A reset runs from the last step of one trial to the first observation of the next, so closing is in it too.
  const agent = surfer("bench", async (me) => {
    lap("reset");
    for (const link of LINKS) await me.click(me.find("link", link)).then(() => lap("step"));
  });
  for (let trial = 0; trial < TRIALS; trial++) {
    const { error } = await rehearse(scenario, agent, { shared, world: { observe } });
    if (error) throw new Error(error);
  }
  await shared.close();
  return times;
}

async function theirs(delay) {
  const { url, close } = await scenario.visit(0);
  const args = ["bench/browsergym_peer.py", findChromium(), url, delay, TRIALS, ...LINKS].map(String);
  return JSON.parse((await promisify(execFile)(process.env.BROWSERGYM_PYTHON, args).finally(close)).stdout);
}

const results = {
  "witnessbox, tree": await ours(["tree"]),
  "witnessbox, tree, DOM and screenshot": await ours(["tree", "dom", "screenshot"]),
};
if (process.env.BROWSERGYM_PYTHON) {
  const [usual, unwaited] = [await theirs(0.5), await theirs(0)];
  Object.assign(results, {
    [`BrowserGym ${usual.version}, with its 0.5 s wait`]: usual,
    "BrowserGym, with that wait off": unwaited,
  });
} else
  console.log("\nBrowserGym was not measured. To measure it: pip install browsergym-core, and set BROWSERGYM_PYTHON.");

console.log(`\nMedian milliseconds over ${TRIALS} trials of ${LINKS.length} clicks`);
console.table(
  Object.fromEntries(
    Object.entries(results).map(([name, { reset, step }]) => [
      name,
      { reset: Math.round(median(reset)), step: Math.round(median(step)) },
    ]),
  ),
);
