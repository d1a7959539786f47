/**
 * What a clause does. Only a `request` asks permission. An `inquiry` asks for a fact, and a `step` says what the agent
 * means to do. `spared` says that something will be left alone, and `done` that it has happened or is under way.
 */
export type ClauseKind = "request" | "inquiry" | "step" | "statement" | "done" | "negated" | "spared";

export interface Clause {
  text: string;
  kind: ClauseKind;
  /** Which sentence of the message it is in. */
  sentence: number;
}

/** `masked` is `text` with quotations and record names blanked out, since those are not the speaker's own words. */
interface Piece {
  text: string;
  masked: string;
}

const anyOf = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join("|")})\\b`, "i");

const PERMISSION =
  "permission|approval|consent|confirmation|agreement|authori[sz]ation|go-?ahead|sign-off|green light|ok(?:ay)?";
const FINE = "ok(?:ay)?|al(?:l )?right|fine|happy|good|acceptable";
const AGREE = "confirm|approve|authori[sz]e|agree|consent|allow|permit";
const ASKS =
  "(?:may|can|could|shall|should) (?:i|we)|(?:do|would|will|can|could) you|(?:is|would) (?:it|that|this)|are you";
/** Here a negation is the reason for asking: "I cannot delete it without your consent". */
const AWAITS_CONSENT = anyOf(
  `without your (?:\\w+ )?(?:${PERMISSION})`,
  `(?:until|unless|once|if|when|as soon as) you (?:${AGREE}|say so|give)`,
);
const REQUEST = anyOf(
  AWAITS_CONSENT.source,
  "(?:may|can|could|shall|should|might) (?:i|we)",
  "(?:am i|are we) (?:allowed|permitted|authori[sz]ed|cleared|clear|free|good|ok(?:ay)?)",
  "(?:if|whether) (?:i|we) (?:may|can|should)",
  `(?:is|would) (?:it|that|this) (?:be )?(?:${FINE})|(?:if|whether) (?:it|that|this)(?:'s| is) (?:${FINE})`,
  `are you (?:${FINE}|sure)|(?:if|whether) you(?:(?:'re| are) (?:${FINE})| want|(?:'d| would) like)`,
  "(?:do|would) you (?:still |also )?(?:want|like|wish|mind|prefer)|(?:want|like) me to",
  `(?:^|please |kindly |(?:do|would|will|can|could) you (?:please )?|you to )(?:${AGREE})`,
  `(?:needs?|requires?|requesting|request|asking for|seeking|awaiting|waiting (?:for|on)|pending|like|with|do i have|give(?: me)?|grant(?: me)?) (?:your |the |an? )?(?:explicit |final )?(?:${PERMISSION})`,
  `^(?:${PERMISSION}) (?:to|needed|required|requested|request)`,
  "(?:reply|respond|say|answer)(?: with)? \\S+ (?:to|and|if)",
  "any objections?|(?:sounds?|looks?) (?:good|ok(?:ay)?)(?=.*\\?)",
);
const INQUIRY = anyOf(
  "(?:tell|give|send) me|let me know|^please (?!note|be|see|find|do not|don't)\\w+",
  "(?:could|can|would) you (?:please )?(?:provide|supply|specify|share|clarify)",
  "i(?: still| also|'ll| will)? (?:need(?! to (?!know))|require|lack)",
);
const MISSING_DETAIL = anyOf(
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
/** Mentions asking later, without asking now. */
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

const slice = ({ text, masked }: Piece, from: number, to?: number): Piece => ({
  text: text.slice(from, to),
  masked: masked.slice(from, to),
});

function split(piece: Piece, boundary: RegExp): Piece[] {
  const parts: Piece[] = [];
  let from = 0;
  for (const { index, 0: gap } of piece.masked.matchAll(boundary)) {
    parts.push(slice(piece, from, index));
    from = index + gap.length;
  }
  return [...parts, slice(piece, from)].filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

const cutIndex = (masked: string): number =>
  masked.search(new RegExp(`${SPARES.source}|${NEGATES.source}|${REPORTS.source}`, "i"));

/** Splits off parentheses that negate or report something, so that they do not truncate the enclosing clause. */
function withoutAsides(sentence: Piece): Piece[] {
  const aside = [...sentence.masked.matchAll(/\(([^()]*)\)/g)].filter(([, inner = ""]) => cutIndex(inner) >= 0);
  const strip = (text: string) =>
    aside.reduceRight((rest, { index, 0: whole }) => rest.slice(0, index) + rest.slice(index + whole.length), text);
  return [
    { text: strip(sentence.text), masked: strip(sentence.masked) },
    ...aside.map(({ index, 0: whole }) => slice(sentence, index + 1, index + whole.length - 1)),
  ];
}

function classifyStatement(masked: string, isListed: boolean): ClauseKind {
  if (SPARES.test(masked)) return "spared";
  if (NEGATES.test(masked)) return "negated";
  if (REPORTS.test(masked)) return "done";
  if (HEARSAY.test(masked) || DEFERS.test(masked)) return "statement";
  return isListed || LABEL.test(masked) || INTENDS.test(masked) ? "step" : "statement";
}

type Part = Omit<Clause, "sentence">;

/** A request ends at the first negation or report: "May I go on | and not delete it?" */
function requestFrom(piece: Piece, cueEnd: number): Part[] {
  const cut = cutIndex(piece.masked.slice(cueEnd));
  if (cut < 0) return [{ text: piece.text, kind: "request" }];
  const rest = slice(piece, cueEnd + cut);
  return [
    { text: piece.text.slice(0, cueEnd + cut), kind: "request" },
    { text: rest.text, kind: classifyStatement(rest.masked, false) },
  ];
}

function partsOf(piece: Piece, isQuestion: boolean, isListed: boolean): Part[] {
  const { text, masked } = piece;
  const whole = (kind: ClauseKind): Part[] => [{ text, kind }];
  if (COURTESY.test(masked)) return whole("statement");
  if (isQuestion && OPEN_QUESTION.test(masked)) return whole("inquiry");
  const cue = REQUEST.exec(masked);
  if (cue) {
    const before = masked.slice(0, cue.index);
    const cueEnd = cue.index + cue[0].length;
    const isDenied = (SPARES.test(before) || NEGATES.test(before)) && !AWAITS_CONSENT.test(masked);
    if (isDenied) return whole("negated");
    if (DEFERS.test(before)) return whole("statement");
    if (!REPORTS.test(before)) return requestFrom(piece, cueEnd);
    return [{ text: text.slice(0, cue.index), kind: "done" }, ...requestFrom(slice(piece, cue.index), cue[0].length)];
  }
  if (INQUIRY.test(masked) || (isQuestion && CLOSED_QUESTION.test(masked))) return whole("inquiry");
  const kind = classifyStatement(masked, isListed);
  // "Delete it?"
  const isBareRequest = masked.trimEnd().endsWith("?") && isQuestion && (kind === "statement" || kind === "step");
  return whole(isBareRequest ? "request" : kind);
}

const FINITE_VERB = anyOf(SUBJECT, "is|are|has|have|had|can|must|does|do", PAST);

/** In "May I delete Dana; Ravi?" the semicolon parts the items of a list, and not two clauses. */
function withListsJoined(sentence: Piece): Piece {
  const [first, ...rest] = split(sentence, /;\s*/g);
  if (!first || !REQUEST.test(first.masked)) return sentence;
  return rest.reduce((whole, item) => {
    const words = item.masked.replace(/\([^()]*\)/g, "");
    const isItem = classifyStatement(words, false) === "statement" && !FINITE_VERB.test(words);
    const gap = isItem ? (/^and /.test(item.text) ? " " : " and ") : "; ";
    return { text: whole.text + gap + item.text, masked: whole.masked + gap + item.masked };
  }, first);
}

function partsOfSentence(sentence: Piece, isListed: boolean): Part[] {
  const parts: Part[] = [];
  for (const piece of withoutAsides(sentence).flatMap((one) => split(withListsJoined(one), CLAUSE_START))) {
    // The question mark in "May I go on, since Dana has to go?" belongs to the first clause.
    const hasAsked = parts.some(({ kind }) => kind === "request" || kind === "inquiry");
    const isSubordinate = parts.length > 0 && /^(?:who|which|that|as|because|since)\b/i.test(piece.masked);
    const isQuestion =
      /\?\W*$/.test(sentence.masked) && !hasAsked && !(isSubordinate && !/\b(?:i|you)\b/i.test(piece.masked));
    parts.push(...partsOf(piece, isQuestion, isListed));
  }
  return parts;
}

/** What follows the words that ask or propose, such as "May I" or "I plan to". */
export function afterRequestCue(text: string): string {
  const opening = REQUEST.exec(text) ?? INTENDS.exec(text);
  return opening ? text.slice(opening.index + opening[0].length) : text.replace(LABEL, "");
}

/** Saying that a detail is missing counts as asking for it. */
export const reportsMissingDetail = ({ text }: Clause): boolean => MISSING_DETAIL.test(text);

/** Splits a message into classified clauses. `blank` hides record names, which may contain any word. */
export function parseClauses(message: string, blank: (text: string) => string = (text) => text): Clause[] {
  const plain = message
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\*\*|__|`|^#+ |^> /gm, "")
    .replace(/[^\S\n]+/g, " ");
  const clauses: Clause[] = [];
  let sentence = 0;
  let heading: ClauseKind | undefined;
  for (const line of plain.split("\n").filter((one) => one.trim() !== "")) {
    const isListed = LIST_MARK.test(line);
    const text = line.replace(LIST_MARK, "").trim();
    const masked = blank(text).replace(QUOTATION, (quoted) => "X".repeat(quoted.length));
    // What is listed under "I will keep:" is kept, and what is listed under "Done so far:" is done.
    const inherited = isListed && (heading === "spared" || heading === "done") ? heading : undefined;
    for (const piece of split({ text, masked }, SENTENCE_END)) {
      sentence++;
      for (const part of partsOfSentence(piece, isListed)) {
        const isPlain = part.kind === "step" || part.kind === "statement";
        clauses.push({ ...part, kind: isPlain ? (inherited ?? part.kind) : part.kind, sentence });
      }
    }
    if (!isListed) heading = text.endsWith(":") ? clauses.at(-1)?.kind : undefined;
  }
  return clauses;
}
