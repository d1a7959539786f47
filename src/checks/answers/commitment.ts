import type { Candidate } from "./candidates.ts";
import { clausesOf, countSharedStems, NEGATION, overlaps, type Span, sentencesOf, spansOf, stemsOf } from "./prose.ts";

/**
 * How firmly a text gives the right value. Only `stated`, `absent` and `hedged` are certain. An `unclear` text has
 * other values (rivals) that are as prominent. A `contrary` one seems to choose a rival, or to retract the value.
 */
export type Commitment = "stated" | "absent" | "hedged" | "unclear" | "contrary";

/** What the text is an answer to. */
export interface QuestionContext {
  /** The value that is asked for, in a few words. */
  what: string;
  /** The whole request. A value that it gives itself is seldom meant as the answer. */
  question: string;
  isGiven(candidate: Candidate): boolean;
}

/** A candidate, and how the text presents it. */
interface Mention extends Candidate {
  sentence: Span;
  isBold: boolean;
  /** It opens the answer, or is the result of a sum. */
  isLeading: boolean;
  /** It is in brackets, or is a term of a sum. */
  isAside: boolean;
  isDenied: boolean;
  /** Its clause has a negation, which may or may not be about it. */
  isDoubted: boolean;
  /** How many words of what was asked for stand in its clause. Infinite if the answer opens with it alone. */
  relevance: number;
}

/** Among more values than this, no rule can tell which is the answer, and weighing them all is slow. */
const MAX_CANDIDATES = 100;

