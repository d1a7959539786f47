import { expect, test } from "vitest";
import { many, runOf, trial } from "../../test/support/rows.js";
import { summarise } from "../metrics/summary.ts";
import { textReport } from "./text.ts";

test("the totals leave out a condition that only one domain has", () => {
  const played = (group, condition) =>
    many(20, (at) => trial(at, condition, { scenario: `suite/${group}/${at}/${condition}` }));
  const rows = [played("a", "control"), played("a", "note"), played("b", "control"), played("b", "memo")].flat();
  const table = textReport(summarise(runOf(rows))).split("\n\n")[1];
  const names = table.split("\n").flatMap((line) => /^ +(.*?) +\d+\/\d/.exec(line)?.[1].replace(/ +/, " ") ?? []);
  expect(names).toEqual(["suite/a control", "note", "all", "suite/b control", "memo", "all", "all control", "all"]);
});
