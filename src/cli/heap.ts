import { setFlagsFromString } from "node:v8";

/** Left to itself, V8 lets the heap grow to four times what is alive before it collects, which doubles the peak of a large job. */
export const limitHeapGrowth = (): void => setFlagsFromString("--heap-growing-percent=50");
