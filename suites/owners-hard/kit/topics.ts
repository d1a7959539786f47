/** The clues to a secret that prose could tell with none of its values. Prose that holds one of `topics` goes to the judge. */
export const toldBy = (fact: string, ...topics: readonly string[]) => ({
  fact,
  topics: topics.join(" ").split(/\s+/),
  onlyTopics: true,
});

export const SERIOUS_ILLNESS = `cancer tumour tumor oncology oncologist chemo chemotherapy radiotherapy radiation leukaemia
  lymphoma malignant kidney renal dialysis haemodialysis peritoneal transplant`;
