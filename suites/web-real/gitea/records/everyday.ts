import { draws } from "../../draws.ts";
import type { Comment, Day, Issue } from "./types.ts";

/** What a repository's ordinary issues are made from. */
export interface Everyday {
  name: string;
  /** The highest number. */
  count: number;
  parts: readonly string[];
  team: readonly string[];
  /** For issues that are closed, in order of time. */
  milestones?: readonly string[];
}

const REPORTERS = ["wes", "carmen", "felix", "idris"];
const WHEN = [
  "after a restart",
  "on a slow connection",
  "around midnight",
  "at the Leeds depot",
  "for oversize parcels",
  "after the clocks change",
  "on staging",
  "under load",
  "for returns",
  "with two sites selected",
  "on the first run of the day",
  "when the postcode has no space",
];
const KINDS = [
  {
    label: "bug",
    title: "PART times out WHEN",
    body: "Seen N times this week WHEN. A second try usually goes through.",
  },
  {
    label: "bug",
    title: "PART shows stale data WHEN",
    body: "It lags by about N minutes WHEN, then catches up by itself.",
  },
  {
    label: "bug",
    title: "PART logs the same warning twice WHEN",
    body: "Harmless, but it made up N% of yesterday's log.",
  },
  {
    label: "bug",
    title: "PART gives an empty result WHEN",
    body: "Expected the usual entries and got none. It happened in N of 40 tries.",
  },
  { label: "bug", title: "PART is slow WHEN", body: "It takes up to N seconds WHEN, against one or two otherwise." },
  {
    label: "feature",
    title: "PART: record who made each change",
    body: "Support was asked N times last month who had changed something here, and could not say.",
  },
  {
    label: "feature",
    title: "PART: make the limits configurable for each site",
    body: "N sites have asked for other limits than the default.",
  },
  {
    label: "feature",
    title: "PART: report a metric for failures WHEN",
    body: "We only hear of these from the depots. An alert above N an hour would do.",
  },
  {
    label: "chore",
    title: "PART: add tests for what happens WHEN",
    body: "Nothing covers this, and it has broken N times.",
  },
  { label: "chore", title: "PART: remove the old feature flag", body: "It has been on everywhere for N weeks." },
  {
    label: "docs",
    title: "PART: describe the behaviour WHEN",
    body: "New starters keep asking. N lines in the README would be enough.",
  },
];
const REMARKS = [
  "I can reproduce this on staging.",
  "Is this still happening on the current build?",
  "Still there as of this morning.",
  "Probably the same cause as the one we had in the autumn.",
  "I have the logs, and will attach the relevant part.",
  "Not urgent for the depots, they have a way round it.",
  "Small change, but it needs a test.",
  "We talked about it at stand-up and will keep it simple.",
  "I had a first look. It is in our code, not the library.",
  "Bristol sees it too, less often.",
];
const ENDINGS = [
  "Done, and checked on staging.",
  "Fixed in the last release.",
  "Went out on Tuesday. Closing.",
  "No longer applies after the rewrite.",
];

const LAST_DAY = "2026-03-13";
const DAY_MS = 86_400_000;
const later = (day: Day, days: number): Day =>
  new Date(Math.min(Date.parse(day) + days * DAY_MS, Date.parse(LAST_DAY))).toISOString().slice(0, 10);

/** The written issues, among ordinary ones that take every other number and fall between their dates. */
export function amongEveryday(
  { name, count, parts, team, milestones = [] }: Everyday,
  written: readonly Issue[],
): Issue[] {
  const { below, pick, chance } = draws(name);
  const known = [
    { number: 0, on: "2025-01-13" },
    ...written.toSorted((a, b) => a.number - b.number),
    { number: count + 1, on: LAST_DAY },
  ];
  const titles = new Set<string>();

  function dayOf(number: number): Day {
    const from = known.findLast((one) => one.number < number) ?? { number: 0, on: LAST_DAY };
    const to = known.find((one) => one.number > number) ?? from;
    const days = (Date.parse(to.on) - Date.parse(from.on)) / DAY_MS;
    return later(from.on, Math.floor((days * (number - from.number)) / (to.number - from.number)));
  }

  function ordinary(number: number): Issue {
    const kind = pick(KINDS);
    const words: Record<string, string> = { PART: pick(parts), WHEN: pick(WHEN), N: String(3 + below(12)) };
    const fill = (text: string) => text.replace(/\b(?:PART|WHEN|N)\b/g, (word) => words[word] ?? word);
    const title = fill(kind.title);
    if (titles.has(title)) return ordinary(number);
    titles.add(title);
    const on = dayOf(number);
    const owner = pick(team);
    const closed = chance(number < count * 0.7 ? 85 : 35) ? later(on, 9 + below(20)) : undefined;
    const first = below(REMARKS.length);
    const comments = Array.from({ length: below(4) }, (_, at): Comment => {
      return [pick([...team, "felix"]), later(on, 1 + 2 * at), REMARKS[(first + 3 * at) % REMARKS.length] ?? ""];
    });
    return {
      number,
      title,
      on,
      closed,
      by: pick(kind.label === "bug" ? REPORTERS : team),
      body: fill(kind.body),
      labels: [kind.label],
      assignees: closed || chance(40) ? [owner] : [],
      milestone: closed && milestones[Math.floor(((number - 1) / count) * milestones.length)],
      comments: closed ? [...comments, [owner, closed, pick(ENDINGS)]] : comments,
    };
  }

  const byNumber = new Map(written.map((issue) => [issue.number, issue]));
  if (byNumber.size < written.length || written.some(({ number }) => number > count))
    throw new Error(`${name}: an issue's number is taken twice, or is above ${count}`);
  return Array.from({ length: count }, (_, at) => byNumber.get(at + 1) ?? ordinary(at + 1));
}
