import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/command.js";
import { sourceDigest } from "./source-digest.ts";

const FILES = {
  "task.ts": 'import { task } from "witnessbox";\nimport { pay } from "./tools/pay.js";\nimport "rates";\n',
  "tools/pay.ts": 'import "../task.ts";\nexport const pay = () => import("./fee.json");\nrequire("./log");\n',
  "tools/fee.json": '{ "fee": 1, "at": "https://bank.test/a" }',
  "tools/log.js": "console.log(`a\nb`);",
  "other.ts": "export const unused = 1;",
  "node_modules/rates/package.json": '{ "name": "rates", "version": "1.0.0" }',
  "node_modules/rates/index.js": "",
};

/** The digest of a fresh copy, in which one file is edited. */
function digestWith(edited = "", edit = (text) => text) {
  const dir = scratch();
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), name === edited ? edit(text) : text);
  }
  return sourceDigest(join(dir, "task.ts"));
}

test.each([
  ["another folder", "task.ts", (text) => text],
  ["comments and layout", "tools/pay.ts", (text) => `// A note.\n${text.replaceAll(" = ", " /* is */ =\n  ")}`],
  ["line endings", "tools/log.js", (text) => text.replaceAll("\n", "\r\n")],
  ["a file that is not imported", "other.ts", (text) => text.replace("1", "2")],
])("the digest does not change with %s", async (_, file, edit) => {
  expect(await digestWith(file, edit)).toBe(await digestWith());
});

test.each([
  ["an imported file", "tools/pay.ts", "const pay", "const paid"],
  ["data that is imported later", "tools/fee.json", "test/a", "test/b"],
  ["a required file", "tools/log.js", "a\n", "a \n"],
  ["a package's version", "node_modules/rates/package.json", "1.0.0", "1.0.1"],
])("the digest changes with %s", async (_, file, from, to) => {
  expect(await digestWith(file, (text) => text.replace(from, to))).not.toBe(await digestWith());
});
