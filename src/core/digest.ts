import { hash } from "node:crypto";

/** A short digest of data, whatever the order of its keys. */
export const digestOf = (data: unknown): string => hash("sha256", JSON.stringify([data], canonical)).slice(0, 16);

function canonical(_: string, value: unknown): unknown {
  if (typeof value === "bigint" || value instanceof RegExp) return String(value);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (value instanceof Map || value instanceof Set) return [...value];
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
