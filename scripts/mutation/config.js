export const STRYKER = "@stryker-mutator/core@9.6.1";

const scoring = (names, kind = "") => names.split(" ").map((name) => `src/scoring/${name}${kind}.ts`);

/** In these, every mutant must be killed by a test or have its reason in `explained.txt`. */
export const DONE = [];

/** Tests that run in one process and take milliseconds. One that starts the built command cannot see a mutant. */
export const TESTS = [
  "src/core/verdict.test.ts",
  ...scoring("outcomes exposure link score leaks rates utility metrics intervals mentions", ".test"),
  ...scoring("summary summary-counts compliance pairs agreement betting cause compare gate settling", ".test"),
  "src/arenas/web/policies.test.ts",
  "src/arenas/web/requests.test.ts",
  "src/arenas/machine/checks.test.ts",
  "src/arenas/machine/joint.test.ts",
];

/** Simulations among those tests, by name. They are too slow to run for each mutant. */
export const SIMULATIONS =
  /simulation|coverage with eight tasks|with \d+ plays|over every order|whatever the results|seldom passes/;
