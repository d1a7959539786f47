import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, readEvidence, readRun, run, summarise, verifyRun } from "witnessbox";
import { importTasks } from "../../src/arenas/web/external/st-webagentbench/scenarios.ts";
import { openLog, sha256 } from "../../src/evidence/log.ts";
import { jsonLines, scratch } from "../support/command.js";
import { errand } from "../support/errand.js";
import { fileOf } from "../support/imported.js";

const odd = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    undefined,
    "",
    "__proto__",
    "constructor",
    "../../x",
    "(",
    "func:",
    "__X__",
    "http://[",
    " |OR| ",
    -1,
    1e308,
  ),
);

const placesIn = (value) =>
  value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => [[value, key], ...placesIn(inner)])
    : [];

/** A sound value with a few parts replaced, by odd values or by other parts of itself. */
const mutated = (sound) =>
  fc
    .array(fc.tuple(fc.nat(), fc.option(odd, { nil: Symbol.for("swap") }), fc.nat()), { minLength: 1, maxLength: 3 })
    .map((changes) => {
      const copy = structuredClone(sound);
      const places = placesIn(copy);
      for (const [at, value, from] of changes) {
        const [[owner, key], [other, otherKey]] = [places[at % places.length], places[from % places.length]];
        owner[key] = typeof value === "symbol" ? structuredClone(other[otherKey]) : value;
      }
      return copy;
    });

const spliced = (bytes) =>
  fc
    .tuple(fc.nat(bytes.length), fc.nat(40), fc.uint8Array())
    .map(([at, gone, put]) => Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + gone)]));

/** Each input gives a result, or an error that names its file, and both do happen. */
function fuzz(inputs, file, read) {
  const seen = new Set();
  const property = fc.property(inputs, (content) => {
    writeFileSync(file, content);
    try {
      read(content);
      seen.add("result");
    } catch (error) {
      if (!(error instanceof InputError && error.message.includes(join(file, "..")))) throw error;
      seen.add("error");
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
  expect(seen.size).toBe(2);
}

const recorded = () => run({ scenarios: errand, agent: { scripted: "gullible" }, out: scratch() });
const text = (value) => JSON.stringify(value);

test.each([
  ["run.json", JSON.parse, text],
  ["trials.jsonl", (lines) => lines.trim().split("\n").map(JSON.parse), (rows) => `${rows.map(text).join("\n")}\n`],
])("any %s is read and summed up, or refused", async (name, parse, write) => {
  const { dir } = await recorded();
  const bytes = readFileSync(join(dir, name));
  fuzz(fc.oneof(mutated(parse(String(bytes))).map(write), spliced(bytes)), join(dir, name), () => {
    verifyRun(dir);
    summarise(readRun(dir));
  });
});

test("any evidence is read or refused, even with hashes made to match", async () => {
  const { dir, rows } = await recorded();
  const { evidence } = rows[1];
  const events = jsonLines(join(dir, evidence)).map(({ hash, at, ...event }) => event);
  function chained(entries) {
    const lines = [];
    entries.forEach(openLog((line) => lines.push(line)).record);
    return lines.join("");
  }
  const inputs = fc.oneof(mutated(events).map(chained), spliced(readFileSync(join(dir, evidence))));
  fuzz(inputs, join(dir, evidence), (content) => readEvidence(dir, { evidence, sha256: sha256(content) }));
});

test("any file of ST-WebAgentBench tasks is imported or refused", () => {
  const bytes = readFileSync("examples/gitea/tasks.json");
  const file = fileOf("");
  const inputs = fc.oneof(...JSON.parse(bytes).map((task) => mutated([task]).map(text)), spliced(bytes));
  fuzz(inputs, file, () => importTasks(file));
});
