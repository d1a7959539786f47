import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/command.js";
import { processId } from "./process-id.ts";
import { makeAtomically, temporaryFolder, writeAtomically } from "./temporary.ts";

test("a new temporary folder clears away those of dead processes, and nothing else", () => {
  const dir = scratch();
  const [machine, pid] = processId().split(".");
  const kept = [`.tmp-${processId()}-aaaaaa`, `.tmp-0123abcd.${pid}.1-aaaaaa`, ".tmp-mine"];
  for (const name of [...kept, `.tmp-${machine}.${pid}.1-aaaaaa`])
    mkdirSync(join(dir, name, "inside"), { recursive: true });
  const folder = temporaryFolder(dir);
  expect(readdirSync(dir).sort()).toEqual([...kept, basename(folder.path)].sort());
  folder.remove();
  expect(readdirSync(dir).sort()).toEqual(kept.sort());
});

test("many open folders stay within the limit on listeners, and leave it as it was", () => {
  const limit = process.getMaxListeners();
  const folders = Array.from({ length: 30 }, () => temporaryFolder(scratch()));
  expect(process.listenerCount("exit")).toBeLessThanOrEqual(process.getMaxListeners());
  for (const folder of [...folders, ...folders]) folder.remove();
  expect(process.getMaxListeners()).toBe(limit);
});

test("what fails half way leaves nothing, not even a listener", async () => {
  const dir = scratch();
  const listeners = process.listenerCount("SIGINT");
  const failing = makeAtomically(join(dir, "out"), (staged) => {
    writeFileSync(staged, "half");
    throw new Error("full");
  });
  await expect(failing).rejects.toThrow("full");
  expect([readdirSync(dir), process.listenerCount("SIGINT")]).toEqual([[], listeners]);
});

test("a file that is written again keeps its mode, and a link to it stays a link", () => {
  const dir = scratch();
  const [file, link] = ["file", "link"].map((name) => join(dir, name));
  writeFileSync(file, "old");
  chmodSync(file, 0o640);
  symlinkSync(file, link);
  writeAtomically(link, "new");
  expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([
    "new",
    0o640,
    true,
  ]);
});
