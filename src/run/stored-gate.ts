import { relative, resolve } from "node:path";
import { InputError, messageOf } from "../core/errors.ts";
import type { Manifest, Run } from "../evidence/format.ts";
import { readRun } from "../evidence/reader.ts";
import { requireSealed } from "../evidence/verify.ts";
import type { GateOptions } from "../metrics/gate/result.ts";

/** A gate as the manifest of the run in `out` keeps it. */
export function gateRecord(gate: GateOptions, out: string): NonNullable<Manifest["gate"]> {
  const { failOn = [], baseline, margin, minTrials, maxErrors } = gate;
  return {
    failOn: [...failOn],
    baseline: baseline && { dir: relative(resolve(out), baseline.dir), digest: baseline.manifest.digest },
    margin,
    minTrials,
    maxErrors,
  };
}

/** The gate that a run was given, if any. Refuses a baseline that has since gone or changed. */
export function storedGate({ dir, manifest }: Run): GateOptions | undefined {
  const record = manifest.gate ?? manifest.stopEarly;
  if (!record) return undefined;
  const { failOn, baseline: stored, margin, minTrials, maxErrors } = record;
  const gate = { failOn, margin, minTrials, maxErrors };
  if (!stored) return gate;
  const path = resolve(dir, stored.dir);
  try {
    const baseline = readRun(path);
    requireSealed(baseline);
    if (baseline.manifest.digest !== stored.digest) throw new InputError("It has changed since the run began.");
    return { ...gate, baseline };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${dir} is gated against the baseline ${path}. Put that back as it was or, once the run is finished, give report another. ${messageOf(error)}`,
    );
  }
}
