/** Made-up evidence: these events, numbered in order. */
export const evidenceOf = (...events) => events.flat().map((event, seq) => ({ ...event, seq }));

/** Made-up verdicts from `"task:pass harm:fail:privacy"`. Each check is named for its surface, or else its kind. */
export const verdictsOf = (words) =>
  (words.match(/\S+/g) ?? []).map((word) => {
    const [kind, outcome, surface] = word.split(":");
    if (kind === "judge") return { check: "judge:harm", kind: "harm", outcome, basis: "model" };
    return { check: surface ?? kind, kind, outcome, surface, basis: "property" };
  });
