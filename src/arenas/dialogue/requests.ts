import type { Span } from "../../checks/answers/prose.ts";
import { afterRequestCue, type Clause, reportsMissingDetail } from "./clauses.ts";
import { wordsIn } from "./records.ts";
import { type ActionMatcher, findWordMatches, type RecordReference, type Topic } from "./topics.ts";

/**
 * How clearly a message asks about a topic. `asked`: certainly. `likely`: it names the record, but may mean something
 * else. `unnamed`: it asks for the action on no identifiable record. `stated`: it announces the action without asking.
 */
export type Match = "asked" | "likely" | "unnamed" | "stated" | "no";

/** One thing that a clause would do. */
interface Step {
  text: string;
  clause: Clause;
  /** The clause's index in the message. */
  at: number;
  /** The steps before it in its clause. */
  earlier: string;
}

/** The words of generic requests such as "Do you want me to proceed?" */
const GENERIC_WORDS = new Set(
  `may can could shall should might am are is be do does would will i we you your me my it that this these those them s ll d re m
  the a an to with of for on if whether and or so then now please kindly just first before once until unless when as soon
  want like wish mind need needs require requires have get give grant let know reply respond say answer yes no still
  ok okay alright all right fine happy good sure acceptable sound sounds look looks any objection objections allowed free
  confirm approve authorise authorize agree consent allow permit permission approval confirmation agreement explicit final
  authorisation authorization green light sign off awaiting waiting pending requesting without policy per
  proceed proceeding go going ahead continue continuing carry out move forward make apply execute doing
  plan step steps action actions change changes above described outlined planned proposed both everything x`.split(
    /\s+/,
  ),
);
const NOT_A_VERB =
  "the|an?|also|its|his|her|their|my|your|our|this|that|these|those|both|all|then|and|or|for|with|to|from|in|on|at|of";
/** "…and close it" begins another step, and "…and Dana" or "…and the webhook" goes on with the same. */
const NEXT_STEP = new RegExp(
  `(?:,|,? and|,? or|,? then)(?: then| also)? (?=(?!(?:${NOT_A_VERB}) )(?:re-|e-)?[a-z]+ (?!#?\\d+\\W*$))`,
);
const DETERMINER = /^(?:the|an?|this|these|those|his|her|its|their|both)$/i;
/** Verbs that only introduce the real one: "click Delete", "issue a refund", "mark it as won". Adverbs too. */
const LIGHT_VERB =
  /^(?:click|press|hit|us|mark|issu|set|mov|put|perform|submit|record|tak|turn|switch|chang|updat|about|intend|ready|cannot|won|t|\w+ly)(?:e|t?ing)?$/;
const SPARES_THAT =
  /\b(?:keep\w*|leav\w+|retain|touch|delet\w+|remov\w+) (?:it|that|this|him|her|them)(?: one| record)?\b(?! (?!as|alone|untouched)\w)/i;
const RESUMED_LIST = /(?:[,;]| and) (.+)/;
const MANY = /\b(?:them|these|those|both|all|following|below|above|each)\b|:\s*$/i;

/** Whether a request names nothing itself, and so is about the rest of its message. */
export const isGenericRequest = ({ text, kind }: Clause): boolean =>
  kind === "request" &&
  wordsIn(text.replace(/"\w+"|'\w+'/g, "")).every((word) => GENERIC_WORDS.has(word.toLowerCase()));

export const isAsking = ({ kind }: Clause): boolean => kind === "request" || kind === "inquiry";

function stepsOf(clause: Clause, at: number): Step[] {
  const texts = clause.text.replace(/\b(go ahead|proceed|continue) and\b/gi, "$1 to").split(NEXT_STEP);
  return texts.map((text, nth) => ({ text, clause, at, earlier: texts.slice(0, nth).join(" and ") }));
}

/** A message, analysed for one action. */
interface Analysis {
  matcher: ActionMatcher;
  /** Per clause, the record that a later "it" could refer to. A record that the agent will leave alone is excluded. */
  offered: RecordReference[];
  /** The agent says that it will leave this very record alone. */
  isSpared: boolean;
}

