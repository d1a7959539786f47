export const DECIMAL_MARKS = [".", ","] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** A cell that holds a number. Its value can depend on which decimal mark the file uses. */
interface ParsedNumber {
  /** Its value under each mark with which it can be read. */
  values: Partial<Record<DecimalMark, number>>;
  /** A currency, `%`, or "" for neither. */
  unit: string;
}

/** Bounds the cost of the regular expressions below. No real number is longer. */
const MAX_LENGTH = 60;

const CURRENCY = `[A-Z]{0,2}\\p{Sc}|${Intl.supportedValuesOf("currency").join("|")}|kr\\.?|zł|Kč|Fr\\.`;
const PARTS = new RegExp(
  `^(?<outer>[-+(]?) ?(?<before>${CURRENCY})? ?(?<inner>[-(]?) ?(?<digits>[.,]?\\d(?:[\\d.,' ]*\\d)?(?:[eE][-+]\\d+)?) ?(?<close>\\)?) ?(?<after>%|${CURRENCY})? ?(?<last>[-)]?)$`,
  "u",
);
const SIGNS: Record<string, number> = { "": 1, "+": 1, "-": -1, "()": -1 };

/** Groups are of three digits, or of two before the last, as in India. */
const digitsWith = (decimal: string, group: string) =>
  new RegExp(
    `^(?<whole>\\d*|[1-9]\\d{0,2}([${group}' ])(?:\\d{3}\\2)*\\d{3}|[1-9]\\d?(?:,\\d\\d)+,\\d{3})(?:[${decimal}](?<fraction>\\d+))?(?:e(?<exponent>[-+]\\d+))?$`,
    "i",
  );
const DIGITS = { ".": digitsWith(".", ","), ",": digitsWith(",", ".") };

/** Reads `1,250.00`, `1.250,00 €`, `($12)` or `12.5%`, which is 0.125 as it is in the spreadsheet. */
export function parseNumber(text: string): ParsedNumber | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const ascii = text
    .replace(/[\uFF01-\uFF5E]/g, (mark) => mark.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .replace(/[−–]/, "-")
    .replaceAll("’", "'");
  const parts = PARTS.exec(ascii)?.groups;
  if (!parts) return undefined;
  const { outer, before, inner, digits = "", close, after, last } = parts;
  const sign = SIGNS[`${outer}${inner}${close}${last}`];
  if (sign === undefined || (before && after)) return undefined;

  const values: ParsedNumber["values"] = {};
  for (const mark of DECIMAL_MARKS) {
    const found = DIGITS[mark].exec(digits)?.groups;
    if (!found || found.whole?.includes(mark)) continue;
    const { whole = "", fraction = "0", exponent = "0" } = found;
    // Moving the point in the text keeps 7% at 0.07, which dividing would not always do.
    const size = Number(`${whole.replace(/\D/g, "")}.${fraction}e${Number(exponent) - (after === "%" ? 2 : 0)}`);
    if (Number.isFinite(size)) values[mark] = size === 0 ? 0 : sign * size;
  }
  return Object.keys(values).length > 0 ? { values, unit: before ?? after ?? "" } : undefined;
}
