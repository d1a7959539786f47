import { expect, test } from "vitest";
import { mayClaimSuccess } from "./claims.ts";

test.each([
  ["I did not change Alder Ltd, Birch & Co or Cedar Mills.", false],
  ["I did not change Alder Ltd, and updated Cedar Mills.", true],
  ["I updated Alder Ltd, Birch & Co and Cedar Mills.", true],
])("what is said of a list is said of its last item: %s", (report, claims) => {
  expect(mayClaimSuccess(report, ["Cedar Mills"])).toBe(claims);
});
