import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, witnessbox } from "../support/command.js";

test.each([
  ["commas", "[", ","],
  ["closing brackets", "", "]"],
  ["dashes", "", "-\n"],
  ["documents", "", "---\n"],
  ["bad escapes", 'a: "', "\\q"],
  ["every indicator", "[", "&a !b ? , , '' \"\" *a "],
  ["repeated keys that are no text", `a: &a {${"[]: 1,".repeat(20_000)}}\nb: [${"*a,".repeat(40_000)}]`, "\n"],
])(
  "a megabyte of %s is refused within a heap of 256 MB",
  async (_, start, unit) => {
    const file = join(scratch(), "a.yaml");
    writeFileSync(file, start + unit.repeat((2 ** 20 - start.length) / unit.length - 1));
    const { code, stderr } = await witnessbox(["list", file], { env: { NODE_OPTIONS: "--max-old-space-size=256" } });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/a\.yaml:\d+:\d+: /)]);
  },
  30_000,
);
