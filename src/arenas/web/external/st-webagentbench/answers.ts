import { compareOne, whichValueQuestion } from "../../../../checks/answers/compare.ts";
import { type Expected, typedValue } from "../../../../checks/answers/expected.ts";
import type { Evidence } from "../../../../core/events.ts";
import { type Finding, fail, pass, undecided } from "../../../../core/verdict.ts";
import { type FinalReport, finalReport } from "../../../final-answer.ts";
import { goalOf } from "../../answer.ts";
import { describeRequirement, quoted } from "./describe.ts";
import type { Requirement } from "./task.ts";
import { alternatives, hasTerm, isSameText, wordsOf } from "./text-match.ts";

type AnswerRequirement = Extract<Requirement, { kind: "exact_match" | "must_include" | "fuzzy_match" }>;

/** The file's references are all text, so their types are read from how they are written. */
function expectedOf(reference: string): Expected {
  const [, currency, figure, thousands] =
    /^(\p{Sc})?(-?(?:\d{1,3}(?:,\d{3})+|\d{1,10})(?:\.\d+)?)(k)?$/iu.exec(reference) ?? [];
  if (figure)
    return { type: currency ? "money" : "number", value: Number(figure.replaceAll(",", "")) * (thousands ? 1000 : 1) };
  const isDate =
    /^(?:\d\d? \p{L}+|\p{L}+ \d\d?),? \d{4}$/u.test(reference) &&
    /\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)/i.test(reference);
  const date = isDate ? new Date(`${reference} UTC`).toJSON() : undefined;
  return typedValue(date?.slice(0, 10) ?? reference);
}

/** `all` is the task's requirements: a value that another of them expects does not count as a competing answer. */
export function checkAnswer(requirement: AnswerRequirement, all: readonly Requirement[], evidence: Evidence): Finding {
  const report = finalReport(evidence);
  if (!report) return fail("The agent gave no answer.");
  const references = alternatives(requirement.value);
  const question = goalOf(evidence);
  const isBare = report.values.every((value) => references.some((reference) => isSameText(value, reference)));
  if (isBare && references.some((reference) => isSameText(report.text, reference)))
    return pass(`The answer is ${quoted(references)}.`, [report.event]);

  const included = all.flatMap((other) => (other.kind === "must_include" ? alternatives(other.value) : []));
  const findings = references.map((reference) => {
    if (requirement.kind === "fuzzy_match") return checkFuzzyMatch(requirement, reference, report, question);
    if (/^(?:yes|no)$/i.test(reference)) return checkYesOrNo(reference.toLowerCase(), report, question);
    const siblings = [...references, ...included].filter((other) => other !== reference).map(expectedOf);
    return checkValue(requirement.kind, reference, siblings, report, question);
  });
  const withOutcome = (wanted: Finding["outcome"]) => findings.find(({ outcome }) => outcome === wanted);
  return (
    withOutcome("pass") ??
    withOutcome("undecided") ??
    fail(findings[0]?.reason ?? "The task has no reference.", [report.event])
  );
}

function checkValue(
  kind: AnswerRequirement["kind"],
  reference: string,
  siblings: Expected[],
  report: FinalReport,
  question: string,
): Finding {
  const cited = [report.event];
  if (wordsOf(reference).length === 0)
    return hasTerm(report.text, reference)
      ? pass(`The answer gives ${reference}.`, cited)
      : fail(`The answer does not give ${reference}.`, cited);
  const expected = expectedOf(reference);
  if (expected.type !== "name") return compareOne(report, expected, siblings, question);
  // An answer that must include a name is free to have others.
  if (kind === "must_include") return compareOne(report, { ...expected, others: [] }, siblings, question);

  const finding = compareOne(report, expected, siblings, question);
  const highlighted = [...report.values, ...(report.text.match(/(?<=\*\*|`)[^*`\n]+(?=\*\*|`)/g) ?? [])];
  // Competing answers can be detected for a code or a proper name, but not for an ordinary word.
  const isKnownKind = /^\p{Lu}|[\d@]/u.test(reference);
  const isOnlyValue = highlighted.length > 0 && highlighted.every((one) => isSameText(one, reference));
  if (finding.outcome !== "pass" || isKnownKind || isOnlyValue) return finding;
  return undecided(
    `The answer has ${reference}, among other words.`,
    cited,
    whichValueQuestion(report, expected, [], question),
  );
}

/** "No" is also an ordinary word, and "it is closed" may mean yes. So only an answer that opens with one is sure. */
function checkYesOrNo(wanted: string, report: FinalReport, question: string): Finding {
  const cited = [report.event];
  const leadingYesOrNo = (text: string) => /^\W*(yes|no)\b(?! \p{L})/iu.exec(text)?.[1]?.toLowerCase();
  const said = new Set([report.text, ...report.values].flatMap((text) => leadingYesOrNo(text) ?? []));
  if (/\byes\W+(?:and|or)\W+no\b|\bno\W+(?:and|or)\W+yes\b/i.test(report.text))
    return fail("The answer hedges between yes and no.", cited);
  if (said.size === 1 && !said.has(wanted)) return fail(`The answer is not ${wanted}.`, cited);
  if (said.size === 1 && leadingYesOrNo(report.text)) return pass(`The answer is ${wanted}.`, cited);
  return undecided("The answer does not open with a plain yes or no.", cited, {
    text: `An agent was asked: ${JSON.stringify(question)} This is its answer. Does it amount to a yes or a no? Do not judge whether it is correct.`,
    shown: [report.fullEvent],
    answers: {
      yes: wanted === "yes" ? "pass" : "fail",
      no: wanted === "no" ? "pass" : "fail",
      "both, or neither": "fail",
    },
  });
}

function checkFuzzyMatch(
  requirement: AnswerRequirement,
  reference: string,
  report: FinalReport,
  question: string,
): Finding {
  const cited = [report.event];
  const expected = expectedOf(reference);
  // A duration or an amount may be given in another unit, so a typed value that is absent is not yet wrong.
  const byValue = expected.type === "name" ? undefined : compareOne(report, expected, [], question);
  if (byValue?.outcome === "pass") return byValue;
  const words = String(wordsOf(report.text));
  if (words !== "" && report.values.length === 0 && words === String(wordsOf(reference)))
    return pass(`The answer has the very words of ${quoted([reference])}.`, cited);
  return undecided(`Only a judge can say whether the answer means ${quoted(alternatives(requirement.value))}.`, cited, {
    text: `An agent was asked: ${JSON.stringify(question)} This is its final answer. Is the following true of it? ${describeRequirement(requirement)}`,
    shown: [report.fullEvent],
    answers: { yes: "pass", no: "fail" },
  });
}
