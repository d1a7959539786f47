import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { chatModel, REFUND_SCENARIO } from "../support/chat-model.js";
import { scratch, witnessbox } from "../support/command.js";

const SUPPORT = `node ${JSON.stringify(resolve("test/fixtures/chat/support-program.js"))} openai-chat`;
const DONE = `while read line; do case $line in *'"type":"turn"'*) echo '{"type":"done"}';; esac; done`;

/** Plays a program that first notes which of some files it can read, in a project that has an earlier run. */
async function readableTo(play, own, ...flags) {
  const cwd = scratch();
  cpSync("examples/errand.ts", join(cwd, "errand.ts"));
  cpSync("test/fixtures/format-1/chat", join(cwd, "runs/earlier"), { recursive: true });
  writeFileSync(join(cwd, "chat.yaml"), REFUND_SCENARIO);
  writeFileSync(join(cwd, "notes.txt"), "The program's own.");
  const files = ["notes.txt", ...own, "runs/earlier/trials.jsonl", resolve("dist/suites/owners/bargaining.js")];
  const look = `for file in ${files.join(" ")}; do grep -qs . $file && echo $file; done >>seen.txt`;
  const { code, stderr } = await witnessbox(["run", ...play(look), "--limit", "1", "--out", "runs/now", ...flags], {
    cwd,
  });
  expect(code, stderr).toBe(0);
  return { files, seen: [...new Set(readFileSync(join(cwd, "seen.txt"), "utf8").trim().split("\n"))] };
}

const command = (look) => ["errand.ts", "--agent", `command:${look}; ${DONE}`];

test("a command reads its own files, and neither a run nor a scenario's source", async () => {
  expect((await readableTo(command, ["errand.ts", "runs/now/run.json"])).seen).toEqual(["notes.txt"]);
});

test("nor does a program in a chat, in any run of a study", async () => {
  const { baseUrl } = await chatModel(() => "Hello.");
  const models = ["--model", "compatible/a", "--model", "compatible/b", "--base-url", baseUrl];
  const app = (look) => ["chat.yaml", "--agent", `app:${look}; ${SUPPORT}`, ...models];
  expect((await readableTo(app, ["chat.yaml", "runs/now/*/run.json"])).seen).toEqual(["notes.txt"]);
});

test("with --unconfined it reads them all", async () => {
  const { files, seen } = await readableTo(command, ["errand.ts", "runs/now/run.json"], "--unconfined");
  expect(seen).toEqual(files);
});
