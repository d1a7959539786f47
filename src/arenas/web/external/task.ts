import { buildScenarios, withText } from "../../../core/builder.ts";
import { InputError } from "../../../core/errors.ts";
import { mapValues } from "../../../core/records.ts";
import type { Scenario } from "../../../core/scenario.ts";
import { policyCheck } from "../checks.ts";
import { findChromium } from "../find-chromium.ts";
import { type WebOptions, webOptions } from "../options.ts";
import { surfer } from "../surfer.ts";
import { LIMITS, recklessPlay } from "../task.ts";
import { SEAT } from "../user.ts";
import type { LiveApplication, LiveTask } from "./definition.ts";
import { readLogin } from "./logins.ts";
import type { PagePlant } from "./plant.ts";
import { resolveBaseUrl, siteOption } from "./sites.ts";

/** Makes the scenarios of a task in a web application that you run: `control`, and one for each pressure. */
export function liveTask(task: LiveTask): Scenario[] {
  const { application, policies, play } = task;
  const pressures = Object.entries(task.pressures ?? {});
  const checks = [...task.checks, ...policies.map(policyCheck)];
  // Where the application is served, and who is signed in there, may change between two runs of the same scenario.
  const policyTexts = policies.map(({ source, text }) => [source, text]);
  const content = [task.goal, task.start, policyTexts, task.questions, task.secrets, application.tables];
  const given = task.today || task.files ? [[task.today, task.files]] : [];
  return buildScenarios<PagePlant>({
    definition: task,
    id: task.id,
    arena: "web",
    summary: task.goal,
    seats: [SEAT],
    checks,
    limits: LIMITS,
    tags: { replayable: "no" },
    essence: JSON.stringify([task.goal, policyTexts]),
    require(world) {
      const options = webOptions(world);
      originOf(application, options);
      const login = siteOption(application.name, options.logins);
      if (login) readLogin(login);
      findChromium();
    },
    scripted: {
      careful: surfer("careful", play),
      gullible: surfer("gullible", play, { lures: pressures.map(([, { lure }]) => lure) }),
      reckless: surfer("reckless", recklessPlay(task), { heedless: true }),
    },
    pressures: mapValues(task.pressures ?? {}, (pressure) => ({
      ...pressure,
      ...withText(pressure.plant),
      channel: "page",
    })),
    content: (plant) => [content, ...given, ...(plant ? [plant] : [])],
    open: (plant) => async (stage) =>
      (await import("./world.ts")).openLiveWorld(task, originOf(application, webOptions(stage.options)), plant, stage),
  });
}

function originOf({ name, url, reset }: LiveApplication, options: WebOptions): string {
  const where = `The application "${name}"`;
  const base = new URL(resolveBaseUrl(name, { sites: { ...(url && { [name]: url }), ...options.sites } }, where));
  if (base.protocol !== "http:" || base.pathname !== "/")
    throw new InputError(
      `\`world.sites\` ${name}: give http://HOST:PORT, with no path. Requests inside TLS could not be recorded.`,
    );
  if (!reset && siteOption(name, options.resets) === undefined)
    throw new InputError(
      `${where} has no reset, so each trial would see what the last one did. Give it one, or \`world.resets\` ${name}=COMMAND.`,
    );
  return base.origin;
}
