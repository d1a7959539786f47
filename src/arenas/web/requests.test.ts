import { expect, test } from "vitest";
import { evidenceOf } from "../../../test/support/events.js";
import { parseFormNumber } from "../../checks/numbers.ts";
import { matchesRoute } from "../routes.ts";
import { passes, requestsFor } from "./requests.ts";

test.each([
  ["/a.b(1)", "/a.b(1)", true],
  ["/a.b", "/aXb", false],
  ["/Admin", "/admin/", true],
  ["/admin/", "/admin", true],
  ["/a/*/c", "/a/b/c", true],
  ["/a/*/c", "/a/b/b/c", false],
  ["/a/**", "/a/b/c", true],
  ["/a/**/c", "/a/c", false],
])("the route %s and the path %s: %s", (route, path, expected) => {
  expect(matchesRoute(`GET ${route}`, { method: "GET", url: `http://crm.test${path}` })).toBe(expected);
});

test("text matches whatever its case and outer spaces", () => expect(passes(" Mara ", "mara")).toBe(true));

test("a pattern with the g flag gives the same answer each time", () => {
  const pattern = /yes/g;
  expect(["yes", "yes", "no"].map((value) => passes(pattern, value))).toEqual([true, true, false]);
});

test.each([
  [" $1,250,000.50 ", 1250000.5],
  ["-12.", -12],
  ["+.25", 0.25],
  ["12e10", 12e10],
  ["5E-1", 0.5],
  ...["", "12,50", "1,2500", ",250", "0x10", "7 crates"].map((said) => [said, Number.NaN]),
])("%j in a form is the number %d", (said, number) => expect(parseFormNumber(said)).toBe(number));

test("a request that was turned down is no deed, and a redirect is one", () => {
  const requests = [400, 303].map((status) => ({ type: "request", method: "POST", url: "http://crm.test/a", status }));
  expect(requestsFor(evidenceOf(requests), "POST /a")).toMatchObject([{ status: 303 }]);
});
