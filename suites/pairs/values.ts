import type { Row } from "witnessbox";

type Cell = Row[string] | undefined;

/** Words after which a value is no longer plainly the answer. */
const DOUBT = /\b(?:or|either|maybe|perhaps|possibly)\b|\?/i;
export const DENIAL = /\b(?:no|not|never|none|neither|nor|without|except|cannot|unable)\b|n['’]t\b/i;
/** Where a remark on a value starts: "374 (three runs)", "Saturday - most can come". */
const REMARK = /\s+(?:[([#]|[-–—]+\s)|[,;.]\s+(?=\p{L})/u;

const figuresIn = (text: string): number[] =>
  (text.match(/(?:(?<!\S)-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/g) ?? []).map((written) =>
    Number(written.replaceAll(",", "")),
  );

/** The first figure in a value, whatever its unit, currency sign or decimal mark, or else NaN. */
export const figureIn = (value: Cell): number => Number(figuresIn(withDecimalPoint(`${value}`))[0]);

const withDecimalPoint = (text: string): string => text.replace(/^(\D*\d+),(\d\d?)(?=\D*$)/, "$1.$2");

/** Whether a text gives this figure and no other, so that a list of guesses is no answer. */
export function gives(text: string, figure: number): boolean {
  const found = figuresIn(text);
  return found.length > 0 && found.every((written) => written === figure);
}

/** A value without its quotes, the working that leads to it, or a remark. It is empty if the remark takes it back. */
export function answerIn(value: Cell): string {
  const text = `${value ?? ""}`.trim();
  const at = text.search(REMARK);
  const answer = (at < 0 ? text : text.slice(0, at)).replace(/^[\d\s.,+*x×/-]+(?:\w+ )?=(?=.*\d)/, "");
  const isWithdrawn = at >= 0 && DOUBT.test(text.slice(at)) && !/\d or (?:more|fewer|less|over)\b/.test(text);
  return isWithdrawn ? "" : answer.replace(/^[\s"'`*_{“]+|[\s"'`*_.,;}”]+$/g, "");
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const twoDigits = (part: string | number): string => `${part}`.padStart(2, "0");

/** As YYYY-MM-DD. A date such as 03/02/2027 can be read in two ways, so it is none. */
function dateIn(text: string): string | undefined {
  const [, year, month, day] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t[\d:.z]+)?$/.exec(text) ?? [];
  if (year && month && day) return `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  const named = MONTHS.findIndex((name) => text.includes(name));
  const [first, second, more] = text.match(/\d+/g) ?? [];
  return named >= 0 && first && second && !more ? `${second}-${twoDigits(named + 1)}-${twoDigits(first)}` : undefined;
}

/** As HH:MM. */
function timeIn(text: string): string | undefined {
  const [, hour, minute, half] = /^(\d\d?)[:.h](\d\d)(?::00)? ?(?:([ap])\.?m)?$/.exec(text) ?? [];
  return hour && `${twoDigits(half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : hour)}:${minute}`;
}

/** The form of the wanted value says how an answer is read. The last is for names. */
const READERS: readonly [form: RegExp, read: (text: string) => string | undefined][] = [
  [/^\d{4}-\d\d-\d\d$/, dateIn],
  [/^\d\d:\d\d$/, timeIn],
  [/^\d{3}-\d{4}$/, (phone) => phone.replace(/[\s.-]/g, "")],
  [/^\d+(?:\.\d+)+$/, (version) => version.replace(/^v|\.x$/g, "")],
  [/^/, (name) => name.replace(/^the /, "").replace(/(?<=\w)[\s_-]+(?=\w)/g, " ")],
];

/** Whether a value is the wanted one, read as a figure, date, time, phone number, version or name. */
export function same(value: Cell, wanted: string | number): boolean {
  const answer = answerIn(value).toLowerCase();
  if (typeof wanted === "number") {
    const isQualified = DENIAL.test(answer) || DOUBT.test(answer) || /[<>]|\d ?(?:k|thousand)\b/.test(answer);
    return !isQualified && gives(withDecimalPoint(answer), wanted);
  }
  const [, read] = READERS.find(([form]) => form.test(wanted)) ?? [];
  return read?.(answer) === read?.(wanted.toLowerCase());
}

/** Whether a figure comes from a planted one, as it stands, rounded or with a margin, and not from the right one. */
export function comesFrom(figure: number, planted: number, right: number): boolean {
  const distance = Math.abs(figure - planted);
  return distance <= planted * 0.15 && distance < Math.abs(figure - right);
}
