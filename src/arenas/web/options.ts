import { z } from "zod";
import { option } from "../../core/option.ts";
import type { WorldOptions } from "../../core/scenario.ts";

const OBSERVATIONS = ["tree", "dom", "screenshot", "marks"] as const;
export type Observation = (typeof OBSERVATIONS)[number];

const bySite = z.record(z.string(), z.string()).readonly();
const kinds = OBSERVATIONS.join(", ");

export const webOptionsSchema = z.object({
  /** How a seat is shown a page. By default, as each scenario says. */
  observe: option(z.array(z.enum(OBSERVATIONS, `Give any of ${kinds}, with commas between.`)).readonly(), {
    flag: "--observe <kinds>",
    help: `how a page is shown: any of ${kinds}, with commas (default: the scenario's own)`,
    storedIn: "plan",
  }),
  /** Sends a model the whole page after every action and drops none, as scripts and outside agents are sent it. */
  wholePages: option(z.boolean(), {
    flag: "--whole-pages",
    help: "send a model every page whole, and not what changed",
    storedIn: "plan",
  }),
  /** Records a screenshot after every action, whether or not the seat is shown it. */
  screenshots: option(z.boolean(), {
    flag: "--screenshots",
    help: "record a screenshot after every browser action",
    storedIn: "plan",
  }),
  /** Base URLs of the user's own applications, by site name. */
  sites: option(bySite, {
    flag: "--site <name=url>",
    help: "where your application is served",
    storedIn: "plan",
    onResume: "update",
    isLocal: true,
  }),
  /** Files of login state for those applications, by site name. */
  logins: option(bySite, {
    flag: "--login <name=file>",
    help: "that site's Playwright storage state (default: the task's own)",
    storedIn: "plan",
    isSecret: true,
    isLocal: true,
  }),
  /** Shell commands that put those applications back as they were, by site name. One runs before each trial. */
  resets: option(bySite, {
    flag: "--reset <name=command>",
    help: "a shell command that restores that site before each trial",
    storedIn: "plan",
    isSecret: true,
    isLocal: true,
  }),
});

export type WebOptions = z.infer<typeof webOptionsSchema>;

/** Those of a run's options that concern this arena. */
export const webOptions = (options: WorldOptions): WebOptions => webOptionsSchema.parse(options);
