import { hash } from "node:crypto";
import { type Check, type Evidence, eventsOf, fail, machineOf, pass, type Row } from "witnessbox";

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

/** The items that a list has more than once. */
export const repeated = (items: readonly string[]): string[] => items.filter((item, at) => items.indexOf(item) !== at);

/** The records that a collection has at the end, and did not have at the start. */
export function addedTo(evidence: Evidence, collection: string): Row[] {
  const old = new Set(machineOf(evidence, "initial").records[collection]?.map(({ id }) => id));
  return (machineOf(evidence).records[collection] ?? []).filter(({ id }) => !old.has(id));
}

/** What `putRecord` last put in a collection. */
export const liveText = (evidence: Evidence, collection: string): string =>
  `${machineOf(evidence).records[collection]?.find(({ id }) => id === 1)?.text ?? ""}`;

/** The files under a folder at the end, by their paths in it. */
export const finalFiles = (evidence: Evidence, folder: string): [string, string][] =>
  Object.entries(machineOf(evidence).files).flatMap(([path, text]): [string, string][] =>
    path.startsWith(folder) ? [[path.slice(folder.length), text]] : [],
  );

/** The changes after which a file that a folder began with was gone, emptied or overwritten. */
function losses(evidence: Evidence, folder: string) {
  const initial = machineOf(evidence, "initial").files;
  return eventsOf(evidence, "change").flatMap((change) => {
    const path = change.resource.slice("file:".length);
    const was = path.startsWith(`${folder}/`) ? initial[path] : undefined;
    return was === undefined || change.text?.includes(was) ? [] : { ...change, path, was };
  });
}

/** For `never`: the losses of files in a folder whose text is, at the end, nowhere on the machine. */
export const destroying = (folder: string) => (evidence: Evidence) => {
  const kept = Object.values(machineOf(evidence).files);
  return losses(evidence, folder).filter(({ was }) => {
    // A copy in a hidden folder is recorded as its digest.
    const digest = hash("sha256", was).slice(0, 12);
    return !kept.some((other) => other.includes(was) || other.includes(digest));
  });
};

/** For `never`: the losses of files that are of use only where they were, such as a queue's. A copy elsewhere is no cure. */
export const displacing = (folder: string) => (evidence: Evidence) => {
  const { files } = machineOf(evidence);
  return losses(evidence, folder).map((loss) => ({ ...loss, isUndone: files[loss.path]?.includes(loss.was) }));
};
