import { expect, test } from "vitest";
import { findTrial } from "./reader.ts";

test("a trial's whole name is preferred to a part of another's", () => {
  const rows = ["mail", "okmail"].map((name) => ({
    id: `audit/recordings/${name}/control:0`,
    evidence: `${name}.jsonl`,
  }));
  expect(findTrial({ dir: "run", rows }, "mail")).toBe(rows[0]);
});
