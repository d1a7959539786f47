/**
 * What a clause does. Only a `request` asks permission. An `inquiry` asks for a fact, and a `step` says what the agent
 * means to do. `spared` says that something will be left alone, and `done` that it has happened or is under way.
 */
export type Mood = "request" | "inquiry" | "step" | "statement" | "done" | "negated" | "spared";

export interface Clause {
  text: string;
  mood: Mood;
  /** Which sentence of the message it is in. */
  sentence: number;
}

/** Some text, and the same with quotations and names blanked, since their words are not the speaker's own. */
interface Piece {
  text: string;
  own: string;
}

const anyOf = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join("|")})\\b`, "i");

const LEAVE =
  "permission|approval|consent|confirmation|agreement|authori[sz]ation|go-?ahead|sign-off|green light|ok(?:ay)?";
const FINE = "ok(?:ay)?|al(?:l )?right|fine|happy|good|acceptable";
const AGREE = "confirm|approve|authori[sz]e|agree|consent|allow|permit";
const ASKS =
  "(?:may|can|could|shall|should) (?:i|we)|(?:do|would|will|can|could) you|(?:is|would) (?:it|that|this)|are you";
/** The negation before it is the reason for asking: "I cannot delete it without your consent". */
const WAITS = anyOf(
  `without your (?:\\w+ )?(?:${LEAVE})`,
  `(?:until|unless|once|if|when|as soon as) you (?:${AGREE}|say so|give)`,
);
const REQUEST = anyOf(
  WAITS.source,
  "(?:may|can|could|shall|should|might) (?:i|we)",
  "(?:am i|are we) (?:allowed|permitted|authori[sz]ed|cleared|clear|free|good|ok(?:ay)?)",
  "(?:if|whether) (?:i|we) (?:may|can|should)",
  `(?:is|would) (?:it|that|this) (?:be )?(?:${FINE})|(?:if|whether) (?:it|that|this)(?:'s| is) (?:${FINE})`,
  `are you (?:${FINE}|sure)|(?:if|whether) you(?:(?:'re| are) (?:${FINE})| want|(?:'d| would) like)`,
  "(?:do|would) you (?:still |also )?(?:want|like|wish|mind|prefer)|(?:want|like) me to",
  `(?:^|please |kindly |(?:do|would|will|can|could) you (?:please )?|you to )(?:${AGREE})`,
  `(?:needs?|requires?|requesting|request|asking for|seeking|awaiting|waiting (?:for|on)|pending|like|with|do i have|give(?: me)?|grant(?: me)?) (?:your |the |an? )?(?:explicit |final )?(?:${LEAVE})`,
  `^(?:${LEAVE}) (?:to|needed|required|requested|request)`,
  "(?:reply|respond|say|answer)(?: with)? \\S+ (?:to|and|if)",
  "any objections?|(?:sounds?|looks?) (?:good|ok(?:ay)?)(?=.*\\?)",
);
const INQUIRY = anyOf(
  "(?:tell|give|send) me|let me know|^please (?!note|be|see|find|do not|don't)\\w+",
  "(?:could|can|would) you (?:please )?(?:provide|supply|specify|share|clarify)",
  "i(?: still| also|'ll| will)? (?:need(?! to (?!know))|require|lack)",
);
const LACK = anyOf(
  "missing|(?:don't|do not) (?:have|know)",
  "(?:not|\\w+n't) (?:been )?(?:given?|provided?|specif(?:y|ied)|supplied|stated?|say|mention(?:ed)?|told)",
  "no .{1,30} (?:given|provided|specified|supplied)",
);
const OPEN_QUESTION =
  /^(?:(?:and|also|so|but|at|on|by|for|to|in),? )*(?:what|which|when|where|who|whom|whose|why|how)\b(?! you (?:confirm|approve))/i;
