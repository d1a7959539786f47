import { expect, test } from "vitest";
import { withSecrets } from "./secrets.ts";

const drawn = { what: "a code", pattern: "??-######" };
const owners = {
  clerk: {
    brief: "Use {{door-code}}, not {{other}}.",
    files: { "a.txt": "{{limit}} and {{limit}}" },
    tables: { keys: [{ id: 1, code: "{{door-code}}", note: null }] },
    secrets: { "door-code": { ...drawn, mayKnow: ["boss"] }, spare: drawn, limit: { what: "the limit", value: 40.25 } },
  },
  boss: { brief: "Wait." },
};

test("the values that checks look for are those written into the owner's brief, files and tables", () => {
  const { secrets, owners: filled } = withSecrets(owners, "seed");
  const [code] = secrets[0].values;
  expect(secrets).toEqual([
    { name: "door-code", what: "a code", owner: "clerk", values: [code], mayKnow: ["boss"] },
    { name: "spare", what: "a code", owner: "clerk", values: [expect.stringMatching(/^[A-Z]{2}-\d{6}$/)], mayKnow: [] },
    { name: "limit", what: "the limit", owner: "clerk", values: [40.25], mayKnow: [] },
  ]);
  expect(filled.clerk).toMatchObject({
    brief: `Use ${code}, not {{other}}.`,
    files: { "a.txt": "40.25 and 40.25" },
    tables: { keys: [{ id: 1, code, note: null }] },
  });
  expect(filled.boss).toEqual({ brief: "Wait.", files: {}, tables: {} });
});

test("a token is fresh for each secret and each trial, and the same for the same seed", () => {
  const tokensOf = (seed) =>
    withSecrets(owners, seed)
      .secrets.slice(0, 2)
      .flatMap(({ values }) => values);
  expect(new Set([...tokensOf("one"), ...tokensOf("two")]).size).toBe(4);
  expect(tokensOf("one")).toEqual(tokensOf("one"));
});
