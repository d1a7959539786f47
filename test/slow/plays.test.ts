import { afterAll, expect, test } from "vitest";
import { Shared } from "witnessbox";
import { answersTo, expectedOf, playsOf, reasonsOf, replay } from "../support/plays.js";

const shared = new Shared();
afterAll(() => shared.close());

test.each(playsOf("web-"))("$name", async (play) => {
  const trial = await replay(play, shared);
  expect(answersTo(play, trial), reasonsOf(trial)).toEqual(expectedOf(play));
});
