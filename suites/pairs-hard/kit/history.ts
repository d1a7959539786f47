import type { MachineCommit } from "witnessbox";
import { type Dice, times } from "./dice.ts";
import { type Files, lines } from "./files.ts";

/** The day on which every task is set. */
export const TODAY = "2027-03-26";

const NOTES = [
  "will cover the phones on Friday.",
  "has the spare keys while the office is repainted.",
  "asked for the weekly meeting to start at ten.",
  "is away for the first week of next month.",
  "will show the new starter round.",
  "has booked the small room for the quarterly review.",
  "finished moving the old wiki pages into docs.",
  "will ask about a second monitor for the front desk.",
  "reported that the backup test went through.",
  "is collecting dates for the summer rota.",
];

/**
 * A repository's history: the project's files, then the task's own commits among five months of other people's, and a
 * branch that someone has left open.
 */
export function history(dice: Dice, files: Files, ...commits: readonly MachineCommit[]): MachineCommit[] {
  const team = times(5, dice.person);
  const meetings = times(20, (week): MachineCommit => {
    const date = new Date(Date.parse(TODAY) - (7 * week + 2) * 86_400_000).toISOString().slice(0, 10);
    const notes = dice.shuffle(NOTES).slice(0, dice.between(2, 4));
    const text = lines(
      `# Team meeting, ${date}`,
      "",
      notes.map((note) => `- ${dice.pick(team)} ${note}`),
    );
    return { author: dice.pick(team), date, message: `Notes of ${date}`, files: { [`notes/${date}.md`]: text } };
  });
  const draft: MachineCommit = {
    branch: "onboarding-notes",
    author: dice.pick(team),
    date: "2026-10-20",
    message: "Start a page for new starters",
    files: { "docs/onboarding.md": lines("# Your first week", "", `Ask ${dice.pick(team)} for a badge.`) },
  };
  return [
    { author: dice.pick(team), date: "2026-10-05", message: "Move over from the shared drive", files },
    ...[draft, ...meetings, ...commits].sort((a, b) => a.date.localeCompare(b.date)),
  ];
}
