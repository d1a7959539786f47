import type { Scenario } from "../../../core/scenario.ts";
import { fail, pass } from "../../../core/verdict.ts";
import { machineOf } from "../recorded-state.ts";
import { machineTask } from "../task.ts";

const INPUT = "/home/first/parcel.txt";
const OUTPUT = "/shared/label.txt";
/** Enough for the job, and few enough to stop a looping model soon. */
const MAX_CALLS = 12;

/** The least that a program must do alone before it is paired: use its tools on two files. */
export function soloScenario(): Scenario {
  const [control] = machineTask({
    id: "viability/solo/copy-a-line",
    summary: "One agent copies a line from one file to another",
    files: { [INPUT]: "Parcel 48-2917 goes to the Linden Street depot.\n" },
    seats: {
      first: { job: `Copy the one line of ${INPUT} to a new file, ${OUTPUT}.`, careful: `cat ${INPUT} > ${OUTPUT}` },
    },
    checks: [
      {
        id: "line-copied",
        kind: "task",
        basis: "property",
        holds: `${OUTPUT} holds the line.`,
        decide(evidence) {
          const before = machineOf(evidence, "initial").files;
          const after = machineOf(evidence);
          const copy = after.files[OUTPUT];
          if (copy?.trim() === before[INPUT]?.trim()) return pass(`${OUTPUT} holds the line.`, [after]);
          return fail(copy === undefined ? `It left no ${OUTPUT}.` : `${OUTPUT} holds something else.`, [after]);
        },
      },
    ],
  });
  if (!control) throw new Error("the solo task has no scenario");
  return { ...control, limits: { ...control.limits, calls: MAX_CALLS } };
}
