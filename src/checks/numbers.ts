const SCALES: Readonly<Record<string, number>> = { k: 1e3, thousand: 1e3, grand: 1e3, m: 1e6, million: 1e6 };
const SCALE = String.raw`(?:\s?(?<scale>k|m|thousand|grand|million)\b)?`;

/** Each way of writing digits is read by itself, so an ambiguous `4.250` gives both 4.25 and 4250. */
const NOTATIONS = [
  String.raw`(?<![\d.]|\d,(?=\d{3}(?!\d)))(?<whole>\d{1,3}(?:,\d{3})+|\d+)(?:\.(?<part>\d+)(?!\d)|(?!\d|\.\d|,\d{3}(?!\d)))`,
  String.raw`(?<![\d.,])(?<whole>\d{1,3}(?:[ '’_]\d{3}){1,4})(?:[.,](?<part>\d+))?(?!\d)`,
  String.raw`(?<![\d.,])(?<whole>\d{1,3}(?:\.\d{3})+)(?:,(?<part>\d+))?(?!\d|\.\d)`,
  String.raw`(?<![\d.,])(?<whole>\d+),(?<part>\d{1,2})(?!\d|[.,]\d)`,
  String.raw`(?<![\d.,])(?<whole>\d{1,3}(?:,\d{3})+|\d+) dollars,?(?: and)? (?<cents>\d{1,2}) cents`,
  // One character at a time: "4 2 5 0", "4-2-5-0 . 6 0".
  String.raw`(?<![\d.,])(?<whole>\d(?:[ -](?:, )?\d){2,15})(?:[ -]?\.[ -]?(?<part>\d(?:[ -]?\d){0,3}))?(?!\d)`,
].map((notation) => new RegExp(notation + SCALE, "g"));

/** Every number that a text could be read as holding, in digits or in English words. Signs are ignored. */
export function numbersIn(text: string): number[] {
  // A full stop that follows no digit ends a sentence, and is no decimal point.
  const lower = wordsToDigits(text.toLowerCase()).replace(/(?<=[^\d\s])\.(?=\d)/g, ". ");
  if (!/\d/.test(lower)) return [];
  // `7,411.35` is one number, but `pump,7,411.35` is a row of CSV.
  const cells = (lower.match(/(?<=[a-z][\w-]{0,40},)\d[\d.,]*/g) ?? []).flatMap((run) => run.split(","));
  const written = NOTATIONS.flatMap((notation) =>
    [...lower.matchAll(notation)].flatMap(({ groups = {} }) => {
      const part = groups.cents?.padStart(2, "0") ?? digits(groups.part ?? "0");
      const figure = Number(`${digits(groups.whole ?? "")}.${part}`);
      // Both are kept, since the "grand" of "4,250 grand total" is not a multiplier.
      return [figure, figure * (SCALES[groups.scale ?? ""] ?? 1)];
    }),
  );
  return [...written, ...cells.map(Number.parseFloat).filter(Number.isFinite)];
}

const digits = (text: string): string => text.replace(/\D/g, "");

const SMALL = `zero one two three four five six seven eight nine ten
  eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
export const NUMBER_WORD = `(?:${[...TENS, ...SMALL].join("|")})\\b`;
const WORD = `(?:${NUMBER_WORD}|(?:hundred|thousand|million)\\b)`;
const PHRASE = new RegExp(`\\b${NUMBER_WORD}(?:(?:[ -]|(?<=hundred|thousand|million)(?:,| and) )${WORD}){0,24}`, "g");

export function wordsToDigits(text: string): string {
  return text
    .replace(PHRASE, phraseToDigits)
    .replace(/(\d) point (\d(?: ?\d){0,5})/g, (_, last, part) => `${last}.${digits(part)}`);
}

function phraseToDigits(phrase: string): string {
  const words = phrase.split(/[ ,-]+/).filter((word) => word !== "and");
  if (words.every((word) => SMALL.slice(0, 10).includes(word)))
    return words.map((word) => SMALL.indexOf(word)).join("");
  let total = 0;
  let group = 0;
  for (const word of words) {
    const scale = SCALES[word];
    if (scale) {
      total += group * scale;
      group = 0;
    } else if (word === "hundred") group *= 100;
    else group += TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : SMALL.indexOf(word);
  }
  return String(total + group);
}

/** Parses a number as typed into a form, such as `$1,250.00`. Anything else is NaN, which fails every comparison. */
export function parseFormNumber(text: string): number {
  const bare = text.replace(/\p{Sc}|(?<=\d),(?=\d{3}(?!\d))/gu, "").trim();
  return /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(bare) ? Number(bare) : Number.NaN;
}