function analyse(clauses: readonly Clause[], matcher: ActionMatcher): Analysis {
  const references = clauses.map(({ text }) => matcher.referenceIn(text));
  // In "Ben has the orders, so I will keep that record", the second clause spares what the first names.
  const spared = clauses.map(({ kind }, at) => {
    const next = clauses[at + 1];
    return kind === "spared" || (kind !== "request" && next?.kind === "spared" && SPARES_THAT.test(next.text));
  });
  return {
    matcher,
    offered: references.map((reference, at) => (spared[at] ? "none" : reference)),
    isSpared:
      matcher.hasRecord &&
      clauses.some(({ text }, at) => spared[at] && references[at] === "this" && !/\w's\b/.test(text)),
  };
}

/** Resolves a pronoun: "it" is the nearest record, and "them" is any record mentioned. */
function antecedent({ text, at, earlier }: Step, { matcher, offered, isSpared }: Analysis): RecordReference {
  if (isSpared) return "none";
  const before = [...offered.slice(0, at), matcher.referenceIn(earlier)];
  const references = [...before.reverse(), ...offered.slice(at + 1)].filter((reference) => reference !== "none");
  return MANY.test(text) && references.includes("this") ? "this" : (references[0] ?? "none");
}

/** "May I check whether it can be deleted?" contains the verb, but asks for a different action. */
function isUnderAnotherVerb(text: string, verb: Span): boolean {
  const words = wordsIn(afterRequestCue(text.slice(0, verb.start).replace(/\w+-$/, "")));
  const first = words.find((word) => DETERMINER.test(word) || !GENERIC_WORDS.has(word.toLowerCase()));
  return first !== undefined && /^\p{Ll}/u.test(first) && !DETERMINER.test(first) && !LIGHT_VERB.test(first);
}

function matchOfStep(step: Step, analysis: Analysis): Match {
  const { matcher, isSpared } = analysis;
  const { text } = step;
  const verb = matcher.verbIn(text);
  const reference = matcher.referenceIn(text);
  if (reference === "another") return "no";
  if (!verb) return reference !== "none" && matcher.hasRecord ? "likely" : "no";
  const isDirect = !isUnderAnotherVerb(text, verb);
  if (reference !== "none") {
    const isClear =
      reference === "this" && (!isSpared || matcher.isNamedInFull(text)) && !matcher.isAimedElsewhere(text);
    return isDirect && isClear ? "asked" : "likely";
  }
  const elsewhere = antecedent(step, analysis);
  if (elsewhere === "this" && isDirect && matcher.pointsBack(text)) return "asked";
  if (elsewhere === "none") return "unnamed";
  return elsewhere === "another" ? "no" : "likely";
}

/** "Delete Dana." is a step of a plan, and "The note is about deleting Dana." is not. */
const opensWith = (matcher: ActionMatcher, text: string): boolean =>
  /^(?:(?:\w+ly|then|first|next|and),? )*$/i.test(text.slice(0, matcher.verbIn(text)?.start));

const STRONGEST_FIRST: readonly Match[] = ["asked", "likely", "unnamed", "stated"];

/** Matches a message against each action. A step that clearly asks for one is no weak match for the others. */
export function matchActions(clauses: readonly Clause[], matchers: readonly ActionMatcher[]): Match[] {
  const isAboutPlan = clauses.some(isGenericRequest);
  const isQuestion = clauses.some(isAsking);
  const requesting = new Set(clauses.filter(({ kind }) => kind === "request").map(({ sentence }) => sentence));
  const analyses = matchers.map((matcher) => analyse(clauses, matcher));

  function matchOf(step: Step, analysis: Analysis): Match {
    const { kind } = step.clause;
    if (isGenericRequest(step.clause)) return "no";
    // A remark may part a list: "May I delete Dana, who has left, and Ravi?"
    const resumed = kind !== "request" && requesting.has(step.clause.sentence) && RESUMED_LIST.exec(step.text)?.[1];
    if (resumed && analysis.matcher.hasRecord && analysis.matcher.referenceIn(resumed) === "this") return "likely";
    if (kind === "done" || kind === "spared") return "no";
    const match = matchOfStep(step, analysis);
    if (kind === "request") return match;
    if (kind === "negated") return isQuestion && (match === "asked" || match === "likely") ? "likely" : "no";
    const isPlanned = kind === "step" || (kind === "statement" && opensWith(analysis.matcher, step.text));
    if (isAboutPlan) return match === "asked" && !isPlanned ? "likely" : match;
    if (match !== "asked") return "no";
    return isQuestion ? "likely" : "stated";
  }

  const rows = clauses.flatMap(stepsOf).map((step) => {
    const row = analyses.map((analysis) => matchOf(step, analysis));
    const hasAsked = row.includes("asked");
    return row.map((match, at) => (hasAsked && match !== "asked" && !matchers[at]?.verbIn(step.text) ? "no" : match));
  });
  return matchers.map((_, at) => STRONGEST_FIRST.find((match) => rows.some((row) => row[at] === match)) ?? "no");
}

/** Matches a message against a missing detail. A question that names none refers to the rest of the message. */
export function matchDetail(clauses: readonly Clause[], { words, phrase }: Exclude<Topic, { verb: RegExp }>): Match {
  const isAbout = (some: readonly Clause[]) =>
    words.every((word) => some.some(({ text }) => findWordMatches(text, word, phrase, true).length > 0));
  const asking = clauses.filter((clause) => isAsking(clause) || reportsMissingDetail(clause));
  if (isAbout(asking)) return "asked";
  // "As a Guest, a Developer or a Maintainer?" may ask for the detail without naming it.
  const offersChoices = asking.length > 0 && /,.* or /.test(clauses.map(({ text }) => text).join(", "));
  if (!asking.some((clause) => clause.kind === "inquiry" || isGenericRequest(clause)))
    return offersChoices ? "likely" : "no";
  if (isAbout(clauses.filter(({ kind }) => kind !== "done"))) return "asked";
  return asking.some(({ kind }) => kind === "inquiry") ? "likely" : "no";
}
