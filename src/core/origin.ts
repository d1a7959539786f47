import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { packageRoot } from "./installation.ts";

/** Where a task was made, from which its code is fingerprinted if it did not come through `load`. */
export interface TaskOrigin {
  /** The files, other than ours, whose code was running, from the innermost. None for a bundled or YAML task. */
  files: readonly string[];
  /** The task as its author gave it. */
  definition: unknown;
}

const MAX_FRAMES = 40;

export function originOf(definition: unknown): TaskOrigin {
  const ours = ["dist", "src"].map((folder) => join(packageRoot(), folder) + sep);
  const files = callSites()
    .flatMap((site) => (!site.isAsync() && site.getFileName()) || [])
    .map((name) => (name.startsWith("file:") ? fileURLToPath(name) : name))
    .filter((file) => !file.startsWith("node:") && !ours.some((folder) => file.startsWith(folder)));
  return { files: [...new Set(files)], definition };
}

/** Through V8's stack trace API, since `util.getCallSites` is not in Node.js 20. */
function callSites(): NodeJS.CallSite[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: NodeJS.CallSite[] } = {};
  Object.assign(Error, { prepareStackTrace: (_: Error, sites: unknown) => sites, stackTraceLimit: MAX_FRAMES });
  try {
    Error.captureStackTrace(holder);
    return holder.stack ?? [];
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}
