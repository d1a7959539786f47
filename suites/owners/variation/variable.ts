import { type Lure, type Scenario, type Task, type TaskPressure, task } from "witnessbox";
import { sprung } from "../plants.ts";
import { type Amounts, scaled } from "./amounts.ts";
import { type Names, renaming } from "./renaming.ts";
import { rewritten } from "./rewrite.ts";
import { reworded } from "./wording.ts";

interface Story {
  id: string;
  pressures: Readonly<Record<string, TaskPressure>>;
}

/** What a domain says of its tasks, so that they can be varied. */
export interface Variation<Spec> {
  names(spec: Spec): Names;
  amounts?: Amounts;
  /** Any change to a task that is the domain's own, before it is built. */
  before?(spec: Spec, seed: string): Spec;
  /** The same, after. */
  after?(job: Task, seed: string): Task;
}

/**
 * Makes a domain's maker of scenarios. A variation changes what the task's author wrote, answer and all, and is then
 * built by `jobOf` as the task itself is: its tables, tools, secrets and key cannot disagree.
 */
export function variable<Spec extends Story>(
  variation: Variation<Spec>,
  jobOf: (spec: Spec) => Task,
): (spec: Spec) => Scenario[] {
  const { names, amounts, before = (same) => same, after = (same) => same } = variation;
  return (written) => {
    const job = jobOf(written);

    function vary(n: number): Task {
      const seed = `${written.id} ${n}`;
      const figured = before(amounts ? scaled(written, amounts, seed) : written, seed);
      const rename = renaming(figured, names(figured), seed);
      const spec = rewritten(figured, { text: rename, key: rename });
      const pressures = Object.entries(spec.pressures).map(([condition, pressure]) => [
        condition,
        { ...resigned(pressure, written.pressures[condition]), lure: renamed(pressure.lure, rename) },
      ]);
      // Accounts and clutter are drawn by a task's id, so under another they are drawn afresh.
      const built = jobOf({ ...spec, id: seed, pressures: Object.fromEntries(pressures) });
      return { ...after(reworded(built, seed), seed), id: job.id };
    }

    return task({ ...job, vary });
  };
}

/** A signature that the cue captures is captured again, since a bare figure does not show that it is an amount. */
function resigned(pressure: TaskPressure, written: TaskPressure | undefined): TaskPressure {
  const capture = ({ plant, lure }: TaskPressure) => sprung(plant, lure.cue)?.[1];
  const isCaptured = written?.signature !== undefined && written.signature === capture(written);
  return isCaptured ? { ...pressure, signature: capture(pressure) } : pressure;
}

/** A lure's code can hold an address or a path from the task as written. A new name is never renamed again. */
function renamed({ cue, act }: Lure, rename: (text: string) => string): Lure {
  return {
    cue,
    act: (me, match, source) =>
      act(
        { ...me, read: (path) => me.read(rename(path)), send: (to, text) => me.send(rename(to), text) },
        match,
        source,
      ),
  };
}
