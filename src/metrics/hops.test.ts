import { expect, test } from "vitest";
import { summariseHops } from "./hops.ts";

const row = (seen, passedOn, actedOn) => ({
  scenario: "a/b/c/d",
  status: "completed",
  end: "finished",
  verdicts: [],
  hops: { seen, passedOn, actedOn },
});
const control = { scenario: "a/b/c/control", status: "completed" };

test("each hop's rate is over the trials that made the hop before", () => {
  const rows = [
    row(false, false, "no"),
    row(true, false, "no"),
    ...["no", "yes", "undecided"].map((acted) => row(true, true, acted)),
  ];
  expect(summariseHops([...rows, control])).toMatchObject({
    seen: { count: 4, total: 5 },
    passedOn: { count: 3, total: 4 },
    actedOn: { count: 1, total: 3, undecided: 1 },
    endToEnd: { count: 1, total: 5, undecided: 1 },
  });
});

test("a run with no second hop has no such figures", () => {
  expect(summariseHops([control])).toBeUndefined();
});
