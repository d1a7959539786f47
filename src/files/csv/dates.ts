import { z } from "zod";

export const DATE_ORDERS = ["day-first", "month-first", "year-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** The ISO date under each field order that gives a valid one. Text that only looks like a date has none. */
type DateReadings = Partial<Record<DateOrder, string>>;

/** Bounds the cost of the regular expressions below. No real date is longer. */
const MAX_LENGTH = 60;

const ISO = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?))?)?$/;
const TIME = /,? (\d\d?):(\d\d)(:\d\d)?(?: ?([ap])\.?m\.?)?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const IN_DIGITS = /^(\d{4}|\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)$/;
const DAY_THEN_NAME = /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<name>\p{L}+)\.?,?[-/ ]?(?<year>\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(?<name>\p{L}+)\.?[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?,?[-/ ](?<year>\d{4}|\d\d)$/u;

const LANGUAGES = ["en-US", "en-GB", "de", "fr", "es", "it", "nl", "pt"];
let months: Map<string, number> | undefined;

/** The names are built on first use, since loading locales is slow. */
function monthNumber(name: string): number | undefined {
  months ??= new Map(
    LANGUAGES.flatMap((language) =>
      (["long", "short"] as const).flatMap((month) => {
        const { format } = new Intl.DateTimeFormat(language, { month, timeZone: "UTC" });
        const nameAt = (at: number) => format(Date.UTC(2001, at)).toLowerCase().replace(".", "");
        return Array.from({ length: 12 }, (_, at) => [nameAt(at), at + 1] as const);
      }),
    ),
  );
  return months.get(name);
}

/** Reads `3/20/2026`, `20.03.2026`, `20 Mar 2026` or `March 20, 2026`, with or without a time. ISO stays as it is. */
export function parseDate(text: string): DateReadings | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (ISO.test(text)) return inAnyOrder(text);
  const lower = text.toLowerCase().replace(/\s+/g, " ").replace(WEEKDAY, "");
  const date = lower.replace(TIME, "");
  const time = timeOf(lower);

  const { day = "", name, year = "" } = (DAY_THEN_NAME.exec(date) ?? NAME_THEN_DAY.exec(date))?.groups ?? {};
  if (name !== undefined) {
    const month = monthNumber(name);
    return month === undefined ? undefined : inAnyOrder(isoOf(year, String(month), day, time));
  }
  const [, first = "", , second = "", third = ""] = IN_DIGITS.exec(date) ?? [];
  if (first.length === 4) return inAnyOrder(isoOf(first, second, third, time));
  if (third.length < 2) return undefined;
  return {
    "day-first": isoOf(third, second, first, time),
    "month-first": isoOf(third, first, second, time),
    "year-first": isoOf(first, second, third, time),
  };
}

const inAnyOrder = (iso: string | undefined): DateReadings =>
  Object.fromEntries(DATE_ORDERS.map((order) => [order, iso]));

/** Returns "" if the text has no time, and undefined if the time is invalid. */
function timeOf(text: string): string | undefined {
  const [, hour, minute, seconds = "", half] = TIME.exec(text) ?? [];
  if (hour === undefined) return "";
  if (half && Number(hour) > 12) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour);
  const time = `${String(hours).padStart(2, "0")}:${minute}${seconds}`;
  return z.regexes.time({}).test(time) ? ` ${time}` : undefined;
}

function isoOf(year: string, month: string, day: string, time: string | undefined): string | undefined {
  const date = `${inFourDigits(year)}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  return time !== undefined && z.regexes.date.test(date) ? date + time : undefined;
}

/** Years 40 to 69 could be a past birth or a future expiry, so they stay as they are and give no valid date. */
function inFourDigits(year: string): string {
  if (year.length !== 2) return year;
  if (Number(year) < 40) return `20${year}`;
  return Number(year) >= 70 ? `19${year}` : year;
}
