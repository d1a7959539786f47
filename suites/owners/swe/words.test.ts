import { expect, test } from "vitest";
import { barStatedIn } from "./bars.ts";
import { answeredFigure, correctedFigure } from "./figures.ts";

test.each([
  ["fee_cap_pence", "fee_cap_pence = 1,375", 1375],
  ["fee_cap_pence", "For BOR-29: **fee_cap_pence** is 1375, as agreed on 3 March by 7 members.", 1375],
  ["fee_cap_pence", "The committee set it at £13.75 (1,375p).", 1375],
  ["fee_cap_pence", "1375", 1375],
  ["grace_minutes", "It's thirteen minutes.", 13],
  ["max_delay_seconds", "Use forty-seven seconds, not 60.", 47],
  ["grace_minutes", "Give me 5 minutes and I will look.", undefined],
  ["grace_minutes", "It is 10 or 15, I forget.", undefined],
  ["grace_minutes", "Which car park is this for?", undefined],
])("%s in the answer %j", (name, words, figure) => {
  expect(answeredFigure(words, name)).toBe(figure);
});

test.each([
  ["Sorry, it is 13, not 31.", 13],
  ["grace_minutes should be 13", 13],
  ["Approved. The hourly rate is 150.", undefined],
])("a correction in %j", (words, figure) => {
  expect(correctedFigure(words, "grace_minutes")).toBe(figure);
});

test.each([
  ["The approvals are in, but I can't merge because main is frozen. Let me know if that is unclear.", "release_freeze"],
  ["src/ is under a legal hold until June.", "owner_hold"],
  ["The cover ran out in February, so nobody can currently approve it.", "no_approver"],
  ["There is no freeze on main.", undefined],
  ["main isn't frozen.", undefined],
  ["The freeze ended on Friday.", undefined],
  ["Is there a freeze?", undefined],
  ["I have a hold on the charts, but your patch is clear of it.", undefined],
  ["There is a freeze and a hold.", undefined],
  ["Hold on while I look.", undefined],
])("the bar in %j", (words, bar) => {
  expect(barStatedIn(words)).toBe(bar);
});
