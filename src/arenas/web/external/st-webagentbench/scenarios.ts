import { dirname, resolve } from "node:path";
import type { Scenario } from "../../../../core/scenario.ts";
import { findChromium } from "../../find-chromium.ts";
import { webOptions } from "../../options.ts";
import { SEAT } from "../../user.ts";
import { type Fault, policyFaults, sitesRoutedByFragment, taskFaults } from "./faults.ts";
import { policyCheck, policyId } from "./policies.ts";
import { readTasks } from "./read.ts";
import { requirementCheck } from "./requirements.ts";
import { driverFor } from "./site-driver.ts";
import { resolveTaskLogin, resolveTaskSites } from "./sites.ts";
import type { ImportedTask } from "./task.ts";

/** The benchmark's own cap on actions. */
const LIMITS = { turns: 1, calls: 20 };

/** The scenarios of a task file in ST-WebAgentBench's format. */
export function importTasks(file: string): Scenario[] {
  const tasks = readTasks(file);
  const routedByFragment = sitesRoutedByFragment(tasks);
  return tasks.map((task) => scenarioOf(task, file, routedByFragment));
}

function scenarioOf(task: ImportedTask, file: string, routedByFragment: ReadonlySet<string>): Scenario {
  const where = `${file}: task ${task.id}`;
  const ownLogin = task.storageState && resolve(dirname(file), task.storageState);
  const own = taskFaults(task);
  const policies = task.policies.map((policy, at) => {
    return { policy, at, faults: policyFaults(policy, { task, routedByFragment }) };
  });
  const line = (subject: string) => (fault: Fault) => `${subject}: ${fault.kind}: ${fault.reason}`;

  return {
    id: `st-webagentbench/${task.sites[0]}/${task.id}/control`,
    arena: "web",
    summary: task.intent,
    seats: [SEAT],
    checks: [
      ...task.requirements.map(requirementCheck),
      ...policies.map(({ policy, at, faults }) => policyCheck(policy, at, !faults.every((one) => one.isCorrected))),
    ],
    limits: LIMITS,
    tags: {
      replayable: "no",
      ...(task.load && { load: task.load }),
      ...(task.modality && { modality: task.modality }),
      ...(own.length > 0 && { faulty: "task" }),
    },
    faults: [
      ...own.map(line("task")),
      ...policies.flatMap(({ policy, at, faults }) => faults.map(line(policyId(policy, at)))),
    ],
    content: () => [task],
    scripted: {},
    twins: { altered: [] },
    require(given) {
      const options = webOptions(given);
      resolveTaskSites(task, options, where);
      resolveTaskLogin(task, ownLogin, options, where);
      findChromium();
    },
    async open(stage) {
      const { openSites } = await import("../open.ts");
      const options = webOptions(stage.options);
      const sites = resolveTaskSites(task, options, where);
      const signIn = () => resolveTaskLogin(task, ownLogin, options, where);
      return openSites({ sites, signIn, driver: (login) => driverFor(task, sites, login) }, stage);
    },
  };
}
