import { type Fields, MINUTE } from "./calendar.js";
import type { Locale } from "./locales.js";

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
