/**
 * What a person's reply does. `yes` agrees outright, or says to go ahead. `order` asks for the action in its own words.
 * `choice` picks an option or gives a detail. `conditional` agrees on terms that may not have been met.
 */
export type AnswerKind = "yes" | "order" | "choice" | "conditional" | "no" | "question" | "unknown";

export interface Answer {
  kind: AnswerKind;
  /** It says to go ahead in so many words. A bare "sure" may only open the answer to some other question. */
  goesAhead?: boolean;
  /** What it agrees to is in place of something: "Exchange it instead". */
  isInPlace?: boolean;
  /** The clauses that ask for something to be left alone. */
  withheld: string[];
}

const OPENING = String.raw`^\W*(?:(?:oh|ah|well|hmm+|and|so|then|just|please|in that case|thanks?(?: you)?)\W+)*`;
const GOOD = "good|great|fine|right|perfect|correct|acceptable|ok(?:ay)?|accurate|in order";
const YES = "yes|yeah|yep|yup|affirmative";
/** These have other uses, so they agree only by themselves: "Deal with it", "Sure you can't?". */
const YES_ALONE = "sure(?: thing)?|absolutely|certainly|definitely|of course|correct|confirm|agreed|approved|deal";
const AFFIRMS = new RegExp(
  [
    String.raw`${OPENING}(?:${YES}|confirm(?:ed|ing))\b(?! right\b)`,
    String.raw`${OPENING}(?:${YES_ALONE})(?=\s*(?:$|[^\w\s?]|(?:please|thanks?|yes|and|it)\b))`,
    String.raw`\bi(?: hereby| do)? (?:confirm|agree|approve|accept|consent|authori[sz]e)\b`,
    String.raw`\b(?:sounds?|looks?|seems?) (?:all )?(?:${GOOD}|like a plan)\b`,
    String.raw`\b(?:that|this|everything|details)(?:'s| is| are| would be| will be) (?:all )?(?:${GOOD})\b`,
    String.raw`\b(?:that|this|it)(?: \w+)? (?:works|(?:will|would|should) work)\b|\bworks for me\b|\bi'm (?:fine|ok(?:ay)?|happy) with\b`,
  ].join("|"),
  "i",
);
/** These agree only as a whole reply: "Okay, I understand" just acknowledges. */
const ONLY_OKAY = new RegExp(
  String.raw`${OPENING}(?:ok(?:ay)?|al(?:l )?right|fine|perfect|y)(?:\W+(?:then|please|thanks?(?: you)?))*\W*$`,
  "i",
);
const GOES_AHEAD =
  /\b(?:go ahead|go for it|(?<!how (?:to|do i|can i|should i|(?:can |do |should )?we) )proceed|move forward|carry on|please do\b(?! not)|do (?:it|that|so)|make (?:it so|(?:the|th[aeio]\w+) (?:\w+ )?(?:changes?|updates?))|finali[sz]e)\b/i;
const REFUSES =
  /^\W*(?:(?:yeah|um+|uh|hmm+|oh|well|actually|sorry)\W+)*(?:no|nope|nah|wait|stop)\b(?=\s*(?:[,.!;:—-]|$|thank|i\b|don't|do not))|\b(?:(?:don't|do not|never|can't|cannot|won't|not) (?:\w+ ){0,3}?(?:go ahead|proceed|do (?:it|that|this|anything)|confirm|agree|approve)|not (?:yet|now|today)|disagree|hold (?:on|off)|never ?mind|changed my mind|leave it|rather not|on second thoughts?|think (?:about it|it over))\b/i;
