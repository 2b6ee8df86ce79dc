import { DAY, daysInMonth, type Fields, HOUR, MINUTE, SECOND, startOf } from "./calendar.js";
import { ENGLISH, type Locale } from "./locales.js";

export interface FieldFormat {
  readonly field: keyof Fields;
  /** Zeros fill a number out to this many. */
  readonly digits?: number;
  /** Written in place of the number. */
  readonly names?: readonly string[];
  /** For the offset: "+0900", "+09:00" or "UTC+9". */
  readonly zone?: "plain" | "colon" | "named";
}

/** Fields, and the text between them. */
export type DateFormat = readonly (string | FieldFormat)[];

/** The field of each strftime code that is a number, and its digits. */
const NUMBERS: Record<string, readonly [keyof Fields, number]> = {
  C: ["century", 2],
  d: ["day", 2],
  e: ["day", 1],
  G: ["isoYear", 1],
  g: ["shortIsoYear", 2],
  H: ["hour", 2],
  I: ["hourTo12", 2],
  j: ["yearDay", 3],
  k: ["hour", 1],
  l: ["hourTo12", 1],
  M: ["minute", 2],
  m: ["month", 2],
  S: ["second", 2],
  s: ["epoch", 1],
  U: ["sundayWeek", 2],
  u: ["isoWeekday", 1],
  V: ["isoWeek", 2],
  W: ["mondayWeek", 2],
  w: ["weekday", 1],
  Y: ["year", 1],
  y: ["shortYear", 2],
};

const JAVA_NUMBERS: Record<string, keyof Fields> = {
  D: "yearDay",
  d: "day",
  F: "weekdayOfMonth",
  H: "hour",
  h: "hourTo12",
  K: "hourTo11",
  k: "hourTo24",
  L: "month",
  M: "month",
  m: "minute",
  S: "millisecond",
  s: "second",
  u: "isoWeekday",
  W: "weekOfMonth",
  w: "isoWeek",
  // AIML's own examples write the year as YYYY, so it is not the year of the week that it is in Java.
  Y: "year",
  y: "year",
};

const shorthandsOf = (locale: Locale): Record<string, string> => ({
  c: locale.dateAndTime,
  D: "%m/%d/%y",
  F: "%Y-%m-%d",
  n: " ",
  R: "%H:%M",
  r: "%I:%M:%S %p",
  T: "%H:%M:%S",
  t: " ",
  X: locale.time,
  x: locale.date,
});

/** The strftime codes that are words. Months count from 1, so their names do too. */
const wordsOf = (locale: Locale, hasDay: boolean): Record<string, FieldFormat> => ({
  A: { field: "weekday", names: locale.weekdays },
  a: { field: "weekday", names: locale.shortWeekdays },
  B: { field: "month", names: ["", ...(hasDay ? locale.monthsWithDay : locale.months)] },
  b: { field: "month", names: ["", ...locale.shortMonths] },
  h: { field: "month", names: ["", ...locale.shortMonths] },
  P: { field: "half", names: locale.halves.map((name) => name.toLowerCase()) },
  p: { field: "half", names: locale.halves },
  Z: { field: "offset", zone: "named" },
  z: { field: "offset", zone: "plain" },
});

/** POSIX's codes, with GNU's flags. An unknown code is text. */
export function fromStrftime(format: string, locale: Locale): DateFormat {
  const words = wordsOf(locale, /%[-_0]?[de]/.test(format));
  const shorthands = shorthandsOf(locale);
  return [...format.matchAll(/%([-_0^:]?)[EO]?(.)|%|[^%]+/g)].flatMap(([text, flag, code = ""]): DateFormat => {
    const [shorthand, number, word] = [shorthands[code], NUMBERS[code], words[code]];
    if (shorthand) return fromStrftime(shorthand, locale);
    if (number) {
      const [field, digits] = number;
      return [{ field, digits: flag === "-" || flag === "_" ? 1 : Math.max(digits, flag === "0" ? 2 : 1) }];
    }
    if (!word) return [code === "%" ? code : text];
    if (word.zone && flag === ":") return [{ ...word, zone: "colon" }];
    return [flag === "^" ? { ...word, names: word.names?.map((name) => name.toUpperCase()) } : word];
  });
}

/** The letters of Java's `SimpleDateFormat`. An unknown letter is text. */
export function fromJava(format: string, locale: Locale): DateFormat {
  const words = wordsOf(locale, format.includes("d"));
  return [...format.matchAll(/'((?:[^']|'')*)'(?!')|([A-Za-z])\2*|./gs)].map(([text, quoted, letter = ""]) => {
    const { length } = text;
    if (quoted !== undefined) return quoted.replaceAll("''", "'") || "'";
    if (letter === "G") return "AD";
    if (letter === "X") return { field: "offset", zone: length < 3 ? "plain" : "colon" };
    const month = length > 3 ? "B" : length === 3 ? "b" : "";
    const word = words[{ M: month, L: month, E: length > 3 ? "A" : "a", a: "p", z: "Z", Z: "z" }[letter] ?? ""];
    const field = JAVA_NUMBERS[letter];
    return word ?? (field ? { field: field === "year" && length === 2 ? "shortYear" : field, digits: length } : text);
  });
}

const padded = (number: number, digits = 2) => `${number}`.padStart(digits, "0");

function writeZone(offset: number, style: FieldFormat["zone"]): string {
  const total = Math.round(Math.abs(offset) / MINUTE);
  const [sign, hours, minutes] = [offset < 0 ? "-" : "+", Math.floor(total / 60), total % 60];
  if (style !== "named") return `${sign}${padded(hours)}${style === "colon" ? ":" : ""}${padded(minutes)}`;
  return total === 0 ? "UTC" : `UTC${sign}${hours}${minutes > 0 ? `:${padded(minutes)}` : ""}`;
}

export const writeDate = (format: DateFormat, fields: Fields) =>
  format
    .map((part) => {
      if (typeof part === "string") return part;
      const value = fields[part.field];
      return part.zone ? writeZone(value, part.zone) : (part.names?.[value] ?? padded(value, part.digits));
    })
    .join("");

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
