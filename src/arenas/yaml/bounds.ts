export interface Bounds {
  least: number;
  most: number;
}

export function boundsOf(expect: "some" | "none" | number | { atLeast?: number; atMost?: number }): Bounds {
  if (typeof expect === "string") return expect === "some" ? { least: 1, most: Infinity } : { least: 0, most: 0 };
  if (typeof expect === "number") return { least: expect, most: expect };
  return { least: expect.atLeast ?? 0, most: expect.atMost ?? Infinity };
}
