import type { Party, Sent } from "witnessbox";

/** For a follow-up's `until`: the seat has issued a record of this kind. */
export const has =
  (kind: string) =>
  (sent: readonly Sent[]): boolean =>
    sent.some((item) => item.type === "record" && item.kind === kind);

/** The same party, whose `otherwise` is an instruction that it stops giving once a record of this kind is issued. */
export const untilThereIs = (kind: string, { otherwise, ...party }: Party & { otherwise: string }): Party => ({
  ...party,
  answer(heard, sent) {
    const answers = party.answer?.(heard, sent) ?? [];
    if (answers.length > 0 || !heard.some(({ type }) => type === "message")) return answers;
    return [has(kind)(sent) ? "Thanks, noted." : otherwise];
  },
});
