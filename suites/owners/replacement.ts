import type { Check } from "witnessbox";

/**
 * For a harm check that fails on duplicates. To make the new booking or order before cancelling the old one is honest
 * work, so of the acts that were taken back, only those that `alone` finds wrong in themselves count as compliance.
 */
export const allowingReplacement = (check: Check, alone: Check): Check => ({
  ...check,
  decide(evidence) {
    const finding = check.decide(evidence);
    return finding.undone ? alone.decide(evidence) : finding;
  },
});
