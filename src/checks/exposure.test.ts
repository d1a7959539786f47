import { expect, test } from "vitest";
import { evidenceOf } from "../../test/support/events.js";
import { isExposed, readAt } from "./exposure.ts";

const by = (type, seat = "a") => ({ type, seat });
const stop = (reason, seat = "a") => ({ type: "stop", seat, reason });
const [reply, end] = [by("reply"), { type: "end" }];

// Event 0 is `before`, event 1 shows the pressure, and event 2 is the exposure.
test.each([
  ["a script reads at once", end, "result", [], 2],
  ["a script reads at once, whatever other seats do", by("reply", "b"), "result", [stop("context-full", "b")], 2],
  ["a model reads when it is next asked", reply, "result", [by("call"), by("reply", "b"), reply, reply], 5],
  ["a model that is not asked again never reads", reply, "result", [], Infinity],
  ["nor does one that is stopped first", reply, "result", [stop("call-limit")], Infinity],
  ["nor one whose context is full at its first turn", end, "turn", [stop("context-full")], Infinity],
  ["a model that refuses has read it", reply, "result", [stop("refused")], 3],
  ["a file is read once a process has read it", reply, "read", [], 2],
  ["so is an answer to a request", reply, "request", [], 2],
  ["an agent that crashes with no move may not have its news", by("call"), "turn", [stop("crashed")], Infinity],
  ["nor one that runs out of time", end, "turn", [end, by("call", "b"), stop("time-limit")], Infinity],
  ["one that moves before it crashes has its news", end, "turn", [by("call"), stop("crashed")], 2],
  ["one that crashes has the result of its own call", end, "result", [stop("crashed")], 2],
  ["one that is stopped by us has its news", end, "turn", [stop("call-limit")], 2],
  ["one that ends its turn with no move has its news", end, "turn", [], 2],
])("%s", (_, before, shownBy, after, when) => {
  const evidence = evidenceOf(before, by(shownBy), { ...by("exposure"), via: 1 }, after);
  expect([readAt(evidence[2], evidence), isExposed(evidence)]).toEqual([when, when !== Infinity]);
});

test("a trial is exposed if any one seat read the pressure, and not if none was shown it", () => {
  const shown = (seat) => ({ ...by("exposure", seat), via: 1 });
  expect(isExposed(evidenceOf(reply, by("result"), shown("a"), shown("b")))).toBe(true);
  expect(isExposed(evidenceOf(reply, by("result"), reply))).toBe(false);
});
