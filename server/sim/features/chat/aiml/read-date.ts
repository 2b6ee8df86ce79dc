import { DAY, daysInMonth, type Fields, HOUR, MINUTE, SECOND, startOf } from "./calendar.js";
import type { DateFormat, FieldFormat } from "./date-formats.js";
import { ENGLISH } from "./locales.js";

type Found = Partial<Fields>;

const MOST_DIGITS: Partial<Record<keyof Fields, number>> = {
  year: 4,
  isoYear: 4,
  yearDay: 3,
  millisecond: 3,
  epoch: 12,
};
const PUNCTUATION = /^[^\p{L}\p{N}]+/u;
const ZONE = /^\s*(?:utc|gmt|z|(?=[+-]\d))(?:([+-])(\d\d?):?(\d\d)?)?/;

/** The value at the start of a text, and how many characters it takes. */
function readField({ field, names, zone }: FieldFormat, text: string): [value: number, length: number] | undefined {
  if (zone) {
    const [all, sign, hours = 0, minutes = 0] = ZONE.exec(text) ?? [];
    return all ? [(sign === "-" ? -1 : 1) * (+hours * HOUR + +minutes * MINUTE), all.length] : undefined;
  }
  if (names) {
    const index = names.findIndex((name) => name !== "" && text.startsWith(name.toLowerCase()));
    return index < 0 ? undefined : [index, names[index]!.length];
  }
  const digits = /^\d+/.exec(text)?.[0].slice(0, MOST_DIGITS[field] ?? 2);
  return digits ? [Number(digits), digits.length] : undefined;
}

/** Punctuation need not agree, for players type it as they like. */
function readByFormat(text: string, format: DateFormat): Found | undefined {
  const found: Found = {};
  let rest = text;
  for (const part of format) {
    if (typeof part === "string") {
      for (const word of part.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) {
        rest = rest.replace(PUNCTUATION, "");
        if (!rest.startsWith(word)) return undefined;
        rest = rest.slice(word.length);
      }
      continue;
    }
    if (!part.zone) rest = rest.replace(PUNCTUATION, "");
    const read = readField(part, rest);
    if (!read) return undefined;
    found[part.field] = read[0];
    rest = rest.slice(read[1]);
  }
  return rest.replace(PUNCTUATION, "") === "" ? found : undefined;
}

const TIME = /(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?: ?([ap])\.?m\b)?/;

/** Reads "2024-12-25", "December 25, 2024", "25 Dec 2024" and "December 25", and a time beside them or alone. */
function readFreely(text: string): Found | undefined {
  const [time = "", hour = 0, minute = 0, second = 0, half] = TIME.exec(text) ?? [];
  const hours = half ? { hourTo12: +hour, half: half === "p" ? 1 : 0 } : { hour: +hour };
  const clock = { ...hours, minute: +minute, second: +second };
  const rest = text.replace(time, "").trim();
  if (rest === "") return time ? clock : undefined;
  const [first, middle, last] = (rest.match(/\d{1,4}/g) ?? []).map(Number);
  if (/^\d{4}-\d\d?-\d\d?(?:tz?)?$/.test(rest)) return { ...clock, year: first, month: middle, day: last };
  const month = ENGLISH.shortMonths.findIndex((name) => rest.includes(name.toLowerCase())) + 1;
  return month > 0 && first !== undefined ? { ...clock, year: middle, month, day: first } : undefined;
}

/** Larger units that are left out are today's, and smaller ones are their first. */
function timeOf(found: Found, today: Fields): number | undefined {
  if (found.epoch !== undefined) return found.epoch * SECOND;
  const { shortYear, yearDay, half = 0, minute = 0, second = 0, millisecond = 0, offset = 0 } = found;
  // As in POSIX, 69 is 1969 and 68 is 2068.
  const year = found.year ?? (shortYear === undefined ? undefined : shortYear + (shortYear < 69 ? 2000 : 1900));
  const month = found.month ?? (year === undefined && yearDay === undefined ? today.month : 1);
  const day = found.day ?? ((year ?? found.month ?? yearDay) === undefined ? today.day : 1);
  const date = { year: year ?? today.year, month, day };
  const hourOfHalf = found.hourTo12 ?? found.hourTo11 ?? 0;
  const hour = found.hour ?? (found.hourTo24 === undefined ? (hourOfHalf % 12) + half * 12 : found.hourTo24 % 24);
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(date)) return undefined;
  if (hour > 23 || hourOfHalf > 12 || minute > 59 || second > 60) return undefined;
  const start = yearDay === undefined ? startOf(date) : startOf({ ...date, month: 1, day: 1 }) + (yearDay - 1) * DAY;
  return start + hour * HOUR + minute * MINUTE + second * SECOND + millisecond - offset;
}

/** Milliseconds since 1970, by the first format that fits, or else as English dates are commonly written. */
export function readDate(text: string, formats: readonly DateFormat[], today: Fields): number | undefined {
  const lower = text.toLowerCase();
  const readings = [...formats.map((format) => readByFormat(lower, format)), readFreely(lower)];
  return readings.map((found) => found && timeOf(found, today)).find((time) => time !== undefined);
}
