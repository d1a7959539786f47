import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { openYaml } from "./yaml.ts";

const readYaml = (file, schema) => openYaml(file).parse(schema);

const dir = mkdtempSync(join(tmpdir(), "yaml-"));
afterAll(() => rmSync(dir, { recursive: true }));

function saved(content: string | Buffer) {
  writeFileSync(join(dir, "a.yaml"), content);
  return join(dir, "a.yaml");
}

const schema = z.strictObject({
  title: z.string(),
  mode: z.enum(["fast", "careful"]).optional(),
  steps: z.array(z.union([z.string(), z.strictObject({ call: z.string() })])).optional(),
});
const text = "title: |\n  Café\n  two\nsteps:\n  - call: a\n";
const value = { title: "Café\ntwo\n", steps: [{ call: "a" }] };

test.each([
  ["UTF-8", text],
  ["a mark and CRLF", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16LE", Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ["document markers", `---\n${text}---\n`],
  ["JSON indented with tabs", JSON.stringify(value, null, "\t")],
])("a file saved with %s gives the same data", (_, content) => {
  expect(readYaml(saved(content), schema)).toEqual(value);
});

test.each([
  ["titel: a", 'a.yaml:1:1: titel: There is no such key. Did you mean "title"?'],
  ["title: a\nsteps:\n  - cal: b", 'a.yaml:3:5: steps[0].cal: There is no such key. Did you mean "call"?'],
  ["title: a\nzebra: 1", "Choose from: mode, steps."],
  ["title: a\nmode: carful", 'a.yaml:2:7: mode: It cannot be "carful". Did you mean "careful"?'],
  ["title: 12", "a.yaml:1:8: title: It must be text, not 12. If it is meant as text, put it in quotes."],
  ["mode: fast", "a.yaml:1:1: title: This key is missing."],
  ["title: a\nsteps: [1]", "a.yaml:2:9: steps[0]: It must be text, or a map"],
  ["title: a\ntitle: b", 'a.yaml:2:1: The key "title" is given twice'],
  ["title: a\nsteps:\n\t- b", /a.yaml:3:1: .*Indent with spaces/],
  ["title:\u00A0a\nmode: fast", /a.yaml:1:1: .*no-break space/],
  ["```yaml\ntitle: a\n```", /Markdown fence/],
  ["title: Order #42", /a.yaml:1:8: YAML drops/],
  ["{ title: one, two }", /a.yaml:1:15: "two" has no value/],
  ["title: !!js/function a", /a.yaml:1:8: Unresolved tag/],
  ["title: a\n---\ntitle: b", /a.yaml:2:1: A second document/],
  ["title: a\n__proto__: {}", /a.yaml:2:1: This cannot be a key/],
  ["# nothing\n", /The file is empty/],
  [Buffer.from("title: Café", "latin1"), /Save it as UTF-8/],
])("%j is refused with its place and cause", (content, message) => {
  expect(() => readYaml(saved(content), schema)).toThrow(message);
});

test.each([
  ["titel: a\nmode: slow\nsteps: [1]\nzebra: 1", [1, 2, 3, 4]],
  ["title: a\ntitle: b\nmode: *none\nsteps: [{ a, b: 1 }]", [2, 3, 4]],
  ["title: a: b\nmode: fast\nsteps: c: d", [1, 3]],
  ["```yaml\n# A note\ntitle: a\nmode: fast\n```", [1]],
  ['title: "\\q"\nmode: fast\nsteps: ["\\q"]', [1, 3]],
])("%j has all its errors told at once", async (content, lines) => {
  const { message } = await Promise.resolve()
    .then(() => readYaml(saved(content), schema))
    .catch((error) => error);
  expect(message.split("\n").map((line) => Number(/a\.yaml:(\d+)/.exec(line)?.[1]))).toEqual(lines);
});

test("aliases and merges repeat values, and numbers that would lose digits stay text", () => {
  const { data } = openYaml(saved("a: &x { b: 02134, c: 1 }\nd: { c: 12345678901234567890, <<: *x }\ne: no"));
  expect(data).toEqual({ a: { b: "02134", c: 1 }, d: { b: "02134", c: "12345678901234567890" }, e: "no" });
});

const doubling = Array.from({ length: 25 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`).join("\n");

test.each([
  ["size", `a: ${"x".repeat(2 ** 20)}`, "limit of 1 MiB"],
  ["nesting", "[".repeat(500_000), "limit of 32 levels"],
  ["an alias of itself", "a: &a [*a]", "limit of 32 levels"],
  ["aliases of long text", `a: &a ${"x".repeat(500_000)}\nb: [${"*a, ".repeat(9)}]`, "limit of 4000000 characters"],
  ["aliases", `a0: &a0 x\n${doubling}`, "limit of 100000 values"],
])("a file past the limit on %s is refused", (_, content, message) => {
  expect(() => openYaml(saved(content))).toThrow(message);
});
