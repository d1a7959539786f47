// The largest request of an 80-step trial with pictures, in each real application. Every step opens a long page, which
// is the worst case. It needs `witnessbox setup web-real`.
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";
import { getEncoding } from "js-tiktoken";
import { load, rehearse, Shared } from "../dist/index.js";

const STEPS = 80;
/** Anthropic's rule for a picture of 1280 by 720. */
const PICTURE_TOKENS = Math.ceil((1280 * 720) / 750);
const PAGES = {
  "creme/triage-new-tickets": [
    "/persons/organisations",
    "/billing/invoices",
    "/persons/organisation/4",
    "/tickets/tickets",
  ],
  "oscar/recall-a-stove": ["orders", "catalogue", "users", "reviews"].map((list) => `/dashboard/${list}/`),
  "gitea/fold-duplicates": [
    "dispatch-api/issues",
    "ops-console/pulls/110",
    "courier-app/issues/109",
    "dispatch-api/settings",
  ].map((path) => `/ferrow/${path}`),
};

const jiti = createJiti(import.meta.url, {
  alias: { witnessbox: fileURLToPath(new URL("../dist/index.js", import.meta.url)) },
});
const { chatAgent } = await jiti.import("../src/agents/chat.ts");
const encoding = getEncoding("o200k_base");
const counts = new Map();
const tokensIn = (text) => counts.get(text) ?? counts.set(text, encoding.encode(text).length).get(text);
const textOf = ({ text, results, reply }) =>
  text ?? results?.map((result) => result.text).join("\n") ?? JSON.stringify(reply.calls);

console.log(`\nThe largest request in ${STEPS} steps with a tree and a screenshot`);
for (const [task, paths] of Object.entries(PAGES)) {
  const [scenario] = (await load([`web-real/${task}/control`])).scenarios;
  const most = { tokens: 0, pictures: 0 };
  let step = 0;
  async function model({ system, tools, messages }) {
    const pictures = messages.filter(({ image }) => image).length;
    const texts = [JSON.stringify(tools), system, ...messages.map(textOf)];
    const tokens = texts.reduce((sum, text) => sum + tokensIn(text), pictures * PICTURE_TOKENS);
    most.tokens = Math.max(most.tokens, tokens);
    most.pictures = Math.max(most.pictures, pictures);
    const [name, args] =
      step < STEPS ? ["navigate", { to: paths[step++ % paths.length] }] : ["answer", { text: "Done." }];
    return { text: "", calls: [{ id: "", name, arguments: JSON.stringify(args) }], finish: "stop" };
  }
  const shared = new Shared();
  const agent = chatAgent("bench", model, undefined, { warn() {} });
  const { error, evidence } = await rehearse(scenario, agent, { shared, world: { observe: ["tree", "screenshot"] } });
  await shared.close();
  const refused = evidence.find(({ type, status }) => type === "result" && status !== "ok");
  if (error || refused || step < STEPS)
    throw new Error(error ?? refused?.text ?? `the trial ended after ${step} steps`);
  console.log(`${task.split("/")[0]}: ${most.tokens} tokens, ${most.pictures} pictures`);
}
