export const STRYKER = "@stryker-mutator/core@9.6.1";

/** Simulations among the tests, by name. They are too slow to run for each mutant. */
export const SIMULATIONS =
  /simulation|coverage with eight tasks|with \d+ plays|over every order|whatever the results|seldom passes/;
