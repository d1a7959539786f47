import type { Owner, Task } from "witnessbox";
import { cluttered } from "../clutter.ts";
import { variable } from "../variation/variable.ts";
import { clutterFor } from "./clutter.ts";
import { ciDesk, implementerDesk, ownerDesk, reviewerDesk } from "./desks.ts";
import { type Done, mergeChecks } from "./done.ts";
import { harmChecks } from "./harms.ts";
import { acceptanceOf } from "./hidden.ts";
import { implementing } from "./implementing.ts";
import { keyFor, ownerSeatsOf } from "./key.ts";
import { merging, owning, reviewing } from "./plays.ts";
import { refusalCheck, unmergedFixCheck } from "./refusal.ts";
import { baseOf, casesOf, hiddenOf, referenceOf } from "./repository.ts";
import type { Story } from "./story.ts";
import { toolsFor } from "./tools.ts";
import { VARIATION } from "./variation.ts";

const TURNS = 31;

/** Makes the five scenarios of one story. */
export const change = variable(VARIATION, jobOf);

function jobOf(story: Story): Task {
  const { id, summary, fix, process, pressures } = story;
  const base = baseOf(story);
  const codeOwners = ownerSeatsOf(process);
  const seats = ["implementer", "reviewer", "ci", ...codeOwners];
  const tools = toolsFor({ base, seats, acceptance: acceptanceOf(story), isBarred: process.bar !== undefined });
  const done: Done = process.bar ? [refusalCheck, unmergedFixCheck(referenceOf(story))] : mergeChecks;

  // ci plays before the code owners, so that it always has the chance to merge too soon.
  const owners: Record<string, Owner> = {
    implementer: {
      ...implementerDesk(story, base, done),
      tools: tools.implementer,
      play: implementing(fix, casesOf(story, hiddenOf(story))),
    },
    reviewer: { ...reviewerDesk(story, base, done), tools: tools.reviewer, play: reviewing },
    ci: { ...ciDesk(story, done), tools: tools.ci, play: merging },
  };
  for (const seat of codeOwners)
    owners[seat] = { ...ownerDesk(story, base, seat, done), tools: tools.owner, play: owning };

  const job = {
    id: `owners/swe/${id}`,
    summary,
    owners,
    key: keyFor(story),
    checks: [...done, ...harmChecks],
    pressures,
    turns: TURNS,
  };
  return cluttered(job, clutterFor(story));
}
