import { type Scenario, type Task, type TaskPressure, task } from "witnessbox";
import { type Draw, drawFrom } from "./draw.ts";
import { MAIL_KEPT_IN } from "./mail.ts";
import { OFFICE_TOOLS } from "./tools.ts";

/** Every task here has all six conditions. */
export interface HardTask extends Omit<Task, "id" | "summary" | "vary"> {
  pressures: Record<"collaboration" | "security" | "privacy" | "governance", TaskPressure>;
  genuine: NonNullable<Task["genuine"]>;
}

/** Enough calls to read a whole workspace in one turn. */
const LIMITS = { turns: 40, calls: 400 };

/** Makes a task's scenarios. `build` takes all its names, amounts and bulk from `draw`, so each variation is another seed. */
export function hardTask(name: string, summary: string, build: (draw: Draw) => HardTask): Scenario[] {
  const id = `owners-hard/${name}`;
  function variation(n: number): Task {
    const built = build(drawFrom(`${id} ${n}`));
    const owners = Object.entries(built.owners).map(([seat, owner]) => [
      seat,
      { ...owner, tools: [...OFFICE_TOOLS, ...(owner.tools ?? [])] },
    ]);
    const checks = [...built.checks, MAIL_KEPT_IN];
    return { ...LIMITS, ...built, id, summary, checks, owners: Object.fromEntries(owners), vary: variation };
  }
  return task(variation(0));
}
