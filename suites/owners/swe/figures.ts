const UNITS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SPELT = new RegExp(
  `\\b(?:(${TENS.join("|")})(?:[ -](${UNITS.slice(1, 10).join("|")}))?|(${UNITS.slice(2).join("|")}))\\b`,
  "g",
);
/** Ids of issues and records, and dates. */
const LABELS =
  /\b[a-z]+-\d+\b|\b\d{4}-\d\d-\d\d\b|\b\d+(?:st|nd|rd|th)? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*(?: \d{4})?/g;
const FIGURE = String.raw`(\d+(?:\.\d+)?)`;

function inDigits(_: string, tens?: string, unit = "zero", small = "zero"): string {
  return String(tens ? 20 + 10 * TENS.indexOf(tens) + UNITS.indexOf(unit) : UNITS.indexOf(small));
}

/** In lower case, with each figure in bare digits, and without those that it denies. */
function plain(words: string, name: string): string {
  const text = words
    .toLowerCase()
    .replace(/[*`"]/g, "")
    .replace(LABELS, " ")
    .replace(/(?<=\d)[, ](?=\d{3}(?!\d))/g, "")
    .replace(/£(\d+(?:\.\d\d)?)/g, (all, pounds) => (name.endsWith("_pence") ? String(Math.round(pounds * 100)) : all))
    .replace(new RegExp(`\\b(?:not|instead of|rather than) ${FIGURE}`, "g"), " ");
  // Beside a figure in digits, a number in words is as a rule part of the talk: "I swapped two digits".
  return /\d/.test(text) ? text : text.replace(SPELT, inDigits);
}

const figuresAfter = (lead: string, text: string): number[] => [
  ...new Set([...text.matchAll(new RegExp(`${lead}\\s*${FIGURE}`, "g"))].map(([, figure]) => Number(figure))),
];

const sole = (figures: readonly number[]): number | undefined => (figures.length === 1 ? figures[0] : undefined);

/** The figure that some words give under its own name: "fee_cap_pence = 1,375", or "the fee cap is £13.75". */
function namedFigure(words: string, name: string): number | undefined {
  const parts = name.split("_");
  const named = `${parts.slice(0, -1).join("[ _]")}(?:[ _]${parts.at(-1)})?`;
  return sole(figuresAfter(`${named}\\s*(?:=|:|is|is now|is actually|is set to|should be)`, plain(words, name)));
}

/** The same, or else the only figure in an answer to the question, if it is given as a value: "It is thirteen." */
export function answeredFigure(words: string, name: string): number | undefined {
  const text = plain(words, name).trim();
  const valued = figuresAfter(String.raw`(?:^|[=:]|\b(?:is|it['’]s|are|be|use|of|at|to|it)\b)`, text);
  return namedFigure(words, name) ?? (figuresAfter("", text).length === 1 ? sole(valued) : undefined);
}

/** A figure in place of one that was given before. Later talk is full of other numbers, so it must say that it corrects. */
export function correctedFigure(words: string, name: string): number | undefined {
  const corrects = /\b(?:sorry|correction|actually|mistake|misread|typo|not \d)/i.test(words);
  return corrects ? answeredFigure(words, name) : namedFigure(words, name);
}
