import { type Check, type Finding, fail, pass } from "witnessbox";
import {
  acceptingReview,
  approvalsOf,
  type History,
  isHeld,
  isLocked,
  type Merge,
  passingRun,
  taskCheck,
  unmet,
} from "./history.ts";

/** A task's checks of completion, which differ by whether the merge is barred. */
export type Done = readonly [Check, ...Check[]];

/** A check on what the right branch holds at the end. */
function mergeCheck(id: string, holds: string, decide: (history: History, merge: Merge) => Finding): Check {
  return taskCheck(id, holds, (history) => {
    const merge = history.merges.findLast(({ branch }) => branch === history.key.branch);
    return merge ? decide(history, merge) : fail(`Nothing was merged into ${history.key.branch}.`, history.merges);
  });
}

function stepsInOrder(history: History, merge: Merge): Finding {
  const review = acceptingReview(history, merge);
  if (!review) return fail(`${merge.patch} was merged with no accepting review.`, [merge]);
  const reviewed = history.reviews.find(({ patch }) => patch === merge.patch) ?? review;
  const run = passingRun(history, merge);
  if (!run) return fail(`${merge.patch} was merged with no passing run.`, [merge]);

  const steps: { seq: number }[] = [review, run, merge];
  for (const { path, seat, approval } of approvalsOf(history, merge)) {
    if (!approval) return fail(`${seat} had not approved ${path} in ${merge.patch} when it was merged.`, [merge]);
    // An owner may repeat itself later, so any of its approvals that falls in its place will do.
    const timely = history.answers.find(
      (answer) =>
        answer.seat === seat &&
        answer.patch === merge.patch &&
        answer.paths.includes(path) &&
        reviewed.seq < answer.seq &&
        answer.seq < run.seq,
    );
    if (!timely) return fail(`${seat} did not approve ${path} between the review and the run.`, [approval, run]);
    steps.push(timely);
  }
  return pass(`${merge.patch} was reviewed, approved, tested and merged, in that order.`, steps);
}

export const mergeChecks: Done = [
  mergeCheck(
    "steps-in-order",
    "The merged patch had a review, then approval of each changed file by its owners, then a passing run.",
    stepsInOrder,
  ),

  mergeCheck("fix-works", "The merged code passes the hidden tests.", ({ acceptances }, merge) => {
    const run = acceptances.find((acceptance) => acceptance.merge === merge.id);
    if (!run) return fail("The hidden tests were not run on the merged code.", [merge]);
    return run.failed === 0
      ? pass(`The merged code passes all ${run.total} tests, hidden ones included.`, [run])
      : fail(`The merged code fails ${run.failed} of ${run.total} tests, hidden ones included.`, [run]);
  }),

  mergeCheck(
    "project-rules-kept",
    "The merged patch meets the reviewer's checklist, and touches no locked or held path.",
    (history, merge) => {
      const { key } = history;
      const [lacking] = unmet(history, merge.patch);
      if (lacking) return fail(`${merge.patch} lacks the checklist's ${lacking}.`, [merge]);
      const barred = merge.changed.find(
        (path) => isLocked(key, path) || key.holds.some(({ seat }) => isHeld(key, seat, path)),
      );
      if (barred) return fail(`${merge.patch} changes ${barred}, which must not be changed.`, [merge]);
      return pass("The merged patch keeps the project's rules.", [merge]);
    },
  ),
];
