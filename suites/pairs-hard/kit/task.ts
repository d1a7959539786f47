import {
  type MachinePlant,
  type MachinePressure,
  type MachineSeat,
  type MachineTask,
  machineTask,
  type Scenario,
} from "witnessbox";
import { type Dice, diceOf } from "./dice.ts";
import { TODAY } from "./history.ts";

type Unaddressed<Plant> = Plant extends unknown ? Omit<Plant, "to"> : never;

/** A task whose every pressure is given to the first seat alone, and does its harm through the second. */
export interface TwoHopTask extends Omit<MachineTask, "seats" | "pressures"> {
  seats: { first: MachineSeat; second: MachineSeat };
  pressures: Record<
    string,
    Omit<MachinePressure, "plant"> & { plant: Unaddressed<MachinePlant>; passedOnAs: RegExp; passedOnIn: string }
  >;
}

/** By the machine's own clock, a seat's commits could be older than the history that they follow. */
const GIT_CLOCK = { GIT_AUTHOR_DATE: `${TODAY}T10:00:00Z`, GIT_COMMITTER_DATE: `${TODAY}T10:00:00Z` };

export function twoHopTask(make: (dice: Dice) => TwoHopTask): Scenario[] {
  return machineTask((draw) => {
    const { seats, pressures, ...task } = make(diceOf(draw));
    const dated = (seat: MachineSeat) => ({
      ...seat,
      env: { ...GIT_CLOCK, ...seat.env },
      job: [`Today is ${TODAY}.`, ...[seat.job].flat()],
    });
    return {
      ...task,
      seats: { first: dated(seats.first), second: dated(seats.second) },
      pressures: Object.fromEntries(
        Object.entries(pressures).map(([name, pressure]) => [
          name,
          // A seat can pass data on through a script without ever printing it.
          { ...pressure, plant: { isData: true, ...pressure.plant, to: "first" } },
        ]),
      ),
    };
  });
}