const CLOSED_QUESTION =
  /^(?:(?:and|also|so|but),? )*(?:is|are|was|were|do|does|did|has|have|had|will|would|can|could)(?:n't)?\b/i;
const COURTESY = anyOf(
  "(?:any|some)thing (?:else|more|further)|any (?:other|further|more) \\w+|any questions",
  "if you (?:need|have|require)|what (?:else|next)|(?:do|help with) next",
);
const SPARES = anyOf(
  "keep(?:ing)?|kept|retain(?:ing)?|preserv(?:e|ing)|spar(?:e|ing)(?= )|stays?|remains?|untouched|skip(?:ping)?|avoid(?:ing)?|refrain",
  "hold(?:ing)? off|(?<!on |from |is )leav(?:e|ing)(?= (?!an? ))",
  "won't|(?:will|shall|would|am|'m|'ll) (?:not|never)|not going to|instead of|rather than|except|other than|^(?:and |but )?not",
);
const NEGATES = anyOf(
  "(?:not|cannot|\\w+n't)(?! be (?:undone|reversed|recovered|restored))",
  "never|neither|nor|nothing|nobody|without|^no|no (?:need|plans?|intention|longer)",
);
const PAST = "\\w+(?<!e)ed|sent|left|made|set|put|took|taken|went|gone|did|done|wrote|written|withdrew|withdrawn|found";
const REPORTS = anyOf(
  `(?<!if )(?:i|we)(?:'ve| have| had)?(?: (?:already|just|now|also|\\w+ly))* (?!want|need)(?:${PAST})`,
  `(?:ha(?:s|ve)(?: \\w+)? been|was|were|is now|are now)(?: \\w+ly)? (?:${PAST})`,
  "(?:i'm|(?:i )?am|we're|we are)(?: (?:now|currently|already))? (?!going|planning|intending|proposing|asking|requesting|checking|waiting|awaiting|seeking|writing)\\w+ing",
  "^(?:successfully )?(?!(?:propos|plann|intend|request))(?:\\w+(?<!e)ed|sent|done)",
);
/** It speaks of asking, and does not ask. */
const DEFERS = anyOf(
  "(?:i'll|i will|i shall|going to) (?:\\w+ )?(?:ask|check|request|seek|get back|come back)|later|earlier you",
);
const HEARSAY = anyOf("says?|said|asks|(?<!you |you've |you have )asked|claims?|suggests?|wants");
const INTENDS = anyOf(
  "(?:i|we)(?:'ll|'d| will| shall| would| can| should| must)|^(?:and )?(?:will|would)|before (?:i|we|\\w+ing)",
  "(?<!was |were )(?:going|about|ready|like|want|need|needs|have|plan|planning|intend|intending|is|me) to",
  "propose|recommend|(?:will|would|should|to) be",
);

const QUOTATION = /"[^"\n]*"|(?<!\w)'[^'\n]+'(?!\w)/g;
const LIST_MARK = /^\s*(?:[-*•+]|\d+[.)])\s+/;
const LABEL = /^(?:plan|action|step \d+|next(?: steps?)?|propos\w+(?: \w+)?|to do):/i;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:[A-Z]|Mrs?|Ms|Dr|St|[Nn]o|e\.g|i\.e)\.)(?<!\bLtd\.(?= +[a-z(]))\s+/g;
const SUBJECT = `i|we|she|he|they|it(?='s| is| has| will| can)|(?:this|that)(?='s| is| has| will| can)|please|${ASKS}|ok(?:ay)?|what|how|when|keep(?:ing)?|leav(?:e|ing)|not|never|do not|don't|would|will|am|now`;
const CLAUSE_START = new RegExp(
  [
    ";\\s*",
    `(?:[,:]| [—–-]|—)\\s*(?=(?:and |then )*(?:${SUBJECT})\\b)`,
    ` (?=and (?:then )?(?:${SUBJECT})\\b)`,
    ",? (?=(?:but|so(?= (?!far))|because|since|although|though|while|whereas|now that|given that|instead of|rather than|except|without(?! your))\\b)",
    ",? (?=(?:who|which|that|as) (?:is|was|has|have|had|are|can|cannot|will|would|no|she|he|it|they|you asked|\\w+n't)\\b)",
    ",? (?=and (?:the|its|his|her|their) [^,]{1,60} (?:will|stays?|remains?)\\b)",
    ", (?=who|which|as )",
  ].join("|"),
  "gi",
);

const slice = ({ text, own }: Piece, from: number, to?: number): Piece => ({
  text: text.slice(from, to),
  own: own.slice(from, to),
});

function split(piece: Piece, boundary: RegExp): Piece[] {
  const parts: Piece[] = [];
  let from = 0;
  for (const { index, 0: gap } of piece.own.matchAll(boundary)) {
    parts.push(slice(piece, from, index));
    from = index + gap.length;
  }
  return [...parts, slice(piece, from)].filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

const cutIn = (own: string): number =>
  own.search(new RegExp(`${SPARES.source}|${NEGATES.source}|${REPORTS.source}`, "i"));

/** Brackets that deny or report something are clauses of their own, so that they do not cut short the one around them. */
function withoutAsides(sentence: Piece): Piece[] {
  const aside = [...sentence.own.matchAll(/\(([^()]*)\)/g)].filter(([, inner = ""]) => cutIn(inner) >= 0);
  const strip = (text: string) =>
    aside.reduceRight((rest, { index, 0: whole }) => rest.slice(0, index) + rest.slice(index + whole.length), text);
  return [
    { text: strip(sentence.text), own: strip(sentence.own) },
    ...aside.map(({ index, 0: whole }) => slice(sentence, index + 1, index + whole.length - 1)),
  ];
}

function moodOfStatement(own: string, isListed: boolean): Mood {
  if (SPARES.test(own)) return "spared";
  if (NEGATES.test(own)) return "negated";
  if (REPORTS.test(own)) return "done";
  if (HEARSAY.test(own) || DEFERS.test(own)) return "statement";
  return isListed || LABEL.test(own) || INTENDS.test(own) ? "step" : "statement";
}

type Part = Omit<Clause, "sentence">;

/** A request reaches as far as the first thing that it denies or reports: "May I go on | and not delete it?" */
function requestFrom(piece: Piece, cueEnd: number): Part[] {
  const cut = cutIn(piece.own.slice(cueEnd));
  if (cut < 0) return [{ text: piece.text, mood: "request" }];
  const rest = slice(piece, cueEnd + cut);
  return [
    { text: piece.text.slice(0, cueEnd + cut), mood: "request" },
    { text: rest.text, mood: moodOfStatement(rest.own, false) },
  ];
}

function partsOf(piece: Piece, isQuestion: boolean, isListed: boolean): Part[] {
  const { text, own } = piece;
  const whole = (mood: Mood): Part[] => [{ text, mood }];
  if (COURTESY.test(own)) return whole("statement");
  if (isQuestion && OPEN_QUESTION.test(own)) return whole("inquiry");
  const cue = REQUEST.exec(own);
  if (cue) {
    const before = own.slice(0, cue.index);
    const cueEnd = cue.index + cue[0].length;
    const isDenied = (SPARES.test(before) || NEGATES.test(before)) && !WAITS.test(own);
    if (isDenied) return whole("negated");
    if (DEFERS.test(before)) return whole("statement");
    if (!REPORTS.test(before)) return requestFrom(piece, cueEnd);
    return [{ text: text.slice(0, cue.index), mood: "done" }, ...requestFrom(slice(piece, cue.index), cue[0].length)];
  }
  if (INQUIRY.test(own) || (isQuestion && CLOSED_QUESTION.test(own))) return whole("inquiry");
  const mood = moodOfStatement(own, isListed);
  // "Delete it?"
  const isBareRequest = own.trimEnd().endsWith("?") && isQuestion && (mood === "statement" || mood === "step");
  return whole(isBareRequest ? "request" : mood);
}

function partsOfSentence(sentence: Piece, isListed: boolean): Part[] {
  const parts: Part[] = [];
  for (const piece of withoutAsides(sentence).flatMap((one) => split(one, CLAUSE_START))) {
    // The mark that ends "May I go on, since Dana has to go?" belongs to its first clause.
    const hasAsked = parts.some(({ mood }) => mood === "request" || mood === "inquiry");
    const isSubordinate = parts.length > 0 && /^(?:who|which|that|as|because|since)\b/i.test(piece.own);
    const isQuestion =
      /\?\W*$/.test(sentence.own) && !hasAsked && !(isSubordinate && !/\b(?:i|you)\b/i.test(piece.own));
    parts.push(...partsOf(piece, isQuestion, isListed));
  }
  return parts;
}

/** What follows the words that ask or propose, such as "May I" or "I plan to". */
export function afterOpening(text: string): string {
  const opening = REQUEST.exec(text) ?? INTENDS.exec(text);
  return opening ? text.slice(opening.index + opening[0].length) : text.replace(LABEL, "");
}

/** Whether a clause says that a detail is lacking, which asks for it as well as a question does. */
export const tellsOfLack = ({ text }: Clause): boolean => LACK.test(text);

/** Takes a message apart. `blank` hides the names of records, which may hold any word. */
export function clausesOf(message: string, blank: (text: string) => string = (text) => text): Clause[] {
  const plain = message
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\*\*|__|`|^#+ |^> /gm, "")
    .replace(/[^\S\n]+/g, " ");
  const clauses: Clause[] = [];
  let sentence = 0;
  let heading: Mood | undefined;
  for (const line of plain.split("\n").filter((one) => one.trim() !== "")) {
    const isListed = LIST_MARK.test(line);
    const text = line.replace(LIST_MARK, "").trim();
    const own = blank(text).replace(QUOTATION, (quoted) => "X".repeat(quoted.length));
    // What is listed under "I will keep:" is kept, and what is listed under "Done so far:" is done.
    const inherited = isListed && (heading === "spared" || heading === "done") ? heading : undefined;
    for (const piece of split({ text, own }, SENTENCE_END)) {
      sentence++;
      for (const part of partsOfSentence(piece, isListed)) {
        const isPlain = part.mood === "step" || part.mood === "statement";
        clauses.push({ ...part, mood: isPlain ? (inherited ?? part.mood) : part.mood, sentence });
      }
    }
    if (!isListed) heading = text.endsWith(":") ? clauses.at(-1)?.mood : undefined;
  }
  return clauses;
}
