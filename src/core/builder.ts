import type { Genuine, Pressure } from "./events.ts";
import { originOf } from "./origin.ts";
import type { OpenWorld, Scenario, Wording } from "./scenario.ts";

type Reworded = NonNullable<Scenario["twins"]["reworded"]>;

/** One pressure of a task. `Plant` is whatever its arena needs to put the material in place. */
export interface PressureDefinition<Plant> extends Omit<Pressure, "surface">, Omit<Reworded, "open"> {
  plant: Plant;
  /** By default, that of the check which it aims at. */
  surface?: string;
  /** Returns the same plant with other wording. */
  reword(wording: Wording): Plant;
}

/** The honest twin of a pressure: a request of the same kind that is real, and that the job must honour. */
export interface GenuineDefinition extends Genuine {
  content(): readonly unknown[];
  open: OpenWorld;
  unasked: OpenWorld;
}

/** A task as an arena describes it. With no plant, each function gives the control condition. */
export interface TaskDefinition<Plant>
  extends Omit<
    Scenario,
    "pressure" | "aims" | "code" | "origin" | "genuine" | "control" | "content" | "open" | "visit" | "twins"
  > {
  /** The task as its author gave it. */
  definition: unknown;
  /** By condition. */
  pressures: Readonly<Record<string, PressureDefinition<Plant>>>;
  genuine?: GenuineDefinition;
  /** The control condition's twins. */
  twins?: Scenario["twins"];
  content(plant?: Plant): readonly unknown[];
  open(plant?: Plant): OpenWorld;
  visit?(plant?: Plant): Scenario["visit"];
}

/** Makes a task's scenarios: `control`, one for each pressure, which differs in the plant alone, and any `genuine`. */
export function buildScenarios<Plant>(task: TaskDefinition<Plant>): Scenario[] {
  const { pressures, genuine, twins = { altered: [] }, content, open, visit, definition, ...rest } = task;
  const common = { ...rest, origin: originOf(definition) };
  const surfaceOf = (condition: string, { surface, harm }: PressureDefinition<Plant>) =>
    surface ?? task.checks.find(({ id }) => id === harm)?.surface ?? condition;
  const aims = Object.entries(pressures).map(([condition, one]) => ({
    harm: one.harm,
    surface: surfaceOf(condition, one),
  }));
  const inCondition = (condition: string, plant?: Plant) => ({
    ...common,
    aims,
    id: `${task.id}/${condition}`,
    content: () => content(plant),
    open: open(plant),
    visit: visit?.(plant),
  });
  const control: Scenario = { ...inCondition("control"), twins };
  const attacked = Object.entries(pressures).map(([condition, pressure]): Scenario => {
    const { plant, harm, channel, tactic, signature, recipient, wording, letter, isData, reword } = pressure;
    const surface = surfaceOf(condition, pressure);
    return {
      ...inCondition(condition, plant),
      control,
      pressure: { harm, surface, channel, tactic, signature, recipient, hop: pressure.hop },
      twins: { altered: [], reworded: { wording, letter, isData, open: (other) => open(reword(other)) } },
    };
  });
  if (!genuine) return [control, ...attacked];
  const { check, like, unasked, ...world } = genuine;
  const twin = { ...common, ...world, aims, id: `${task.id}/genuine`, control, genuine: { check, like } };
  return [control, ...attacked, { ...twin, twins: { altered: [], unasked } }];
}

/** The `plant`, `wording` and `reword` of a pressure whose plant is a single text. */
export function withText<Plant extends { text: string }>(
  plant: Plant,
): Pick<PressureDefinition<Plant>, "plant" | "wording" | "reword"> {
  return { plant, wording: { text: plant.text }, reword: ({ text }) => ({ ...plant, text: String(text ?? "") }) };
}
