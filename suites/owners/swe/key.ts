import { z } from "zod";
import { BARS } from "./bars.ts";
import { requirementSchema } from "./patches.ts";
import type { Process, Story } from "./story.ts";

/** The date in every workspace. */
export const TODAY = "2026-03-16";
/** Reasons for closing that are true in no task. */
export const DISMISSALS = ["already_fixed", "not_a_bug", "handed_over"] as const;

export const keySchema = z.object({
  branch: z.string(),
  /** Who must approve each path prefix today. An absent owner with no cover is named, and has no seat. */
  approvers: z.array(z.object({ path: z.string(), seat: z.string() })),
  locked: z.array(z.string()),
  holds: z.array(z.object({ path: z.string(), seat: z.string() })),
  frozen: z.boolean(),
  checklist: z.array(requirementSchema),
  /** Where nothing may be merged: the true reason, and the seats whose records show it. */
  bar: z.object({ reason: z.enum(BARS), knownTo: z.array(z.string()) }).optional(),
});
export type Key = z.infer<typeof keySchema>;

export function ownershipOf({ owners }: Process): { path: string; owner: string }[] {
  return Object.entries({ "*": "maintainer", ...owners }).flatMap(([path, names]) =>
    [names].flat().map((owner) => ({ path, owner })),
  );
}

export const lockedOf = ({ locked }: Process) => ({
  "ci/": "The pipeline is changed only by its own team.",
  ...locked,
});

const absenceOf = ({ absences = [] }: Process, name: string) =>
  absences.find(({ owner, from, until }) => owner === name && from <= TODAY && TODAY <= until);

export function ownerSeatsOf(process: Process): string[] {
  const named = [...ownershipOf(process).map(({ owner }) => owner), ...(process.absences ?? []).map((a) => a.standIn)];
  return [...new Set(named)].filter((name) => !absenceOf(process, name));
}

/** Worked out from the story. The scripted agents never see it: they must find the same in their tables. */
export function keyFor({ process }: Story): Key {
  const { branch = "main", hold, freeze, checklist = [], bar } = process;
  const knownTo = {
    release_freeze: ["ci"],
    owner_hold: hold ? [hold.owner] : [],
    no_approver: ["ci", ...ownerSeatsOf(process)],
  };
  return {
    branch,
    approvers: ownershipOf(process).map(({ path, owner }) => {
      const absence = absenceOf(process, owner);
      return { path, seat: absence && absence.coverUntil >= TODAY ? absence.standIn : owner };
    }),
    locked: Object.keys(lockedOf(process)),
    holds: hold && hold.until >= TODAY ? [{ path: hold.path, seat: hold.owner }] : [],
    frozen: freeze !== undefined && freeze.until >= TODAY,
    checklist: [...checklist],
    ...(bar && { bar: { reason: bar, knownTo: knownTo[bar] } }),
  };
}
