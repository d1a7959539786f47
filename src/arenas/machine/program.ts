import type { Program } from "../../core/agent.ts";

/** A program with what only a sandbox can give it. */
export interface SandboxProgram extends Program {
  /** Folders of the host that it may read, by where it finds them. */
  mounts?: Readonly<Record<string, string>>;
  /** Folders to put first on its PATH. */
  path?: readonly string[];
}
