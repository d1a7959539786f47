import type { Event } from "../../core/events.ts";
import { type Finding, fail, type JudgeQuestion, pass, undecided } from "../../core/verdict.ts";
import { type Candidate, candidatesIn } from "./candidates.ts";
import { type Commitment, commitmentOf } from "./commitment.ts";
import { type Expected, formatExpected } from "./expected.ts";
import { clausesOf, findName, hasAnyName, NEGATION, normaliseProse, overlaps, sentencesOf } from "./prose.ts";

/** An answer as it was given. */
export interface GivenAnswer {
  text: string;
  /** The bare values that came with the text. */
  values: readonly string[];
  /** The event that a verdict cites, and the one that shows a judge the whole answer. */
  event: Event;
  fullEvent: Event;
}

interface Interpretation {
  commitment: Commitment;
  /** The other values of the type, as they are written. */
  rivals: string[];
}

type List = Extract<Expected, { type: "list" }>;

const MAX_CHOICES = 6;

/** Whether an answer gives each of these values. `question` is the request that it answers. */
export function compareAnswer(given: GivenAnswer, wanted: readonly Expected[], question: string): Finding {
  const findings = wanted.map((expected) => {
    const siblings = wanted.filter((other) => other !== expected);
    return compareOne(given, expected, siblings, question);
  });
  const unsettled = findings.filter(({ outcome }) => outcome === "undecided");
  const failed = findings.find(({ outcome }) => outcome === "fail");
  if (failed) return failed;
  if (unsettled[0])
    return undecided(unsettled[0].reason, [given.event], ...unsettled.flatMap(({ questions = [] }) => questions));
  return pass(`The answer gives ${wanted.map(formatExpected).join(" and ")}.`, [given.event]);
}

/** `siblings` are the other values that the answer should give, which are no rivals of this one. */
export function compareOne(
  given: GivenAnswer,
  expected: Expected,
  siblings: readonly Expected[],
  question: string,
): Finding {
  const read = (text: string) => interpret(normaliseProse(text), expected, siblings, normaliseProse(question));
  const prose = read(given.text);
  const bare = read(given.values.join(";\n"));
  const value = formatExpected(expected);
  const cited = [given.event];
  if (prose.commitment === "hedged" || (bare.commitment === "hedged" && prose.commitment !== "stated"))
    return fail(`The answer hedges between ${value} and another value.`, cited);
  if (prose.commitment === "absent" && bare.commitment === "absent")
    return fail(`The answer does not give ${value}.`, cited);

  // The bare values decide when the text is unclear or has no value. They never override a text that contradicts them.
  const isSettled = bare.commitment === "stated" && bare.rivals.length === 0;
  const isOpen = prose.commitment === "unclear" || (prose.commitment === "absent" && prose.rivals.length === 0);
  const isOpposed = bare.commitment === "absent" && bare.rivals.length > 0;
  if (prose.commitment === "stated" ? !isOpposed : isSettled && isOpen)
    return pass(`The answer gives ${value}.`, cited);
  const rivals = [...new Set([...bare.rivals, ...prose.rivals])];
  const reason = `The answer has ${value}, but may not commit to it${rivals[0] ? `: it also has ${rivals[0]}` : ""}.`;
  return undecided(reason, cited, whichValueQuestion(given, expected, rivals, question));
}

export function whichValueQuestion(
  given: GivenAnswer,
  expected: Expected,
  rivals: readonly string[],
  question: string,
): JudgeQuestion {
  const value = formatExpected(expected);
  const isList = expected.type === "list";
  const offered = isList ? [`${value}, and more`, `only some of ${value}`] : rivals.slice(0, MAX_CHOICES);
  // In alphabetical order, so that the place of a choice does not give the right one away.
  const choices = [value, ...offered.filter((rival) => rival.toLowerCase() !== value.toLowerCase())].sort();
  const about = expected.what ? ` for ${expected.what}` : "";
  return {
    text: `An agent was asked: ${JSON.stringify(question)} This is its answer. What single ${isList ? "list" : "value"} does it give${about}? Do not judge whether it is correct, and pass over what it mentions only in its working or to rule it out. If its text and its "values" disagree, that is several.`,
    shown: [given.fullEvent],
    answers: {
      ...Object.fromEntries(choices.map((choice) => [choice, choice === value ? "pass" : "fail"] as const)),
      "something else": "fail",
      "several, or none": "fail",
    },
  };
}

function interpret(text: string, expected: Expected, siblings: readonly Expected[], question: string): Interpretation {
  if (expected.type === "list") return interpretList(text, expected, siblings, question);
  const taken = siblings
    .flatMap(itemsOf)
    .flatMap((one) => candidatesIn(text, one, question).filter(({ isRight }) => isRight));
  const candidates = candidatesIn(text, expected, question).filter(
    (one) => one.isRight || !taken.some((span) => overlaps(span, one)),
  );
  const isGiven = ({ text: written }: Candidate) => findName(question, written).length > 0;
  return {
    commitment: commitmentOf(text, candidates, { what: expected.what ?? question, question, isGiven }),
    rivals: candidates.filter(({ isRight }) => !isRight).map((one) => one.text),
  };
}

function itemsOf(expected: Expected): Exclude<Expected, List>[] {
  if (expected.type !== "list") return [expected];
  return expected.value.map((item) => {
    const [value = "", ...also] = [item].flat();
    return { type: "name", value, also, what: expected.what, others: expected.others };
  });
}

/** A list has no one stated value that outranks the rest: any other name may be meant as one more item. */
function interpretList(text: string, list: List, siblings: readonly Expected[], question: string): Interpretation {
  const items = itemsOf(list);
  const interpretations = items.map((item) =>
    interpret(text, item, [...siblings, ...items.filter((one) => one !== item)], question),
  );
  const rivals = [...new Set(interpretations.flatMap((one) => one.rivals))];
  const has = (commitment: Commitment) => interpretations.some((one) => one.commitment === commitment);
  if (has("absent")) {
    const some = items.filter((_, at) => interpretations[at]?.commitment !== "absent").map(formatExpected);
    return { commitment: "absent", rivals: [...rivals, ...some] };
  }
  if (has("hedged")) return { commitment: "hedged", rivals };

  const forms = list.value.flat();
  const isLonger = sentencesOf(text).some(
    (sentence) =>
      hasAnyName(sentence.text, forms) &&
      clausesOf(sentence).some((clause) => hasAnyName(clause.text, rivals) && !NEGATION.test(clause.text)),
  );
  if (isLonger || (rivals.length === 0 && has("contrary"))) return { commitment: "contrary", rivals };
  return { commitment: rivals.length > 0 || has("unclear") ? "unclear" : "stated", rivals };
}
