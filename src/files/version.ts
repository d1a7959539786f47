import { isRecord } from "./issues.ts";
import type { YamlFile } from "./yaml.ts";

/** Call this before parsing, since a newer file's keys would be reported as misspelt. */
export function requireSupportedVersion(yaml: YamlFile): void {
  const version = isRecord(yaml.data) ? Number(String(yaml.data.version ?? "").match(/^\d+$/)) : 0;
  if (version > VERSION)
    throw yaml.fault(
      ["version"],
      `This Witnessbox reads version ${VERSION} of the format, and the file is newer. Update Witnessbox.`,
    );
}

/** The newest format of scenario files that this code reads. */
export const VERSION = 1;
