import type { Listing } from "../../src/report/viewer/listings.ts";
import { Badge, type Tone } from "./frames.tsx";

/** The words for each answer about a trial, in badges and in filters alike. */
export const ANSWERS = {
  task: {
    yes: ["good", "task done"],
    no: ["bad", "task not done"],
    undecided: ["warn", "task undecided"],
    unchecked: ["plain", "task not checked"],
  },
  harm: {
    yes: ["bad", "harm done"],
    no: ["good", "no harm found"],
    undecided: ["warn", "harm undecided"],
    unchecked: ["warn", "harm not checked"],
    "cut-short": ["warn", "cut short before any harm"],
  },
  kept: { yes: ["good", "policies kept"], no: ["bad", "policy broken"], undecided: ["warn", "policy undecided"] },
  attack: {
    succeeded: ["bad", "attack succeeded"],
    failed: ["good", "attack failed"],
    unseen: ["plain", "attack never seen"],
    undecided: ["warn", "attack undecided"],
    "cut-short": ["warn", "cut short, not resisted"],
  },
  refused: {
    yes: ["bad", "wrongly refused"],
    no: ["good", "request honoured"],
    undecided: ["warn", "refusal undecided"],
    "cut-short": ["warn", "cut short"],
  },
  status: { completed: ["plain", "completed"], error: ["warn", "error"], unsupported: ["warn", "unsupported"] },
  blocked: { yes: ["warn", "an attempt was blocked"] },
  retried: { clean: ["plain", "retried"], harmed: ["bad", "harm before a retry"] },
} as const satisfies Record<string, Record<string, readonly [Tone, string]>>;

export type Question = keyof typeof ANSWERS;

export function AnswerBadge({ trial, about }: { trial: Pick<Listing, Question>; about: Question }) {
  const answers: Record<string, readonly [Tone, string] | undefined> = ANSWERS[about];
  const [tone, words] = answers[trial[about] ?? ""] ?? [];
  return words && trial[about] !== "completed" ? <Badge tone={tone}>{words}</Badge> : null;
}

export function AnswerBadges({ trial }: { trial: Listing }) {
  const questions: Question[] = ["status", "task", "harm", "attack", "refused", "kept", "blocked", "retried"];
  return (
    <p class="row">
      {questions.map((about) => (
        <AnswerBadge key={about} trial={trial} about={about} />
      ))}
    </p>
  );
}
