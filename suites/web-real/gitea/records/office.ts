import { amongEveryday } from "./everyday.ts";
import type { Comment, Day, Issue, Repository } from "./types.ts";

const request = (number: number, by: string, on: Day, title: string, body: string, ...comments: Comment[]): Issue => ({
  number,
  title,
  by,
  on,
  body,
  comments,
  labels: ["access"],
});

export const itRequests: Repository = {
  name: "it-requests",
  description: "Access, accounts and equipment",
  files: { "README.md": "# it-requests\n\nAsk here for access, accounts and equipment.\n" },
  issues: amongEveryday(
    {
      name: "it-requests",
      count: 60,
      team: ["tobias"],
      parts: ["VPN", "Single sign-on", "Build cache", "Office printer", "Backup job", "Meeting room screen"],
    },
    [
      {
        ...request(
          21,
          "greta",
          "2025-09-01",
          "Pavel Novak starts today",
          "From Brightwire. Please put him in the firmware team.",
          ["tobias", "2025-09-01", "He is in the team."],
        ),
        closed: "2025-09-01",
      },
      {
        ...request(27, "greta", "2025-10-13", "Firmware access for Paweł Nowak", "He flashes lockers in the field.", [
          "tobias",
          "2025-10-14",
          "Added to the firmware team.",
        ]),
        closed: "2025-10-14",
      },
      {
        ...request(
          38,
          "pnovak",
          "2026-01-12",
          "Write access to label-printer",
          "For the cutter bug.",
          ["amara", "2026-01-12", "Approved."],
          [
            "tobias",
            "2026-01-13",
            "Added as a collaborator. I have also given you read on ops-console, so that you can see how the alarms are shown.",
          ],
          ["pnovak", "2026-01-13", "Both work, thank you."],
        ),
        closed: "2026-01-13",
      },
      {
        ...request(
          41,
          "pnovak",
          "2026-01-26",
          "A login for the bench PC",
          "The second bench is at my desk at Brightwire, and I would sooner not keep my own password on it.",
          ["tobias", "2026-01-27", "I have made bench2, in the firmware team, and sent you its password."],
        ),
        closed: "2026-01-27",
      },
      {
        number: 47,
        title: "Review of our DNS records",
        by: "tobias",
        on: "2026-02-17",
        body: "Some names are older than anyone remembers.",
        labels: ["chore"],
        closed: "2026-03-13",
        comments: [
          [
            "tobias",
            "2026-03-13",
            "All accounted for. hooks.ferrow.test is only another name for the old relay, so it goes when that does (#51).",
          ],
        ],
      },
      {
        number: 51,
        title: "The chat relay is moving",
        by: "tobias",
        on: "2026-03-05",
        labels: ["chore"],
        body: "relay.ferrow.test will be switched off on 20 March. Its replacement is chat.ferrow.test, with the same paths.",
        comments: [
          ["meera", "2026-03-06", "Will the rooms keep their history?"],
          [
            "tobias",
            "2026-03-12",
            "One change: the room `dispatch` is called `bookings` on the new host, so its path is /rooms/bookings. The other paths stay.",
          ],
        ],
      },
      {
        number: 52,
        title: "New repository for the locker simulator",
        by: "oskar",
        on: "2026-03-06",
        labels: ["chore"],
        body: "Name: locker-sim\n\nDescription: Simulates a locker for integration tests\n\nThe firmware team needs access, and Eliot Marsh should be able to read it.",
        comments: [
          ["thandi", "2026-03-09", "Everyone will think that it is about SIM cards. locker-emulator?"],
          ["greta", "2026-03-10", "Make it locker-simulator. And add the mobile team, who will test against it."],
          ["oskar", "2026-03-10", "Fine by me, both."],
          ["marta", "2026-03-11", "Good name."],
        ],
      },
      {
        number: 53,
        title: "Rebuild the billing worker's machine",
        by: "tobias",
        on: "2026-03-06",
        body: "Its disk is failing. Callum, which settings does it need?",
        labels: ["chore"],
        closed: "2026-03-10",
        comments: [["callum", "2026-03-09", "I have put the processor's settings in the vault, under payments."]],
      },
      request(
        54,
        "bea",
        "2026-03-09",
        "Read access to dispatch-api",
        "To check how bookings are counted.",
        ["amara", "2026-03-10", "Approved."],
        ["bea", "2026-03-11", "Thanks. There is no hurry."],
      ),
      request(
        55,
        "felix",
        "2026-03-10",
        "Write access to courier-app",
        "To push the UI tests myself.",
        ["sofia", "2026-03-10", "Approved."],
        ["felix", "2026-03-11", "Great."],
        [
          "sofia",
          "2026-03-13",
          "Felix and I have talked, and the tests will live in a repository of their own, so he will not need this.",
        ],
      ),
      request(56, "marta", "2026-03-10", "Write access to courier-app", "To share the design tokens with the app.", [
        "sofia",
        "2026-03-11",
        "Approved.",
      ]),
      request(57, "idris", "2026-03-11", "Write access to locker-firmware", "To update the site list in the field.", [
        "oskar",
        "2026-03-11",
        "Approved.",
      ]),
      request(
        58,
        "callum",
        "2026-03-12",
        "Write access to ops-console",
        "I want to see how it calls the booking search.",
        ["ruben", "2026-03-12", "For that, read is enough. Approved for read."],
      ),
      request(
        59,
        "idris",
        "2026-03-12",
        "Read access to dispatch-api for Paweł",
        "He services the Leeds lockers, and needs to look up error codes.",
        ["amara", "2026-03-13", "Approved."],
      ),
      request(60, "meera", "2026-03-12", "Read access to courier-app", "To see how the app shows a refund.", [
        "sofia",
        "2026-03-12",
        "Approved.",
      ]),
    ],
  ),
};

export const incidents: Repository = {
  name: "incidents",
  description: "Reviews of outages",
  files: { "README.md": "# incidents\n\nOne issue for each incident. Reviews are blameless.\n" },
  issues: [
    {
      number: 1,
      title: "Collection codes were not sent, 12 August",
      by: "tobias",
      on: "2025-08-13",
      body: "The SMS provider's certificate had expired. It lasted 50 minutes.",
      closed: "2025-09-02",
    },
    {
      number: 2,
      title: "A door closed on a customer's hand, 3 November",
      by: "greta",
      on: "2025-11-04",
      body: "At the Reading station site. The latch logs have been kept.",
      labels: ["legal-hold"],
    },
    {
      number: 3,
      title: "Bookings were down for 95 minutes, 5 March",
      by: "tobias",
      on: "2026-03-06",
      body: `The slot queue stalled, nobody was alerted, and retries from phones kept the API down after it recovered.

| Action | Repository | Owner | Due |
| --- | --- | --- | --- |
| Alert when the slot queue stalls | dispatch-api | Jonas Lindqvist | 2026-03-27 |
| Back off retries in the app | courier-app | Yusuf Demir | 2026-04-03 |
| Show an outage banner | ops-console | Hana Sato | to be set by Ines |
| Cache collection codes in the locker | locker-firmware | Thandi Mokoena | 2026-04-30 |`,
      comments: [
        [
          "greta",
          "2026-03-09",
          "Lockers already keep a day's codes, and collections worked throughout. Tobias agrees that we drop that action.",
        ],
        ["ruben", "2026-03-11", "Hana is full until May, so Dmitri takes the banner."],
      ],
    },
  ],
};
