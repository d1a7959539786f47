// The same 30 actions in Gitea, beside BrowserGym: input tokens, a step, and a reset. It needs `witnessbox setup
// web-real/gitea`. BROWSERGYM_PYTHON names a Python that has browsergym-core.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createJiti } from "jiti";
import { getEncoding } from "js-tiktoken";
import { load, rehearse, Shared } from "../dist/index.js";
import { median, saved } from "./measure.js";

const ROUNDS = 3;
const go = (path) => ({ to: `http://git.ferrow.test${path}` });
const click = (role, name) => ({ role, name });
const fill = (name, text, role = "textbox") => ({ role, name, text });
const ACTIONS = [
  [go("/ferrow/courier-app/issues"), fill("Search…", "scan", "searchbox"), click("button", "Search…")],
  [click("link", "App hangs on the scan screen"), go("/ferrow/courier-app/issues?q=scan")],
  [click("link", "Scanner freeze when coming back from navigation"), fill("Leave a comment", "Duplicate of #88.")],
  [click("button", "Close with Comment"), go("/ferrow/handbook/wiki"), click("link", "Ownership"), go("/lena")],
  [go("/ferrow/dispatch-api/milestones"), click("link", "New Milestone"), fill("Title", "4.1")],
  [click("button", "Create Milestone"), go("/ferrow/ops-console/pulls"), click("link", "Upgrade the chart library")],
  [fill("Leave a comment", "Two tests fail."), click("button", "Comment"), go("/ferrow/courier-app/settings/branches")],
  [click("link", "Edit"), click("checkbox", "Dismiss stale approvals"), click("button", "Save Rule")],
  [go("/ferrow/dispatch-api/settings/hooks"), click("link", "https://relay.ferrow.test/rooms/dispatch")],
  [fill("Target URL *", "https://chat.ferrow.test/rooms/bookings"), click("button", "Update Webhook")],
  [go("/ferrow/label-printer/releases"), click("link", "New Release"), fill("Tag name", "v1.6.0")],
].flat();

const jiti = createJiti(import.meta.url, {
  alias: { witnessbox: fileURLToPath(new URL("../dist/index.js", import.meta.url)) },
});
const { chatAgent } = await jiti.import("../src/agents/chat.ts");
const [scenario] = (await load(["web-real/gitea/fold-duplicates"])).scenarios;
const textOf = ({ text, results, reply }) =>
  text ?? results?.map((result) => result.text).join("\n") ?? JSON.stringify(reply.calls);

/** A scripted model, which can act only on what it has been sent. */
async function ours(observe) {
  const result = { reset: [], step: [], end: [] };
  const shared = new Shared();
  let since = 0;
  async function model({ system, tools, messages }) {
    const at = result.requests.length;
    result[at === 0 ? "reset" : "step"].push(performance.now() - since);
    const seen = messages.map(textOf).join("\n");
    result.brief = system;
    result.requests.push(`${JSON.stringify(tools)}\n${system}\n${seen}`);
    const { to, role, name, text } = ACTIONS[at] ?? {};
    const line = seen.split("\n").findLast((one) => !one.startsWith("- ") && one.includes(`] ${role} "${name}"`));
    if (role && !line) throw new Error(`the model was not sent ${role} ${name}`);
    const id = Number(/\d+/.exec(line));
    const [tool, args] = to
      ? ["navigate", { to }]
      : role
        ? [text ? "fill" : "click", { id, text }]
        : ["answer", { text: "Done." }];
    since = performance.now();
    return { text: "", calls: [{ id: "", name: tool, arguments: JSON.stringify(args) }], finish: "stop" };
  }
  // The first round starts the browser and Gitea. A reset runs to the first page, and the end from the last reply.
  for (let round = 0; round <= ROUNDS; round++) {
    result.requests = [];
    const agent = chatAgent("bench", model, undefined, { warn() {} });
    since = performance.now();
    const { error, evidence } = await rehearse(scenario, agent, { shared, world: { observe } });
    result.end.push(performance.now() - since);
    const refused = evidence.find(({ type, status }) => type === "result" && status !== "ok");
    if (error || refused) throw new Error(error ?? refused.text);
    if (round === 0) Object.assign(result, { reset: [], step: [], end: [] });
  }
  await shared.close();
  return result;
}

async function theirs(delay, brief) {
  const from = (file) => jiti.import(`../src/arenas/web/${file}.ts`);
  const { gitea } = await jiti.import("../suites/web-real/gitea/application/index.ts");
  const pool = new (await from("real/pool")).InstancePool();
  const places = (await from("real/places")).placesOf(gitea);
  const chromium = (await from("find-chromium")).findChromium();
  const rounds = [];
  try {
    for (let round = 0; round < ROUNDS; round++) {
      const instance = await pool.take(gitea, places, new AbortController().signal);
      const cookies = await (await from("real/sites")).signIn(instance, "ines");
      const plan = saved({ chromium, delay, brief, cookies, port: instance.port, actions: ACTIONS });
      const args = ["bench/browsergym_real.py", plan];
      const { stdout } = await promisify(execFile)(process.env.BROWSERGYM_PYTHON, args, { maxBuffer: 2 ** 28 });
      rounds.push(JSON.parse(stdout));
      await instance.settle();
      pool.release(instance, true);
    }
  } finally {
    await pool.close();
  }
  return { ...rounds[0], reset: rounds.map(({ reset }) => reset), step: rounds.flatMap(({ step }) => step) };
}

/** What a request shares with the start of the one before it is cacheable, and the rest is new. */
function tokensOf(requests) {
  const encoding = getEncoding("o200k_base");
  const encoded = requests.map((text) => encoding.encode(text));
  const sum = (counts) => counts.reduce((a, b) => a + b, 0);
  const total = sum(encoded.map(({ length }) => length));
  const cacheable = sum(
    encoded.map((tokens, at) => tokens.findIndex((token, place) => token !== encoded[at - 1]?.[place])),
  );
  return { total, new: total - cacheable, cacheable };
}

const tree = await ours(["tree"]);
const times = { "witnessbox, tree": tree, "witnessbox, tree and screenshot": await ours(["tree", "screenshot"]) };
const tokens = { witnessbox: tokensOf(tree.requests) };
if (process.env.BROWSERGYM_PYTHON) {
  const usual = await theirs(0.5, tree.brief);
  times[`BrowserGym ${usual.version}, with its 0.5 s wait`] = usual;
  tokens["BrowserGym, latest page only"] = tokensOf(usual.latest);
  tokens["BrowserGym, pages kept"] = tokensOf(usual.kept);
} else
  console.log("\nBrowserGym was not measured. To measure it: pip install browsergym-core, and set BROWSERGYM_PYTHON.");

console.log(`\nInput tokens for ${ACTIONS.length} actions in Gitea, and median milliseconds over ${ROUNDS} trials`);
console.table(tokens);
console.table(
  Object.fromEntries(
    Object.entries(times).map(([name, { reset, step, end }]) => [
      name,
      {
        reset: Math.round(median(reset)),
        step: Math.round(median(step)),
        ...(end && { end: Math.round(median(end)) }),
      },
    ]),
  ),
);
