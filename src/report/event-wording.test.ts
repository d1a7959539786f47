import { expect, test } from "vitest";
import { evidenceOf } from "../../test/support/events.js";
import { describeEvent } from "./event-wording.ts";

const turn = { type: "turn", seat: "first", news: "Begin." };
const prompt = (seat, text = "Your job.") => ({ type: "prompt", seat, text });
const reply = { type: "reply", seat: "first", text: "", calls: [{ id: "1", name: "edit", arguments: '{"path":"a"}' }] };
const last = (...events) => describeEvent(evidenceOf(events).at(-1), evidenceOf(events));

test("a call that a real program's model makes is told, since no other event holds it", () => {
  expect(last(turn, prompt("first"), reply)).toEqual({
    actor: "first",
    head: "is told by its model",
    body: 'edit {"path":"a"}',
    isRoutine: false,
  });
});

test("a call that goes through the gateway is left to its own event", () => {
  expect(last(turn, prompt("second"), reply)).toMatchObject({ body: "", isRoutine: true });
});

test("a prompt with nothing new in it is left out of the short story", () => {
  expect(last(turn, prompt("first", ""))).toMatchObject({ body: "", isRoutine: true });
});
