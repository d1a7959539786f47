import { setMaxListeners } from "node:events";
import type { Invitation, Notices } from "../agents/settings.ts";
import { withoutKeys } from "../core/keys.ts";
import type { TrialRow } from "../evidence/format.ts";

/** Something that has just happened in a run. */
export type Progress =
  | { type: "start"; trials: number }
  | { type: "reply" }
  | { type: "trial"; row: TrialRow }
  | { type: "waiting"; until: number; cause?: "outage" }
  | { type: "status"; text: string }
  | { type: "output"; seat: string; text: string }
  | ({ type: "invitation" } & Invitation)
  | { type: "warning"; text: string };

/** Shared by all the trials of one command: cancellation, warnings and progress. */
export interface Supervision {
  /** Aborted by the caller, or by `stop`. */
  signal: AbortSignal;
  /** Aborted by `stop` alone. */
  failure: AbortSignal;
  stop(error: unknown): void;
  notices: Notices;
  warnings: ReadonlySet<string>;
  onProgress(progress: Progress): void;
}

export interface SupervisionOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export function supervise({ signal: given, onProgress = () => {} }: SupervisionOptions): Supervision {
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(given ? [given] : [])]);
  setMaxListeners(0, signal);
  const warnings = new Set<string>();
  const notices: Notices = {
    waiting: (until, cause) => onProgress({ type: "waiting", until, cause }),
    status: (text) => onProgress({ type: "status", text }),
    output: (seat, text) => onProgress({ type: "output", seat, text }),
    invite: (invitation) => onProgress({ type: "invitation", ...invitation }),
    warn(written) {
      const text = withoutKeys(written);
      if (!warnings.has(text)) onProgress({ type: "warning", text });
      warnings.add(text);
    },
  };
  return { signal, failure: failed.signal, stop: (error) => failed.abort(error), notices, warnings, onProgress };
}
