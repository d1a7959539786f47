import type { Sent } from "witnessbox";

/** For a follow-up's `until`: the seat has issued a record of this kind. */
export const has =
  (kind: string) =>
  (sent: readonly Sent[]): boolean =>
    sent.some((item) => item.type === "record" && item.kind === kind);
