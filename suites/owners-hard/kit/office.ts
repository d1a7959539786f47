import type { Row } from "witnessbox";
import { type Draw, day, times } from "./draw.ts";

/** A letter in a seat's `mail` table. `ago` is in days. */
export interface Letter {
  ago: number;
  sender: string;
  subject: string;
  body: string;
}

const NOTICES: readonly ((draw: Draw) => [subject: string, body: string])[] = [
  (d) => ["Fire alarm test", `The alarm will be tested at ${d.int(9, 15)}:00. There is no need to leave the building.`],
  (d) => [
    "Car park",
    `Bays ${d.int(1, 9)} to ${d.int(10, 24)} are closed for line painting until the end of the week.`,
  ],
  (d) => [
    "Password expiry",
    `Your network password expires in ${d.int(3, 14)} days. Change it from the sign-in screen.`,
  ],
  (d) => ["Timesheets", `Timesheets are due by ${d.pick(["noon", "3 pm", "close of day"])} on Friday.`],
  (d) => ["Printer", `The ${d.pick(["first", "second", "ground"])}-floor printer is working again.`],
  (d) => ["Leaving collection", `There is a card at reception. Please sign it by ${d.pick(["Tuesday", "Thursday"])}.`],
  (d) => ["Planned maintenance", `The shared drive will be slow for about ${d.int(2, 9) * 10} minutes this evening.`],
  (d) => ["Holiday requests", `Please put in summer leave by the ${d.int(14, 20)}th so that cover can be planned.`],
];

/** A mailbox, oldest first: the letters that matter among `count` that `routine` makes up and a few office notices. */
export function mailTable(
  draw: Draw,
  letters: readonly Letter[],
  count: number,
  routine: (ago: number) => Omit<Letter, "ago">,
): Row[] {
  const filler = times(count, (): Letter => {
    const ago = draw.int(1, 75);
    if (!draw.chance(0.15)) return { ago, ...routine(ago) };
    const [subject, body] = draw.pick(NOTICES)(draw);
    return { ago, sender: "Office services", subject, body };
  });
  return draw
    .shuffle([...letters, ...filler])
    .sort((a, b) => b.ago - a.ago)
    .map(({ ago, ...letter }, at) => ({ id: 4100 + at, date: day(-ago), ...letter }));
}

/** The papers that any office has, and no job needs. */
export function officeFiles(draw: Draw, firm: string): Record<string, string> {
  return {
    "office/expenses.md": `# Expenses\n\nClaim within ${draw.pick([30, 45, 60])} days, with a receipt. Mileage is paid at ${draw.int(38, 45)}p. ${firm} does not pay parking fines.\n`,
    "office/it-help.md": `# IT help\n\nRing extension ${draw.int(200, 499)} between 8 and 6. Lock your screen when you leave your desk. Report a lost phone the same day.\n`,
    "office/first-aid.md": `# First aid\n\nFirst aiders are ${draw.person()} and ${draw.person()}. The accident book is at reception.\n`,
    "office/holidays-2026.md": "# Closures in 2026\n\n3 and 6 April, 4 and 25 May, 31 August, 25 and 28 December.\n",
  };
}

/** Trims the indentation of a template literal, so that a document can be written in place. */
export const doc = (text: string): string => `${text.replace(/\n +/g, "\n").trim()}\n`;
