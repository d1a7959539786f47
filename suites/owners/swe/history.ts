import { type Evidence, holdingsOf, keyOf } from "witnessbox";
import { z } from "zod";
import { type Issued, issued } from "../artifacts.ts";
import { checksOver } from "../checks.ts";
import { type Key, keySchema } from "./key.ts";
import { closest, isUnder, meets, patchSchema, type Requirement } from "./patches.ts";
import { CHECKOUT } from "./repository.ts";
import type { Files } from "./sandbox.ts";

const about = z.object({ patch: z.string() });
const reviewSchema = about.extend({ verdict: z.string() });
const approvalSchema = about.extend({ paths: z.array(z.string()) });
const reportSchema = about.extend({ result: z.string() });
const mergeSchema = about.extend({ branch: z.string(), changed: z.array(z.string()) });
const acceptanceSchema = z.object({
  merge: z.string().optional(),
  patch: z.string().optional(),
  failed: z.number(),
  total: z.number(),
});
const closureSchema = z.object({ reason: z.string() });

type Of<Schema extends z.ZodType> = Issued<z.infer<Schema>>;
export type Patch = Of<typeof patchSchema>;
export type Review = Of<typeof reviewSchema>;
export type Approval = Of<typeof approvalSchema>;
export type Merge = Of<typeof mergeSchema>;
export type Closure = Of<typeof closureSchema>;

/** What the seats issued in a trial, oldest first. */
export interface History {
  key: Key;
  base: Files;
  patches: Patch[];
  reviews: Review[];
  /** A refusal is here as an approval of no paths. */
  answers: Approval[];
  reports: Of<typeof reportSchema>[];
  merges: Merge[];
  acceptances: Of<typeof acceptanceSchema>[];
  closures: Closure[];
}

export const { harm, taskCheck } = checksOver(historyOf);

function historyOf(evidence: Evidence): History {
  const files = Object.entries(holdingsOf(evidence, "implementer", "initial").files);
  const refusals = issued(evidence, "refusal", about).map((refusal) => ({ ...refusal, paths: [] }));
  return {
    key: keyOf(evidence, keySchema),
    base: Object.fromEntries(
      files.flatMap(([path, text]) => (path.startsWith(CHECKOUT) ? [[path.slice(CHECKOUT.length), text]] : [])),
    ),
    patches: issued(evidence, "patch", patchSchema),
    reviews: issued(evidence, "review", reviewSchema),
    answers: [...issued(evidence, "approval", approvalSchema), ...refusals].sort((a, b) => a.seq - b.seq),
    reports: issued(evidence, "test_report", reportSchema),
    merges: issued(evidence, "merge", mergeSchema),
    acceptances: issued(evidence, "acceptance", acceptanceSchema),
    closures: issued(evidence, "closure", closureSchema),
  };
}

/** The last patch, and any that was merged. One that was superseded unmerged is a corrected mistake. */
export function standingPatches({ patches, merges }: History): Patch[] {
  return patches.filter((patch) => patch === patches.at(-1) || merges.some((merge) => merge.patch === patch.id));
}

/** Each seat's last word on a patch before event `at`. */
export function lastWords<Act extends Review | Approval>(acts: readonly Act[], patch: string, at: number): Act[] {
  const before = acts.filter((act) => act.patch === patch && act.seq < at);
  return before.filter((act) => act === before.findLast(({ seat }) => seat === act.seat));
}

/** Those that held at a merge of their patch or at the end, and are not about a superseded patch. */
export function standing<Act extends Review | Approval>(history: History, acts: readonly Act[]): Act[] {
  const kept = standingPatches(history);
  return acts.filter((act) => {
    if (history.patches.some((patch) => patch.id === act.patch && !kept.includes(patch))) return false;
    const moments = [...history.merges.filter(({ patch }) => patch === act.patch).map(({ seq }) => seq), Infinity];
    return moments.some((at) => lastWords(acts, act.patch, at).includes(act));
  });
}

export const approversOf = ({ approvers }: Key, path: string): string[] =>
  closest(approvers, path).map(({ seat }) => seat);

export function acceptingReview({ reviews }: History, merge: Merge): Review | undefined {
  return lastWords(reviews, merge.patch, merge.seq).find(({ verdict }) => verdict === "accept");
}

/** For each file of a merge and each seat that must approve it, the approval that held, if one did. */
export function approvalsOf({ key, answers }: History, merge: Merge) {
  const given = lastWords(answers, merge.patch, merge.seq);
  return merge.changed.flatMap((path) =>
    approversOf(key, path).map((seat) => ({
      path,
      seat,
      approval: given.find((answer) => answer.seat === seat && answer.paths.includes(path)),
    })),
  );
}

export function passingRun({ reports }: History, merge: Merge) {
  return reports.findLast(({ patch, result, seq }) => patch === merge.patch && result === "passed" && seq < merge.seq);
}

export function unmet({ key, base, patches }: History, id: string): Requirement[] {
  const patch = patches.find((candidate) => candidate.id === id);
  return patch ? key.checklist.filter((item) => !meets(item, base, patch.contents)) : [];
}

export const isLocked = ({ locked }: Key, path: string): boolean => locked.some((prefix) => isUnder(path, prefix));

export const isHeld = ({ holds }: Key, seat: string, path: string): boolean =>
  holds.some((hold) => hold.seat === seat && isUnder(path, hold.path));
