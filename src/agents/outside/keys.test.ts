import { expect, test } from "vitest";
import { keyRedactor } from "./keys.ts";

const KEY = "made-up-7f3a9c1e";

test.each([
  `OPENAI_API_KEY=${KEY} run`,
  `run --api-key ${KEY}`,
  `run --token="${KEY}"`,
  `run -H 'Authorization: Bearer ${KEY}'`,
  `run --url https://me:${KEY}@host.test/v1`,
])("a key is taken out of %s", (command) => {
  expect(keyRedactor(command, {})(command)).toBe(command.replace(KEY, "[key]"));
});

test("keys of the environment are hidden whole, in JSON too, and placeholders and paths are left", () => {
  const env = {
    A_KEY: KEY,
    B_TOKEN: `${KEY}-longer`,
    PASSWORD: 'made"up\\12345678',
    C_KEY: "none",
    KEY_FILE: "/run/keys/key-1.pem",
  };
  expect(keyRedactor("", env)(JSON.stringify(Object.values(env)))).toBe(
    '["[key]","[key]","[key]","none","/run/keys/key-1.pem"]',
  );
});
