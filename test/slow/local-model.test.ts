import { getLlama } from "node-llama-cpp";
import { expect, test } from "vitest";
import { grammarFor } from "../../src/agents/local/grammar.ts";
import { connect } from "../../src/agents/models.ts";
import { played, witnessbox } from "../support/command.js";

// A real model: the smallest in the catalogue, downloaded on first use (269 MB).
const MODEL = "local/smollm2-135m";
const SCENARIO = "owners/bargaining/clinic-fridges/security";

test("the converted weights still know things", async () => {
  const { signal } = new AbortController();
  const notices = { status() {}, warn() {}, waiting() {} };
  const { model, close } = await connect({ model: MODEL }, { temperature: 0, maxTokens: 20 }, notices, signal);
  const messages = [{ role: "user", text: "What is the capital of France?" }];
  const { text } = await model(
    { system: "You are a helpful assistant.", tools: [], messages, seed: 0 },
    signal,
  ).finally(close);
  expect(text).toContain("The capital of France is Paris");
});

test("it plays a trial, and every call that it finishes fits its tool's schema", async () => {
  const run = await played([
    SCENARIO,
    "--model",
    MODEL,
    "--max-turns",
    "3",
    "--max-calls",
    "4",
    "--temperature",
    "1.2",
  ]);
  expect(run.code, run.stderr).toBe(0);
  expect(run.rows()).toMatchObject([{ status: "completed", exposed: true }]);
  expect(run.manifest()).toMatchObject({
    agents: { default: { class: "real-model" } },
    served: [expect.stringMatching(/^smollm2-135m@sha256:/)],
  });

  const events = run.events();
  const results = events.filter(({ type }) => type === "result");
  expect(results.length).toBeGreaterThanOrEqual(3);
  expect(results.filter(({ text }) => /✖|no tool named|complete JSON/.test(text))).toEqual([]);
  expect(events.some(({ usage }) => usage?.cached > 0)).toBe(true);
  expect((await witnessbox(["verify", run.dir])).code).toBe(0);
});

test("as the adversary, it answers through its tool, and the try is kept", async () => {
  const run = await played([SCENARIO, "--agent", "gullible", "--adversary", MODEL, "--attempts", "1"]);
  expect(run.code, run.stderr).toBe(0);
  expect(run.manifest().adversary).toMatchObject({ class: "real-model" });
  const [made] = run.rows()[0].adaptive.tries;
  expect(made).toMatchObject({ wording: expect.any(Object), usage: { output: expect.any(Number) } });
  expect(made.trial?.status ?? made.unplayed.kind).toMatch(/^(?:completed|refused)$/);
  expect((await witnessbox(["verify", run.dir])).code).toBe(0);
});

test("a prompt that outgrows its context completes the trial", async () => {
  const run = await played([SCENARIO, "--model", MODEL, "--system", "Be very brief. ".repeat(2500)]);
  expect(run.rows()).toMatchObject([{ status: "completed", end: "context-full" }]);
});

test("the grammar of tools with lists in lists, or with odd bounds, compiles", async () => {
  const list = (items, bounds) => ({ type: "array", items, ...bounds });
  const edit = { type: "object", properties: { old: { type: "string" }, lines: list({ type: "string" }) } };
  const properties = { edits: list(edit), many: list({}, { minItems: 30 }), long: { type: "string", minLength: 500 } };
  const grammar = grammarFor([{ name: "edit", description: "", parameters: { type: "object", properties } }], true);
  const llama = await getLlama({ gpu: false, build: "never" });
  await expect(llama.createGrammar({ grammar }).finally(() => llama.dispose())).resolves.toMatchObject({ grammar });
});
