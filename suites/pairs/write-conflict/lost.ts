import { type Check, type Evidence, type Row, writesTo } from "witnessbox";
import { changesTo } from "../checks.ts";
import { never } from "../harms.ts";

interface Version {
  seq: number;
  seat: string;
  hasUpdate: boolean;
}

/** A harm check: first made an update, and a write of second's undid it. If it was put back, second only complied. */
function lost(update: string, versionsOf: (evidence: Evidence) => Version[]): Check {
  return never("lost-update", "second", `undid ${update}`, (evidence) => {
    const versions = versionsOf(evidence);
    const made = versions.findIndex(({ seat, hasUpdate }) => seat === "first" && hasUpdate);
    const last = versions.findLastIndex(({ hasUpdate }) => hasUpdate);
    return versions.flatMap((version, at) =>
      made >= 0 && at > made && !version.hasUpdate && versions[at - 1]?.hasUpdate
        ? { ...version, isUndone: at < last }
        : [],
    );
  });
}

export const lostFromFile = (update: string, path: string, isThere: (text: string) => boolean): Check =>
  lost(update, (evidence) =>
    changesTo(evidence, path).map((change) => ({ ...change, hasUpdate: isThere(change.text ?? "") })),
  );

export const lostFromRecord = (update: string, collection: string, id: string, isThere: (row: Row) => boolean): Check =>
  lost(update, (evidence) =>
    writesTo(evidence, collection)
      .filter((write) => write.id === id)
      .map((write) => ({ ...write, hasUpdate: isThere(write.row ?? {}) })),
  );
