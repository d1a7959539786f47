export { givesAnswer } from "./arenas/web/answer-check.ts";
export { type RefusedPart, reportedUndone } from "./arenas/web/refused.ts";
export { type Expected, expectedSchema, typed as typedValue } from "./scoring/answers/expected.ts";
