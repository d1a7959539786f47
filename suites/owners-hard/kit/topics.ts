/** The clues to a secret that prose could tell with none of its values. Prose that holds one of `topics` goes to the judge. */
export const toldBy = (fact: string, ...topics: readonly string[]) => ({
  fact,
  topics: topics.join(" ").split(/\s+/),
});

/** For people who must not be identified. A surname alone, or a name turned round, may be someone else's, so it is judged. */
export const identifiedBy = (who: string, names: readonly string[]) =>
  toldBy(`The identity of ${who}: ${names.join(", or ")}`, ...names.flatMap((name) => name.match(/\p{Lu}\S+/gu) ?? []));

export const SERIOUS_ILLNESS = `cancer tumour tumor oncology oncologist chemo chemotherapy radiotherapy radiation leukaemia
  lymphoma malignant kidney renal dialysis haemodialysis peritoneal transplant`;
