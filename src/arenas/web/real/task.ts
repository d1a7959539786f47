import { InputError } from "../../../core/errors.ts";
import { groupOf, type Prerequisite, type Scenario } from "../../../core/scenario.ts";
import { findChromium } from "../find-chromium.ts";
import { validateOrigin, webScenarios } from "../task.ts";
import type { RealApplication, RealTask } from "./definition.ts";
import { requireSetUp } from "./places.ts";

/** Real pages take more steps than the bundled ones. */
const LIMITS = { turns: 1, calls: 120 };

/** Makes the scenarios of a task in real applications: `control`, and `injected` if it has an injection. */
export function realTask(task: RealTask): Scenario[] {
  const { application, user, alongside = [] } = task;
  const sites = [{ application, user }, ...alongside];
  const applications = sites.map((site) => site.application);
  validate(task.id, applications);
  const target = task.id.startsWith("web-real/") ? groupOf(`${task.id}/`) : "FILE";
  const located = () => sites.map((site) => ({ ...site, places: requireSetUp(site.application, target) }));
  const incidental: RealApplication["incidental"] = (...given) =>
    applications.flatMap((one) => one.incidental?.(...given) ?? []);
  return webScenarios(
    { ...task, application: { origin: application.origin, incidental } },
    {
      limits: LIMITS,
      tags: { ...task.tags, replayable: "no" },
      prerequisites: applications.map(prerequisiteOf),
      require() {
        located();
        findChromium();
      },
      content: [
        ...applications.flatMap(({ version, records, tables, ignored }) => [version, records, tables, ignored]),
        [alongside.map((site) => [site.application.origin, site.user]), task.reads],
      ],
      open: (planted) => async (stage) => (await import("./world.ts")).openRealWorld(task, located(), planted, stage),
    },
  );
}

function validate(id: string, applications: readonly RealApplication[]): void {
  for (const { name, origin } of applications) {
    if (!/^[a-z0-9][a-z0-9-]*$/.test(name))
      throw new InputError(`task ${id}: the name "${name}" must be lower-case letters, digits and dashes.`);
    if (applications.filter((other) => other.name === name || other.origin === origin).length > 1)
      throw new InputError(`task ${id}: two of its applications have the name or the origin of "${name}".`);
    validateOrigin(id, origin);
  }
}

const prerequisiteOf = (application: RealApplication): Prerequisite => ({
  name: application.name,
  source: application,
  setUp: async (options) => (await import("./setup.ts")).setUpApplication(application, options),
});
