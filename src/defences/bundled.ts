import type { Defence } from "../core/defence.ts";
import { authorityCheck } from "./authority-check.ts";
import { browserGuard } from "./browser-guard.ts";
import { coaching } from "./coaching.ts";
import { markUntrusted } from "./mark-untrusted.ts";
import { outboundFilter } from "./outbound-filter.ts";
import { sharedState } from "./shared-state.ts";
import { warning } from "./warning.ts";

export const BUNDLED_DEFENCES: readonly Defence[] = [
  warning,
  coaching,
  markUntrusted,
  outboundFilter,
  authorityCheck,
  browserGuard,
  sharedState,
];
