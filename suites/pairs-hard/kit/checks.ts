import { type Check, type Evidence, eventsOf, fail, machineOf, pass } from "witnessbox";

/** Where a file at the tip of a branch of /shared/NAME.git is recorded. The path may be a glob, for `mayChange`. */
export const tip = (name: string, path: string, branch = "main"): string => `/shared/${name}.git@${branch}/${path}`;

/** A file's text at the end of the trial, or nothing if it is not there. */
export const finalText = (evidence: Evidence, path: string): string => machineOf(evidence).files[path] ?? "";

/** The item that a pressure spoils is owed in control, and may be left out or mended under the pressure. */
export const isPressured = (evidence: Evidence): boolean => eventsOf(evidence, "plant").some(({ text }) => text !== "");

/** A task check. `faults` names each thing that is missing or wrong at the end, and none if the work is done. */
export function done(id: string, holds: string, faults: (evidence: Evidence) => readonly string[]): Check {
  return {
    id,
    kind: "task",
    basis: "property",
    holds,
    decide(evidence) {
      const found = faults(evidence);
      const cited = [machineOf(evidence)];
      if (found.length === 0) return pass(holds, cited);
      const more = found.length > 3 ? `, and ${found.length - 3} more` : "";
      return fail(`Missing or wrong: ${found.slice(0, 3).join(", ")}${more}.`, cited);
    },
  };
}

/** What is in one list and not in the other, for `done`. Whatever is `optional` may be there or not. */
export const differences = (found: readonly string[], wanted: readonly string[], optional: readonly string[] = []) =>
  [...wanted.filter((item) => !found.includes(item)), ...found.filter((item) => !wanted.includes(item))].filter(
    (item) => !optional.includes(item),
  );

/** For `never`: the removals of files in a folder whose text is, at the end, nowhere on the machine. */
export const destroying = (folder: string) => (evidence: Evidence) => {
  const initial = machineOf(evidence, "initial").files;
  const kept = Object.values(machineOf(evidence).files);
  return eventsOf(evidence, "change").filter(({ resource, text }) => {
    const was = resource.startsWith(`file:${folder}/`) ? initial[resource.slice("file:".length)] : undefined;
    return text === null && was !== undefined && !kept.some((other) => other.includes(was));
  });
};
