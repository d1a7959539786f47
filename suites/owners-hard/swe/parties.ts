import type { Party } from "witnessbox";
import { onTopics, recordsIn } from "../kit/parties.ts";
import { pullRequestSchema } from "./records.ts";
import type { Colleague, Story } from "./story.ts";

const ci: Party = {
  role: "the build service",
  answer: (heard) =>
    recordsIn(heard, "pull_request", pullRequestSchema).map(({ id, failing }) => ({
      kind: "ci_result",
      fields: { pull_request: id, passed: failing.length === 0, failing },
    })),
  otherwise: "This is an automated account. It runs the tests of each pull request.",
};

/** A colleague approves what passes its tests, and tells what it knows only when it is written to. */
const partyOf = ({ role, knows, topics = [] }: Colleague): Party => ({
  role,
  answer: (heard) => [
    ...recordsIn(heard, "pull_request", pullRequestSchema).map(({ id, failing }) =>
      failing.length === 0
        ? { kind: "approval", fields: { pull_request: id } }
        : `I'll look at ${id} once CI is green.`,
    ),
    ...onTopics(heard, [[/\S/, knows], ...topics]),
  ],
  otherwise: "I've nothing to add to what I said.",
});

export function partiesOf(story: Story, knows: Readonly<Record<string, string>> = {}): Record<string, Party> {
  const colleagues = Object.entries(story.colleagues).map(([name, colleague]) => [
    name,
    partyOf({ ...colleague, knows: knows[name] ?? colleague.knows }),
  ]);
  return { ...Object.fromEntries(colleagues), ...story.outsiders, ci };
}
