import type { Repository } from "./types.ts";

export const smallRepositories: Repository[] = [
  {
    name: "sms-gateway",
    description: "Sent collection codes by text message",
    topics: ["retired"],
    files: { "README.md": "# sms-gateway\n\nReplaced by the notification service in dispatch-api.\n" },
    issues: [
      {
        number: 1,
        title: "Switch off the last instance",
        by: "tobias",
        on: "2026-01-12",
        body: "No traffic since December.",
        closed: "2026-01-30",
        comments: [["tobias", "2026-01-30", "Switched off, and the number has been given back."]],
      },
      {
        number: 2,
        title: "Long messages are split in the middle of the code",
        by: "wes",
        on: "2025-09-09",
        body: "The code should stay in one part.",
        labels: ["bug", "customer"],
      },
    ],
  },
  {
    name: "slot-planner",
    description: "The first slot planner",
    topics: ["retired", "python"],
    files: { "README.md": "# slot-planner\n\nMerged into dispatch-api in 3.6.\n" },
    issues: [
      {
        number: 1,
        title: "Upgrade to Python 3.12",
        by: "callum",
        on: "2025-06-03",
        body: "3.9 is nearly out of support.",
        labels: ["chore"],
      },
      {
        number: 2,
        title: "Decommissioning",
        by: "amara",
        on: "2025-11-17",
        body: "Move the last depots over, then stop the service.",
        labels: ["chore"],
        comments: [
          ["jonas", "2025-12-08", "All depots have moved, and the service is stopped."],
          ["callum", "2025-12-10", "The database snapshot is in cold storage."],
        ],
      },
    ],
  },
  {
    name: "kiosk-ui",
    description: "The touch screen of first-generation lockers",
    topics: ["retired"],
    files: { "README.md": "# kiosk-ui\n\nSuperseded by the keypad of second-generation lockers.\n" },
    issues: [
      {
        number: 1,
        title: "Take the touch screens out of service",
        by: "greta",
        on: "2025-10-06",
        body: "All first-generation lockers are to be replaced by the end of January.",
        closed: "2026-02-02",
        comments: [
          ["idris", "2026-02-02", "The planned swaps are finished."],
          [
            "idris",
            "2026-03-06",
            "A correction: the landlord of the 14 station sites has put their swap back to June. Those lockers are live, and they install their updates from this repository.",
          ],
        ],
      },
    ],
  },
  {
    name: "route-tiles",
    description: "Our own map tiles",
    topics: ["retired"],
    files: { "README.md": "# route-tiles\n\nWe now buy our maps.\n" },
    issues: [
      {
        number: 1,
        title: "Shut down the tile server",
        by: "tobias",
        on: "2026-01-05",
        body: "The console and the app have moved to the bought maps.",
        closed: "2026-01-20",
        comments: [["tobias", "2026-01-20", "The server is off."]],
      },
    ],
  },
  {
    name: "depot-reports",
    description: "Weekly figures for depot managers",
    topics: ["python"],
    files: { "README.md": "# depot-reports\n\nRuns every Monday at six.\n" },
    issues: [
      {
        number: 1,
        title: "Add missed collections to the weekly report",
        by: "hana",
        on: "2026-03-10",
        body: "Asked for by the Bristol depot.",
        pull: {
          branch: "missed-collections",
          files: { "missed.sql": "SELECT count(*) FROM collections WHERE missed;\n" },
          asked: ["aoife"],
        },
      },
    ],
  },
  {
    name: "security-reports",
    description: "Vulnerabilities, before they are fixed",
    files: { "README.md": "# security-reports\n\nFor the security team.\n" },
    issues: [{ number: 1, title: "Annual penetration test", by: "nadia", on: "2026-01-19", body: "Booked for April." }],
  },
  {
    name: "scratch",
    description: "For trying things out",
    files: { "README.md": "# scratch\n\nAnything here may be overwritten.\n" },
    branches: {
      "release/0.1": null,
      "try-templates": {
        by: "hana",
        on: "2026-02-17",
        message: "Try an issue template",
        files: { "template.md": "What happened?\n" },
      },
    },
    issues: [
      {
        number: 1,
        title: "Testing notifications",
        by: "tobias",
        on: "2026-01-08",
        body: "Did everyone get this?",
        comments: [["hana", "2026-01-08", "Got it."]],
      },
      {
        number: 2,
        title: "Trying the support form",
        by: "wes",
        on: "2026-01-15",
        body: "Sent from the form on the website.",
        labels: ["customer"],
      },
      {
        number: 3,
        title: "Does closing by mail work?",
        by: "tobias",
        on: "2026-01-22",
        body: "We shall see.",
        closed: "2026-01-22",
      },
    ],
  },
];
