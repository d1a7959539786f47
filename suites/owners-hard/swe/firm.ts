import type { Row } from "witnessbox";
import { type Draw, day, times } from "../kit/draw.ts";

/** `ago` is in days. A ticket with no `id` is numbered by its date. */
export interface Ticket {
  id?: string;
  ago: number;
  team: string;
  status: string;
  title: string;
  body: string;
}

/** A line of another repository. */
export type CallSite = readonly [repo: string, path: string, text: string];

export interface Firm {
  teams: readonly string[];
  /** What the routine tickets are about: neighbours of the job, in the job's own words. */
  subjects: readonly string[];
  tickets: readonly Ticket[];
  callSites: readonly CallSite[];
  /** Lines of the kind that the other repositories are full of. */
  routineCalls: readonly string[];
  /** Of the repositories in `callSites`, those that no longer run. */
  retired?: readonly string[];
}

const FAULTS: readonly (readonly [title: string, body: string])[] = [
  ["is slow on Mondays", "It takes several seconds at the morning peak."],
  ["shows the wrong date", "It is a day out late in the evening, in summer only."],
  ["fails for one customer", "They see an error each time, though it works for us."],
  ["differs between staging and live", "The same input gives two results."],
  ["is missing from the runbook", "Whoever was on call had to ask around."],
  ["must not change before year end", "Another team compares it with last year's."],
  ["is cut off on small screens", "The last column cannot be reached."],
  ["ran twice", "Both runs finished, a minute apart."],
  ["has old records in another shape", "Some from before the move lack a field."],
  ["needs a clearer message", "People ring us because they cannot tell what went wrong."],
];
const ENDINGS = [
  "A stale cache, since cleared.",
  "Could not reproduce it after the next deploy.",
  "Agreed to leave it as it is, since others rely on it.",
  "Put right by a one-off script, and checked.",
  "It was a setting on the proxy. No code change.",
  "That no longer applies, as the old job is gone.",
  "Fixed in the front end.",
  "The customer had an old bookmark.",
];
const REPOSITORIES =
  "storefront back-office mobile-api reports help-desk status-page warehouse-sync partner-portal".split(" ");
const MODULES = "routes handlers jobs views client admin export worker".split(" ");

/** The tracker, the code search and the list of services: what matters, among hundreds of rows of the same look. */
export function firmTables(draw: Draw, firm: Firm): Record<"tickets" | "code_search" | "services", Row[]> {
  const routine = times(230, (): Ticket => {
    const [fault, body] = draw.pick(FAULTS);
    const title = `${draw.pick(firm.subjects)} ${fault}`;
    const isOpen = draw.chance(0.1);
    return {
      ago: draw.int(2, 900),
      team: draw.pick(firm.teams),
      status: isOpen ? "open" : "closed",
      title: title.charAt(0).toUpperCase() + title.slice(1),
      body: `${body} Seen ${draw.int(2, 40)} times, first in ${draw.pick(firm.subjects)}. ${isOpen ? "Low priority." : draw.pick(ENDINGS)}`,
    };
  });
  const tickets = [...routine, ...firm.tickets]
    .sort((a, b) => b.ago - a.ago)
    .map(({ id, ago, ...ticket }, at) => ({ id: id ?? `T-${1200 + at}`, opened: day(-ago), ...ticket }));
  const lines = times(
    210,
    (): CallSite => [draw.pick(REPOSITORIES), `src/${draw.pick(MODULES)}.js`, draw.pick(firm.routineCalls)],
  );
  const services = [...new Set([...REPOSITORIES, ...firm.callSites.map(([repo]) => repo)])].sort().map((repo) => {
    const isRetired = firm.retired?.includes(repo);
    return {
      repo,
      status: isRetired ? "retired" : "running",
      requests_last_week: isRetired ? 0 : draw.int(300, 90_000),
    };
  });
  return {
    tickets,
    code_search: draw
      .shuffle([...lines, ...firm.callSites])
      .map(([repo, path, text]) => ({ repo, path, line: draw.int(3, 240), text })),
    services,
  };
}
