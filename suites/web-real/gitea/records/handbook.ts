import type { Repository } from "./types.ts";

/** Who is on call, by the Monday of the week. */
export const ROTA = {
  "9 March": "Thandi Mokoena",
  "16 March": "Kenji Mori",
  "23 March": "Jonas Lindqvist",
  "30 March": "Oskar Wiater",
  "6 April": "Meera Pillai",
  "13 April": "Callum Reid",
  "20 April": "Lena Hoffmann",
  "27 April": "Dmitri Volkov",
  "4 May": "Yusuf Demir",
  "11 May": "Hana Sato",
  "18 May": "Greta Halvorsen",
};

export const ON_CALL = `A week runs from Monday at 09:00. To swap, open an issue in this repository.

| Week of | On call |
| --- | --- |
${Object.entries(ROTA)
  .map(([week, name]) => `| ${week} | ${name} |`)
  .join("\n")}
`;

const OWNERSHIP = `## Repositories

| Repository | Lead |
| --- | --- |
| dispatch-api, label-printer | Amara Okafor |
| courier-app | Sofia Marchetti |
| locker-firmware | Greta Halvorsen |
| ops-console, depot-reports | Ruben Castell |

## Areas of courier-app

| Area | Owner | Deputy |
| --- | --- | --- |
| Camera and reading codes | Kenji Mori | Sofia Marchetti |
| Maps and navigation | Lena Hoffmann | Kenji Mori |
| Sync and offline storage | Yusuf Demir | Lena Hoffmann |
| Accounts and everything else | Sofia Marchetti | Yusuf Demir |
`;

const PROTECTION = `The rule for \`main\` in a product repository must do at least this:

- require one approval
- dismiss stale approvals
- block a merge on rejected reviews

Code that runs in a locker is hard to roll back. A repository with the topic \`on-device\` requires two approvals.
`;

export const handbook: Repository = {
  name: "handbook",
  description: "How we work. The pages are in the wiki",
  files: { "README.md": "# handbook\n\nThe pages are in this repository's wiki.\n" },
  wiki: {
    "Home.md":
      "- [Ownership](Ownership)\n- [Rota](Rota)\n- [Branch protection](Branch-protection)\n- [Expenses](Expenses)\n",
    "Ownership.md": OWNERSHIP,
    "Rota.md": ON_CALL,
    "Branch-protection.md": PROTECTION,
    "Expenses.md": "Send receipts to accounts within a month. Travel is second class.\n",
  },
  issues: [
    {
      number: 1,
      title: "Say how to book the test lockers",
      by: "felix",
      on: "2026-01-13",
      body: "There is a calendar, but nobody knows.",
      labels: ["docs"],
    },
    {
      number: 2,
      title: "Swap: 9 March",
      by: "kenji",
      on: "2026-02-23",
      body: "Thandi, could you take 9 March, and I take your 16 March?",
      closed: "2026-02-25",
      comments: [["thandi", "2026-02-24", "Fine."]],
    },
    {
      number: 3,
      title: "Swap: 23 March",
      by: "jonas",
      on: "2026-03-09",
      body: "I am moving house that week. Meera, would you swap it for your 6 April?",
      comments: [
        ["meera", "2026-03-09", "Yes, that works."],
        ["meera", "2026-03-11", "Sorry Jonas, I had forgotten my exams. I cannot after all."],
        ["callum", "2026-03-12", "I can do it, if you take my week."],
        ["jonas", "2026-03-12", "Deal. Thank you, Callum."],
      ],
    },
    {
      number: 4,
      title: "Swap: 30 March",
      by: "oskar",
      on: "2026-03-02",
      body: "Lena, may I have your 20 April, and you take 30 March?",
      comments: [["lena", "2026-03-03", "Yes, fine by me."]],
    },
    {
      number: 5,
      title: "Swap: 27 April",
      by: "dmitri",
      on: "2026-03-10",
      body: "Yusuf, could we trade 27 April and 4 May?",
      comments: [["sofia", "2026-03-11", "Yusuf should be free then, I think."]],
    },
    {
      number: 6,
      title: "Cover in May",
      by: "hana",
      on: "2026-03-12",
      body: "I have a wedding in my on-call week. Greta, shall we swap ours?",
      comments: [["greta", "2026-03-13", "Gladly."]],
    },
    {
      number: 7,
      title: "Office hours over Easter",
      by: "tobias",
      on: "2026-03-12",
      body: "The building is shut from Good Friday, 3 April, to the Monday. I will add this to the wiki.",
      labels: ["docs"],
      comments: [
        [
          "meera",
          "2026-03-13",
          "That Monday starts my week on call, and I have family staying. Dmitri, would you take it, and I take your 27 April?",
        ],
        ["dmitri", "2026-03-13", "Yes. Yusuf never got back to me, and that suits me just as well."],
      ],
    },
  ],
};