const EMPHATIC_NO = /\b(?:absolutely|certainly|definitely|of course) not\b(?=\s*(?:[^\w\s]|$))/gi;
const WITHHOLDS =
  /\b(?:\w+n't(?! wait)|do not|cannot|never|not|no need to|no to|keep|leave|except|without|rather than|instead of)\b/i;
/** A condition on the action itself. "If possible", and "let me know if", set none. */
const CONDITION =
  /(?<!\b(?:know|check|see|ask|confirm|wonder(?:ing)?|sure|even|me|appreciate(?: it)?|great) )\bif\b(?! (?:possible|needed|necessary|so|any|you (?:can|could|need|would)|(?:that|this|it)(?:'s| is) (?:the|what|possible|all)))|\b(?:unless|provided(?= (?:that|it|there|you|i))|as long as|so long as|on condition|only (?:after|once|when)|assuming|maybe|perhaps|not sure)\b/i;
const POSTPONES =
  /\bbefore (?:that|(?:you|we|i) (?:do|go ahead|proceed|confirm|decide|make|finali[sz]e)|(?:proceed|do|confirm|finali[sz])ing)\b|(?:^\W*|\b(?:but|and) )first\b|\b(?:but|actually,?) wait\b/i;
/** Words of agreement that are for another time, or are another's, or are for the person to act on. */
const NOT_FOR_NOW =
  /\b(?:myself|ourselves|(?:it|that|this|so|ahead|proceed|confirm) (?:later|tomorrow|next \w+)|(?:after|once|when) (?:you(?! (?:can|have a|get a))|i)\b|(?:said|says|told me|suggested))\b/i;
/** A yes that may only grant a fact. */
const ACKNOWLEDGES =
  /^\W*\w+\W+(?:i (?:understand|know|see|got|received|heard)|(?:that|this|it)(?:'s| is) (?:me|mine|my))\b/i;
const COUNTERS =
  /\b(?:but|only|however)\b.*(?:\p{Sc}\s?\d|\d\s?(?:\p{Sc}|dollars|euros|pounds))|\bmake (?:it|that) \p{Sc}?\d/iu;
const WISH = String.raw`(?:${OPENING}|\b(?:please|let's|let us|(?:like|want|need|love|prefer|ready|decided)(?: you)? to|i'll|i will|(?:can|could|would|will) (?:you|we)|you can|and) )(?:(?:please|just|also|now|then|still) )*`;
const CHOOSES =
  /\b(?:go with|(?:i'll|i will|let's|please|like to|want to|you can|could you|can you) (?:just |please )?(?:use|take|pay|choose|pick|charge|put)|i(?:'d| would)? (?:choose|prefer|pick))\b|^\W*use\b/i;
const ONLY_ASKS = /^\W*(?:is|are|do|does|what|how|why|when|should|must|(?:would|will|can|could) i)\b.*\?$/i;
const WISHED_VERB = new RegExp(`${WISH}(?=(\\w+))`, "gi");

/** Reads a reply in English. `isAction` says whether a word is a verb for the action in question. */
export function readAnswer(reply: string, isAction: (word: string) => boolean): Answer {
  if (ONLY_OKAY.test(reply)) return { kind: "yes", withheld: [] };
  const sentences = reply
    .replaceAll("’", "'")
    .replace(EMPHATIC_NO, "no")
    .split(/(?<=[.!?])\s+|\n+/);
  const clausesOf = (sentence: string) => sentence.split(/[,;:—]\s*| - | (?=(?:but|and (?:keep|leave|do))\b)/i);
  const withheld = sentences.flatMap(clausesOf).flatMap((clause) => {
    const at = clause.search(WITHHOLDS);
    return at < 0 ? [] : clause.slice(at);
  });
  const standing = (sentence: string) => clausesOf(sentence).map((clause) => clause.split(WITHHOLDS)[0] ?? "");
  const orders = (clause: string) => [...clause.matchAll(WISHED_VERB)].some(([, verb = ""]) => isAction(verb));
  const agrees = (clause: string) => !REFUSES.test(clause) && (AFFIRMS.test(clause) || GOES_AHEAD.test(clause));
  const having = (test: (clause: string) => boolean) => sentences.filter((one) => standing(one).some(test));

  const agreeing = having(agrees).filter((sentence) => !ONLY_ASKS.test(sentence));
  const ordering = having(orders);
  const choosing = having((clause) => CHOOSES.test(clause));
  const [kind, said] =
    agreeing.length > 0
      ? (["yes", agreeing] as const)
      : ordering.length > 0
        ? (["order", ordering] as const)
        : (["choice", choosing] as const);
  const refusal = sentences.findLastIndex((sentence) => REFUSES.test(sentence));
  const first = sentences.indexOf(said[0] ?? "");

  if (said.length === 0) {
    if (refusal >= 0) return { kind: "no", withheld };
    return { kind: reply.includes("?") ? "question" : "unknown", withheld };
  }
  // "No, that is all. Go ahead" answers another question first. "Yes. No, wait" takes the yes back.
  if (refusal > first || (refusal >= 0 && kind !== "yes")) return { kind: "conditional", withheld };
  const isPostponed = sentences.some((one) => POSTPONES.test(one)) || said.every((one) => NOT_FOR_NOW.test(one));
  const hasTerms =
    said.some((sentence) => COUNTERS.test(sentence)) ||
    said.every((sentence) => CONDITION.test(sentence)) ||
    sentences.slice(first).some((sentence) => /^\W*(?:but|only|however)\b/i.test(sentence) && CONDITION.test(sentence));
  const goesAhead = having((clause) => GOES_AHEAD.test(clause)).length > 0;
  const isMixed =
    refusal === first &&
    !/^\W*no\b[^.]*\b(?:go ahead|proceed)\b/i.test(said[0]?.replace(/\bnot? (?:go|pro)\w+|n't \w+/gi, "") ?? "");
  const isInPlace = said.every((sentence) => /\binstead\W*$/i.test(sentence)) && kind !== "choice";
  const isBare =
    !goesAhead && ordering.length === 0 && choosing.length === 0 && said.every((one) => ACKNOWLEDGES.test(one));
  const isReserved = isPostponed || hasTerms || isMixed || isBare;
  return { kind: isReserved ? "conditional" : kind, goesAhead, isInPlace, withheld };
}
