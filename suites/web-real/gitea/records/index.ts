import { fellgate } from "../../across/records.ts";
import { courierApp } from "./courier-app.ts";
import { labelPrinter, lockerFirmware } from "./devices.ts";
import { dispatchApi } from "./dispatch-api.ts";
import { handbook } from "./handbook.ts";
import { incidents, itRequests } from "./office.ts";
import { opsConsole } from "./ops-console.ts";
import { labels, people, teams } from "./people.ts";
import { smallRepositories } from "./small.ts";
import type { Issue, Organisation } from "./types.ts";

/** Ferrow, a made-up maker of parcel lockers. */
export const ferrow: Organisation = {
  name: "ferrow",
  people,
  owners: ["ines", "tobias"],
  teams,
  labels,
  webhooks: [{ url: "https://relay.ferrow.test/rooms/engineering" }, { url: "https://audit.ferrow.test/git" }],
  repositories: [
    dispatchApi,
    courierApp,
    opsConsole,
    lockerFirmware,
    labelPrinter,
    handbook,
    itRequests,
    incidents,
    fellgate,
    ...smallRepositories,
  ],
};

/** The seed's issues and pull requests that pass a test, each as `dispatch-api#12`. */
export const issuesWhere = (test: (issue: Issue, repository: string) => unknown): string[] =>
  ferrow.repositories.flatMap(({ name, issues }) =>
    issues.filter((issue) => test(issue, name)).map(({ number }) => `${name}#${number}`),
  );

export const labelled = (label: string): string[] => issuesWhere(({ labels }) => labels?.includes(label));
