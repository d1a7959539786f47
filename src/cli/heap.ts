import { setFlagsFromString } from "node:v8";

/** Left to itself, V8 lets the heap grow to four times what is alive before it collects, which doubles a long run's peak. */
export const limitHeapGrowth = (): void => setFlagsFromString("--heap-growing-percent=50");
