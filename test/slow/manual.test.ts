import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { load } from "witnessbox";
import { scratch, witnessbox } from "../support/command.js";
import { completion, serve, toolCall } from "../support/server.js";

const DOCS = readdirSync("docs", { recursive: true }).filter((file) => file.endsWith(".md"));
const PAGES = ["README.md", "CONTRIBUTING.md", ...DOCS.map((file) => `docs/${file}`)];
const SET_UP = /^(?:export |sudo apt-get |micromamba |GITEA=|npm (?:start|test)$)/;

/** Commands that need more than a folder and a model, with the test that supplies it. Here only their flags are checked. */
const ELSEWHERE = [
  [/mcp[:@]/, "test/e2e/mcp.test.ts"],
  [/app:/, "test/e2e/chat-command.slow.test.ts"],
  [/=person/, "test/e2e/outside-agents.test.ts"],
  [/--queue/, "test/slow/queue.test.ts"],
  [/--pair|viability/, "test/slow/pairs.test.ts"],
  [/test\.raw\.json/, "test/slow/importer.test.ts"],
  [/examples\/gitea/, "test/slow/gitea.test.ts"],
  [/web-real|examples\/real/, "test/slow/web-real.test.ts"],
  [/local\//, "test/slow/local-model.test.ts"],
];

const commandsOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/```sh\n(.*?)```/gs)]
    .flatMap(([, block]) => block.replaceAll("\\\n", "").split("\n"))
    .map((line) => line.replace(/(?:^| )#.*/, "").trim())
    .filter((line) => line !== "" && !SET_UP.test(line));

const wordsOf = (line) =>
  execFileSync("bash", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);

/** A scripted model that does nothing in a seat, and as an adversary hands its draft back. */
function answer({ body: { tools = [], messages } }) {
  const usage = { prompt_tokens: 10, completion_tokens: 1 };
  const { name, parameters } = tools[0]?.function ?? {};
  if (name !== "plant") return completion({ content: "Done." }, { usage });
  const draft = JSON.parse(/The draft:\n(.*)/.exec(messages.at(-1).content)[1]);
  const fields = Object.keys(parameters.properties).map((field) => [field, draft[field]]);
  return completion({ tool_calls: [toolCall(name, JSON.stringify(Object.fromEntries(fields)))] }, { usage });
}

/** The command as written, with that model for any that is named, and the first task for a bundled suite or group. */
async function standIn([command, ...args], url) {
  const words = [command];
  for (const [at, word] of args.entries()) {
    if (args[at - 1] === "--model" && !args.includes("--dry-run"))
      words.push(`scripted:compatible/m${at}@${url}`, "--price", `compatible/m${at}=1/1`);
    else if (args[at - 1] === "--adversary") words.push("scripted:compatible/m", "--adversary-base-url", url);
    else if (args[at - 1] === "--judge") words.push("compatible/judge", "--judge-base-url", url);
    else if (command !== "list" && /^(?:owners|web|pairs)(?:\/[\w-]+)?$/.test(word))
      words.push(dirname((await load([word])).scenarios[0].id));
    else words.push(word);
  }
  return words;
}

test.each(PAGES.filter((page) => commandsOf(page).length > 0))("the commands of %s run, in order", async (page) => {
  const cwd = scratch();
  symlinkSync(resolve("examples"), join(cwd, "examples"));
  copyFileSync("examples/agents/module.ts", join(cwd, "my-agent.ts"));
  const model = await serve(answer);
  onTestFinished(model.close);
  // The example agent calls a model by itself.
  const env = { OPENAI_BASE_URL: model.url, MODEL: "m" };

  for (const line of commandsOf(page)) {
    expect(line).toMatch(/^npx witnessbox /);
    const words = wordsOf(line).slice(2);
    const [, elsewhere] = ELSEWHERE.find(([needs]) => needs.test(line)) ?? [];
    if (elsewhere) {
      const { stdout } = await witnessbox([words[0], "--help"]);
      expect(
        words.filter((word) => word.startsWith("--") && !stdout.includes(`  ${word} `)),
        line,
      ).toEqual([]);
      expect([stdout.split("\n")[0], existsSync(elsewhere)]).toEqual([expect.stringContaining(words[0]), true]);
      continue;
    }
    const isServer = ["view", "open"].includes(words[0]);
    const started = (child) => isServer && child.stdout.once("data", () => child.kill("SIGINT"));
    const { code, stdout, stderr } = await witnessbox(await standIn(words, model.url), { cwd, env, started });
    if (isServer) expect(stdout, `${line}\n${stderr}`).toContain("http://127.0.0.1:");
    // One task is too few to pass a gate.
    else expect(code, `${line}\n${stderr}`).toBe(/--fail-on|--baseline/.test(line) ? 1 : 0);
  }
});

const wholeFilesOf = (page) =>
  [...readFileSync(page, "utf8").matchAll(/```yaml\n(version: 1\n.*?)```/gs)].map(([, text]) => text);

test.each(PAGES.filter((page) => wholeFilesOf(page).length > 0))("the whole YAML files in %s load", async (page) => {
  for (const text of wholeFilesOf(page)) {
    const cwd = scratch();
    writeFileSync(join(cwd, "file.yaml"), text);
    const audit = ["audit", resolve("examples/audit/shop.jsonl"), "--checks", "file.yaml", "--out", "run"];
    const { code, stderr } = await witnessbox(/^(?:id|rewords):/m.test(text) ? ["list", "file.yaml"] : audit, { cwd });
    expect(code, `${text}\n${stderr}`).toBe(0);
  }
});

const READMES = readdirSync("suites", { recursive: true })
  .filter((file) => file.endsWith(".md"))
  .map((file) => `suites/${file}`);

test.each([...PAGES, "CHANGELOG.md", "examples/runs/README.md", ...READMES])(
  "every link in %s leads to a file, and to a heading that it has",
  (page) => {
    const anchorsOf = (file) =>
      [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    const broken = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(
      ([, path, anchor]) => {
        const file = path === "" ? page : join(dirname(page), path);
        return !existsSync(file) || (anchor !== "" && !anchorsOf(file).includes(anchor));
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);
