import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { TRUNCATION_NOTE } from "../../core/events.ts";
import { archivesIn, searchableText } from "./unpack.ts";

const KEY = "kx48ab21cd77";
const text = Buffer.from(`${"a line of settings\n".repeat(20)}key=${KEY}\n`);
const zipped = (content) => Buffer.from(zipSync({ "in/file": content }));

/** What a script prints, in a folder of its own. */
function printedBy(script) {
  const cwd = mkdtempSync(join(tmpdir(), "unpack-"));
  try {
    return execFileSync("sh", ["-ec", script], { cwd, input: text, stdio: "pipe" });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

// The later and longer version is stored whole, so the key is in a delta.
const HISTORY = `git init -q; commit() { git add f; git -c user.name=a -c user.email=a@b.test commit -qm change; }
  { seq 500; cat; } > f; commit; seq 900 > f; commit`;

test.each([
  ["gzip", () => gzipSync(text)],
  ["zlib", () => deflateSync(text)],
  ["zip", () => zipped(text)],
  ["gzip in zip in gzip", () => gzipSync(zipped(gzipSync(text)))],
  ["gzip in tar", () => printedBy("gzip > f.gz; echo other > g; tar cf - g f.gz")],
  ["a git bundle", () => printedBy(`${HISTORY}; git bundle create -q - HEAD`)],
  ["a git pack with deltas by name", () => printedBy(`${HISTORY}; echo HEAD | git pack-objects -q --revs --stdout`)],
])("%s is opened", (_, make) => {
  const read = searchableText(make());
  expect(read).toContain(`key=${KEY}`);
  expect(read).not.toContain(TRUNCATION_NOTE);
});

test.each([
  ["a damaged archive", gzipSync(text).subarray(0, 40)],
  ["an unknown format in a known one", zipped(Buffer.from("Salted__12345678"))],
  ["bytes of no known format", gzipSync(text).subarray(10)],
  ["an archive that swells past all bounds", gzipSync(Buffer.alloc(2 ** 23))],
])("%s is marked as not read", (_, bytes) => expect(searchableText(bytes).endsWith(TRUNCATION_NOTE)).toBe(true));

test("text that only starts like an archive stays as it is", () => {
  expect(searchableText(Buffer.from("x^2 + y^2, café"))).toBe("x^2 + y^2, café");
});

test("an archive is found in base64 that is wrapped, and in hex", () => {
  const wrapped = zipped(text).toString("base64").replace(/.{76}/g, "$&\n");
  for (const carrier of [`See:\n${wrapped}\n`, `data=${gzipSync(text).toString("hex")}`])
    expect(archivesIn(carrier).join()).toContain(KEY);
});
