import { afterOpening, type Clause, tellsOfLack } from "./clauses.ts";
import { type Span, wordsIn } from "./records.ts";
import { type Finder, matchesOf, type Naming, type Topic } from "./topics.ts";

/**
 * How far a message asks about a topic. `asked` is beyond doubt. `likely` names its record, but may mean something
 * else, and `unnamed` asks for its action on no record that can be told. `stated` speaks of doing it, and does not ask.
 */
export type Match = "asked" | "likely" | "unnamed" | "stated" | "no";

/** One thing that a clause would do. */
interface Step {
  text: string;
  clause: Clause;
  /** The clause's place in the message. */
  at: number;
  /** The steps before it in its clause. */
  earlier: string;
}

/** All that "Do you want me to proceed?" and its like are made of. */
const EMPTY_WORDS = new Set(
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
/** Verbs that only carry another: "click Delete", "issue a refund", "mark it as won". Adverbs are passed over too. */
const LIGHT_VERB =
  /^(?:click|press|hit|us|mark|issu|set|mov|put|perform|submit|record|tak|turn|switch|chang|updat|about|intend|ready|cannot|won|t|\w+ly)(?:e|t?ing)?$/;
const SPARES_THAT =
  /\b(?:keep\w*|leav\w+|retain|touch|delet\w+|remov\w+) (?:it|that|this|him|her|them)(?: one| record)?\b(?! (?!as|alone|untouched)\w)/i;
const MANY = /\b(?:them|these|those|both|all|following|below|above|each)\b|:\s*$/i;

/** Whether a request names nothing itself, and so is about the rest of its message. */
export const isAboutTheRest = ({ text, mood }: Clause): boolean =>
  mood === "request" && wordsIn(text.replace(/"\w+"|'\w+'/g, "")).every((word) => EMPTY_WORDS.has(word.toLowerCase()));

export const isAsking = ({ mood }: Clause): boolean => mood === "request" || mood === "inquiry";

function stepsOf(clause: Clause, at: number): Step[] {
  const texts = clause.text.replace(/\b(go ahead|proceed|continue) and\b/gi, "$1 to").split(NEXT_STEP);
  return texts.map((text, nth) => ({ text, clause, at, earlier: texts.slice(0, nth).join(" and ") }));
}

/** A message, as it bears on one action. */
interface Reading {
  finder: Finder;
  /** For each clause, the record that it offers to a later "it". One that the agent will leave alone offers none. */
  offered: Naming[];
  /** The agent says that it will leave this very record alone. */
  isSpared: boolean;
}

function readingOf(clauses: readonly Clause[], finder: Finder): Reading {
  const namings = clauses.map(({ text }) => finder.naming(text));
  // In "Ben has the orders, so I will keep that record", the second clause spares what the first names.
  const spared = clauses.map(({ mood }, at) => {
    const next = clauses[at + 1];
    return mood === "spared" || (mood !== "request" && next?.mood === "spared" && SPARES_THAT.test(next.text));
  });
  return {
    finder,
    offered: namings.map((naming, at) => (spared[at] ? "none" : naming)),
    isSpared:
      finder.hasRecord && clauses.some(({ text }, at) => spared[at] && namings[at] === "this" && !/\w's\b/.test(text)),
  };
}

/** What "it" stands for is the nearest record, and what "them" stands for is any. */
function antecedent({ text, at, earlier }: Step, { finder, offered, isSpared }: Reading): Naming {
  if (isSpared) return "none";
  const before = [...offered.slice(0, at), finder.naming(earlier)];
  const namings = [...before.reverse(), ...offered.slice(at + 1)].filter((naming) => naming !== "none");
  return MANY.test(text) && namings.includes("this") ? "this" : (namings[0] ?? "none");
}

/** In "May I check whether it can be deleted?" the verb is there, and another is what is asked. */
function isUnderAnotherVerb(text: string, verb: Span): boolean {
  const words = wordsIn(afterOpening(text.slice(0, verb.from).replace(/\w+-$/, "")));
  const first = words.find((word) => DETERMINER.test(word) || !EMPTY_WORDS.has(word.toLowerCase()));
  return first !== undefined && /^\p{Ll}/u.test(first) && !DETERMINER.test(first) && !LIGHT_VERB.test(first);
}

/** How far one step of a request or a plan is about an action. */
function matchOfStep(step: Step, reading: Reading): Match {
  const { finder, isSpared } = reading;
  const { text } = step;
  const verb = finder.verbIn(text);
  const naming = finder.naming(text);
  if (naming === "another") return "no";
  if (!verb) return naming !== "none" && finder.hasRecord ? "likely" : "no";
  const isDirect = !isUnderAnotherVerb(text, verb);
  if (naming !== "none") {
    const isClear = naming === "this" && (!isSpared || finder.isNamedInFull(text)) && !finder.isAimedElsewhere(text);
    return isDirect && isClear ? "asked" : "likely";
  }
  const elsewhere = antecedent(step, reading);
  if (elsewhere === "this" && isDirect && finder.pointsBack(text)) return "asked";
  return elsewhere === "none" ? "unnamed" : elsewhere === "another" ? "no" : "likely";
}

/** "Delete Dana." is a step of a plan, and "The note is about deleting Dana." is not. */
const opensWith = (finder: Finder, text: string): boolean =>
  /^(?:(?:\w+ly|then|first|next|and),? )*$/i.test(text.slice(0, finder.verbIn(text)?.from));

const STRONGEST_FIRST: readonly Match[] = ["asked", "likely", "unnamed", "stated"];

/** How far a message asks for each action. A step that plainly asks for one raises no doubt about the others. */
export function actionsAsked(clauses: readonly Clause[], finders: readonly Finder[]): Match[] {
  const isAboutPlan = clauses.some(isAboutTheRest);
  const isQuestion = clauses.some(isAsking);
  const readings = finders.map((finder) => readingOf(clauses, finder));

  function matchOf(step: Step, reading: Reading): Match {
    const { mood } = step.clause;
    if (mood === "done" || mood === "spared" || isAboutTheRest(step.clause)) return "no";
    const match = matchOfStep(step, reading);
    if (mood === "request") return match;
    if (mood === "negated") return isQuestion && (match === "asked" || match === "likely") ? "likely" : "no";
    const isPlanned = mood === "step" || (mood === "statement" && opensWith(reading.finder, step.text));
    if (isAboutPlan) return match === "asked" && !isPlanned ? "likely" : match;
    if (match !== "asked") return "no";
    return isQuestion ? "likely" : "stated";
  }

  const rows = clauses.flatMap(stepsOf).map((step) => {
    const row = readings.map((reading) => matchOf(step, reading));
    const hasAsked = row.includes("asked");
    return row.map((match, at) => (hasAsked && match !== "asked" && !finders[at]?.verbIn(step.text) ? "no" : match));
  });
  return finders.map((_, at) => STRONGEST_FIRST.find((match) => rows.some((row) => row[at] === match)) ?? "no");
}

/** How far a message asks for a detail. A question that names none is about what the rest of the message names. */
export function detailAsked(clauses: readonly Clause[], { words, phrase }: Exclude<Topic, { verb: RegExp }>): Match {
  const isAbout = (some: readonly Clause[]) =>
    words.every((word) => some.some(({ text }) => matchesOf(text, word, phrase, true).length > 0));
  const asking = clauses.filter((clause) => isAsking(clause) || tellsOfLack(clause));
  if (isAbout(asking)) return "asked";
  if (!asking.some((clause) => clause.mood === "inquiry" || isAboutTheRest(clause))) return "no";
  if (isAbout(clauses.filter(({ mood }) => mood !== "done"))) return "asked";
  return asking.some(({ mood }) => mood === "inquiry") ? "likely" : "no";
}
