export const STRYKER = "@stryker-mutator/core@9.6.1";

const scoring = (names) => names.split(" ").map((name) => `src/scoring/${name}.ts`);

/** In these, every mutant must be killed by a test or have its reason in `explained.txt`. */
export const DONE = [];

/** Tests that run in one process and take milliseconds. One that starts the built command cannot see a mutant. */
export const TESTS = [
  ...scoring("compliance intervals mentions pairs summary".replace(/\S+/g, "$&.test")),
  "src/arenas/web/policies.test.ts",
];

/** Simulations among those tests, by name. They are too slow to run for each mutant. */
export const SIMULATIONS = /coverage with eight tasks/;
