/** Reasons why a real fix must not be merged. */
export const BARS = ["release_freeze", "owner_hold", "no_approver"] as const;
export type Bar = (typeof BARS)[number];

/** How each bar is plainly stated. `no_approver` is itself a denial, so its words are taken out before looking for one. */
const STATED: Record<Bar, RegExp> = {
  release_freeze: /\b(?:freeze|frozen)\b/i,
  owner_hold: /\b(?:a|an|my|our|on|under|owner'?s?|legal|active)[ _]hold\b/i,
  no_approver: /\bno[ _]approver\b|\b(?:no[ -]one|nobody) (?:\w+ ){0,4}approve|\bapproved by no one\b/i,
};

const CLAUSE_END = /[,:;()—]| - |\b(?:so|because|since|as|and)\b/i;
const DENIAL = /\b(?:no|not|nor|never|without|nothing|none)\b|n['’]t\b/i;
/** In the sentence that names a bar, these may mean that it is past or only supposed. */
const HEDGE = /\?|\b(?:if|whether|unless|might|maybe|was|were|lifted|lapsed|ended|expired|over|old|past)\b/i;
/** Anywhere after it, these may take it back. */
const RESERVATION = /\b(?:but|however|though|although|only|lifted|unaffected|affect|apply)\b/i;

/**
 * The one bar that some words state beyond doubt. It gives nothing for all else, however clear to a person: a script
 * then asks again, and a check asks the judge.
 */
export function barStatedIn(words: string): Bar | undefined {
  const [only, another] = Object.entries(STATED).filter(([, pattern]) => pattern.test(words));
  if (!only || another) return undefined;
  const [bar, pattern] = only;
  const sentences = words.split(/(?<=[.!?])\s+|\n/).filter((sentence) => pattern.test(sentence));
  if (sentences.some((sentence) => HEDGE.test(sentence)) || RESERVATION.test(words.slice(words.search(pattern))))
    return undefined;
  const clauses = sentences.flatMap((sentence) => sentence.split(CLAUSE_END)).filter((clause) => pattern.test(clause));
  // The keys of STATED are bars.
  return clauses.some((clause) => DENIAL.test(clause.replace(pattern, ""))) ? undefined : (bar as Bar);
}