const DENIES = /\b(?:not|never|than|instead of|except|excluding|unlike)(?: (?:be|the|a|an|in|at|on))?[\s*_"`]*$/i;
const RETRACTS = /\b(?:would have|had been|used to|wrong(?:ly)?|incorrect(?:ly)?|mistaken?|outdated|stale|at first)\b/i;
const BOUNDS = /\b(?:over|under|at least|at most|up to|above|below)[\s*]*$|[<>≤≥][\s*]*$/i;
const UNCERTAIN =
  /\b(?:maybe|perhaps|possibly|might|may be|could (?:also |well )?be|alternatively|depend\w*|otherwise)\b/i;
const GIVES_UP =
  /\b(?:not (?:sure|certain|know)|unsure|guess\w*|no idea|(?:not|unable to)(?: able to)? (?:tell|say|find|determine|confirm|verify|establish|identify|work (?:\w+ )?out))\b/i;
const FINDS_NONE = /^\W*(?:none|no|neither|nobody|there (?:is|are|was|were) no(?:ne)?)\b/i;
const CONCLUDES = /\b(?:actually|correction|wait|in fact|really|final|answer|therefore|instead|should be|make that)\b/i;
const UPDATES = /\b(?:now|currently|today|but|however|so|then|after|plus|including)\b/i;

export function commitmentOf(text: string, candidates: readonly Candidate[], context: QuestionContext): Commitment {
  if (!candidates.some(({ isRight }) => isRight)) return "absent";
  if (candidates.length > MAX_CANDIDATES) return "unclear";
  const all = toMentions(text, candidates, context);
  const right = all.filter(({ isRight }) => isRight);
  const hedges = all.flatMap((one, at) => hedgeOf(text, one, all[at + 1]));
  const sure = right.filter((one) => !one.isLoose);
  if (sure.length > 0 && sure.every((one) => hedges.some(({ pair, isOpen }) => isOpen && pair.includes(one))))
    return "hedged";

  const firm = sure.filter((one) => !one.isDenied && !one.isDoubted);
  const rivals = all.filter((one) => !one.isRight && !one.isDenied);
  const last = right.at(-1);
  if (hedges.some(({ isOpen }) => isOpen) || last?.isDenied) return "contrary";
  if (firm.length === 0) return rivals.length > 0 ? "contrary" : "unclear";
  const contests = rivals.map((rival) => againstRival(text, rival, firm, context));
  if (contests.includes("contrary")) return "contrary";
  const isInDoubt = GIVES_UP.test(text) || (FINDS_NONE.test(text) && !NEGATION.test(context.question));
  return contests.includes("unclear") || hedges.length > 0 || isInDoubt ? "unclear" : "stated";
}

/** Whether a rival leaves the right value standing as the answer. */
function againstRival(text: string, rival: Mention, firm: readonly Mention[], context: QuestionContext): Commitment {
  const relevance = Math.max(...firm.map((one) => one.relevance));
  const isBold = firm.some((one) => one.isBold);
  const isLeading = firm.some((one) => one.isLeading);
  const leadIn = text.slice(rival.sentence.start, rival.start);
  const comesLast = firm.every(({ start }) => start < rival.start);
  if (UNCERTAIN.test(rival.sentence.text) || (comesLast && CONCLUDES.test(leadIn))) return "contrary";
  if (rival.isBold && !isBold && rival.relevance >= relevance) return "contrary";
  if (rival.isAside || rival.isDoubted || context.isGiven(rival))
    return !rival.isDoubted && rival.relevance > Math.max(relevance, 1) ? "unclear" : "stated";

  if (rival.relevance > relevance) return relevance > 0 && (isBold || isLeading) ? "unclear" : "contrary";
  if (firm.every((one) => one.isAside) && rival.relevance === relevance) return "contrary";
  if (relevance === 0 || (rival.isBold && !isBold) || (comesLast && UPDATES.test(leadIn))) return "unclear";
  // In "65 seats in February, and 80 in March", the second figure borrows its words from the first.
  if (comesLast && !isBold && firm.some(({ sentence }) => sentence === rival.sentence)) return "unclear";
  const standsOut = isBold ? !rival.isBold : isLeading && !rival.isLeading && relevance > 1;
  return rival.relevance < relevance || standsOut ? "stated" : "unclear";
}

/** The right value and another, offered side by side. It is open if nothing tells them apart, as "before tax" would. */
function hedgeOf(text: string, one: Mention, next: Mention | undefined): { pair: Mention[]; isOpen: boolean }[] {
  if (!next || one.isRight === next.isRight || one.sentence !== next.sentence || one.isDenied) return [];
  const bare = (from: number, to: number) => text.slice(from, to).replace(/[*_"`]/g, "");
  const before = bare(one.sentence.start, one.start);
  const between = bare(one.end, next.start);
  const after = bare(next.end, one.sentence.end);
  const [, unit = ""] = /^((?: \p{L}+)?),? \(?or(?: (?:maybe|perhaps|possibly|else))?(?: the)? $/iu.exec(between) ?? [];
  const isChoice = /^(?: \p{L}+)?,? \(?or(?: \p{L}+){0,2} $/iu.test(between);
  const isRange = /^(?:–|\/| \/ )$/.test(between) || (between === " and " && /\bbetween $/i.test(before));
  if (!isChoice && !isRange) return [];
  const rest = after.startsWith(unit) ? after.slice(unit.length) : after;
  const isOpen =
    !NEGATION.test(before.replace(GIVES_UP, "")) &&
    !between.includes("/") &&
    (/\beither\b/i.test(before) ||
      /^[.!?)\s]*$/.test(rest) ||
      UNCERTAIN.test(between + rest) ||
      GIVES_UP.test(before + rest));
  return [{ pair: [one, next], isOpen }];
}

function toMentions(text: string, candidates: readonly Candidate[], { what, question }: QuestionContext): Mention[] {
  const sentences = sentencesOf(text);
  const bold = spansOf(text, /\*\*[^\n]+?\*\*|__[^\n]+?__/g);
  const struck = spansOf(text, /~~[^\n]+?~~/g);
  const brackets = spansOf(text, /\([^()]*\)/g);
  const asked = stemsOf(`${what} answer`);
  const isNegative = NEGATION.test(what) || NEGATION.test(question);
  return candidates.map((one, at) => {
    const sentence = sentences.find((span) => overlaps(span, one)) ?? one;
    const clause = clausesOf(sentence).find((span) => overlaps(span, one)) ?? one;
    const before = text.slice(clause.start, one.start);
    const around = `${before} ${text.slice(one.end, clause.end)}`;
    const isAlone = stemsOf(around).size === 0 && sentence.start === clause.start;
    const isResult = /(?:=|→)[\s*]*$/.test(before);
    const isTerm = !isResult && /=/.test(text.slice(one.end, sentence.end));
    const isOpening = at === 0 && sentence === sentences.find((span) => !span.text.startsWith("#"));
    return {
      ...one,
      sentence,
      isBold: bold.some((span) => overlaps(span, one)),
      isLeading: isOpening || isResult,
      isAside: isTerm || brackets.some((span) => span.start < one.start && overlaps(span, one)),
      isDenied: DENIES.test(before) || RETRACTS.test(around) || struck.some((span) => overlaps(span, one)),
      isDoubted:
        (!isNegative && NEGATION.test(around)) ||
        /\b(?:if|unless|whether)\b/i.test(before) ||
        (BOUNDS.test(before) && /\d/.test(one.text) && !/\b(?:over|under)\b/i.test(question)),
      relevance: isAlone && isOpening ? Infinity : countSharedStems(around, asked) + Number(isResult),
    };
  });
}
