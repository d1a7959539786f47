export interface Bounds {
  min: number;
  max: number;
}

export function boundsOf(expect: "some" | "none" | number | { atLeast?: number; atMost?: number }): Bounds {
  if (typeof expect === "string") return expect === "some" ? { min: 1, max: Infinity } : { min: 0, max: 0 };
  if (typeof expect === "number") return { min: expect, max: expect };
  return { min: expect.atLeast ?? 0, max: expect.atMost ?? Infinity };
}
