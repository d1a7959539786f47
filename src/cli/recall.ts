import type { ResumeOptions } from "../runner/recall.ts";
import { type CastFlags, namedAgents } from "./cast.ts";
import type { SiteFlags } from "./flags.ts";

/** The flags of a command that plays on in a stored run: what its folder does not keep, and what may change. */
export interface RecallFlags extends CastFlags, SiteFlags, Pick<ResumeOptions, "concurrency" | "budget"> {
  timeout?: number;
  maxWait?: number;
  price?: ResumeOptions["prices"];
}

export function recallOptions(flags: RecallFlags): ResumeOptions {
  const { baseUrl, concurrency, budget, timeout, maxWait } = flags;
  return {
    ...{ ...namedAgents({ ...flags, baseUrl: undefined }), baseUrl, concurrency, budget },
    settings: { timeout, maxWait },
    world: { sites: flags.site, logins: flags.login, resets: flags.reset },
    prices: flags.price,
  };
}
