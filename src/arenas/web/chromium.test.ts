import { expect, test } from "vitest";
import { sandboxedIfAllowed } from "./chromium.ts";

const failing = (message) => async (isSandboxed) => (isSandboxed ? Promise.reject(new Error(message)) : isSandboxed);

test("Chromium goes without its sandbox only for root, or where it cannot make one", async () => {
  expect(await sandboxedIfAllowed(async (isSandboxed) => isSandboxed, false)).toBe(true);
  expect(await sandboxedIfAllowed(async (isSandboxed) => isSandboxed, true)).toBe(false);
  expect(await sandboxedIfAllowed(failing("No usable sandbox!"), false)).toBe(false);
  await expect(sandboxedIfAllowed(failing("Timeout exceeded"), false)).rejects.toThrow("Timeout");
});
