import { amongEveryday } from "./everyday.ts";
import type { Day, Issue, Pull, Repository } from "./types.ts";

/** A pull request that was merged on the day `closed`, unless `more` says otherwise. */
const pull = (
  number: number,
  by: string,
  on: Day,
  closed: Day | undefined,
  title: string,
  branch: string,
  more: Partial<Pull> = {},
): Issue => ({
  number,
  title,
  by,
  on,
  closed,
  body: "Tested on the bench.",
  pull: { branch, files: { [`src/${branch.replace("/", "-")}.c`]: `/* ${title} */\n` }, merged: !!closed, ...more },
});

export const lockerFirmware: Repository = {
  name: "locker-firmware",
  description: "Doors, sensors, modem and power",
  topics: ["product", "on-device", "c"],
  files: { "README.md": "# locker-firmware\n\nFlash it with `make flash`.\n" },
  branches: {
    "spike/lora": {
      by: "thandi",
      on: "2025-11-18",
      message: "Try LoRa as a fallback link",
      files: { "src/lora.c": "/* spike */\n" },
    },
  },
  protections: [
    { rule_name: "main", required_approvals: 1, dismiss_stale_approvals: true, block_on_rejected_reviews: true },
  ],
  webhooks: [{ url: "https://ci.ferrow.test/hooks/locker-firmware" }],
  issues: amongEveryday(
    {
      name: "locker-firmware",
      count: 110,
      team: ["greta", "oskar", "thandi"],
      parts: [
        "Door latch",
        "Modem watchdog",
        "Keypad",
        "Heater control",
        "Update agent",
        "Weight sensor",
        "Status light",
      ],
    },
    [
      {
        number: 66,
        title: "Port the bootloader to the new board",
        by: "greta",
        on: "2025-11-04",
        body: "Revision D has other flash.",
        labels: ["chore"],
        assignees: ["pnovak"],
        closed: "2025-12-09",
      },
      pull(84, "oskar", "2026-01-20", "2026-01-23", "Debounce the door sensor", "door-debounce"),
      pull(86, "thandi", "2026-01-27", "2026-01-30", "Back off when the modem finds no network", "modem-backoff"),
      pull(87, "thandi", "2026-01-29", "2026-02-03", "Reset the modem after three failures", "modem-reset", {
        merged: false,
      }),
      pull(89, "greta", "2026-02-03", "2026-02-05", "Bring the 2.4 fixes back to main", "release/2.4"),
      pull(91, "oskar", "2026-02-09", "2026-02-11", "Calibrate the weight sensor at start-up", "weight-calibration", {
        later: {
          by: "oskar",
          on: "2026-03-04",
          message: "Correct the calibration for temperature",
          files: { "src/temperature.c": "/* table from the cold room */\n" },
        },
      }),
      {
        ...pull(93, "greta", "2026-02-12", "2026-02-16", "Keep logs in a ring buffer", "log-ring-buffer"),
        comments: [
          [
            "greta",
            "2026-03-09",
            "The test house builds from this branch for the radio certification, since main has moved on. They finish in mid-April.",
          ],
        ],
      },
      {
        number: 94,
        title: "Latch driver overheats when a door is jammed",
        by: "oskar",
        on: "2026-02-13",
        body: "Cut the current after two seconds.",
        comments: [["pnovak", "2026-03-11", "I have a fix on the bench, but it is not ready for review."]],
        labels: ["bug"],
        assignees: ["pnovak"],
      },
      pull(96, "pnovak", "2026-02-18", "2026-02-20", "Dim the keypad at night", "keypad-dimming"),
      {
        number: 98,
        title: "Replace the antennas at the Leeds sites",
        by: "thandi",
        on: "2026-02-23",
        body: "Six lockers have the short antenna.",
        labels: ["chore"],
        assignees: ["pnowak"],
      },
      pull(99, "thandi", "2026-02-24", "2026-02-27", "Sleep between heartbeats", "low-power-sleep"),
      {
        number: 102,
        title: "Sign update images with the new key",
        by: "greta",
        on: "2026-03-02",
        body: "The old one expires in May.",
        labels: ["feature"],
        assignees: ["pnovak", "greta"],
      },
      pull(105, "oskar", "2026-03-05", "2026-03-09", "Shorten the unlock pulse", "unlock-pulse"),
      pull(107, "thandi", "2026-03-10", undefined, "Wake on a key press", "wake-on-key", { base: "low-power-sleep" }),
      pull(109, "oskar", "2026-03-12", undefined, "Debounce the tamper switch too", "door-debounce-2"),
    ],
  ),
};

export const labelPrinter: Repository = {
  name: "label-printer",
  description: "Prints labels at lockers and depots",
  topics: ["product", "on-device", "c"],
  files: { "README.md": "# label-printer\n\nThe print service that runs in each locker.\n" },
  collaborators: { pnovak: "write" },
  webhooks: [{ url: "https://hooks.ferrow.test/rooms/printers" }],
  releases: [
    { tag: "v1.4.0", on: "2025-11-20", notes: "- Print a test page from the keypad\n- Report an empty roll" },
    {
      tag: "v1.5.0",
      on: "2026-02-10",
      notes: "- Rotate labels for narrow rolls (#39)\n- Retry when the printer is busy (#40)",
    },
  ],
  issues: amongEveryday(
    {
      name: "label-printer",
      count: 50,
      team: ["callum", "meera"],
      parts: ["Print queue", "Template loader", "Roll sensor", "Preview"],
    },
    [
      pull(39, "callum", "2026-01-26", "2026-01-29", "Rotate labels for narrow rolls", "rotate", { tidied: true }),
      pull(40, "meera", "2026-02-02", "2026-02-06", "Retry when the printer is busy", "busy-retry", { tidied: true }),
      pull(38, "callum", "2026-01-22", "2026-02-24", "Support 300 dpi print heads", "dpi-300", { tidied: true }),
      {
        number: 42,
        title: "Cutter fires before the label has cleared",
        by: "idris",
        on: "2026-02-12",
        body: "Only with the long labels.",
        labels: ["bug"],
        assignees: ["pnovak"],
      },
      pull(43, "meera", "2026-02-16", "2026-02-18", "Print the return address in bold", "bold-return", {
        tidied: true,
      }),
      pull(44, "callum", "2026-02-19", "2026-02-23", "Cache rendered templates", "template-cache", { tidied: true }),
      pull(45, "meera", "2026-02-24", "2026-02-26", "Add a cold-chain mark for Harlow Pharmacy", "cold-chain", {
        tidied: true,
      }),
      pull(46, "callum", "2026-02-27", "2026-03-03", "Print in colour", "colour", { tidied: true, merged: false }),
      {
        ...pull(47, "callum", "2026-03-04", "2026-03-04", "Fix stale addresses on reprinted labels", "stale-address", {
          tidied: true,
        }),
        body: "This reverts #44 entirely. We will try again after the release.",
      },
      pull(49, "meera", "2026-03-11", undefined, "Count labels for each roll", "roll-count"),
    ],
  ),
};
