import { calendarDay, DAY, dayNumber, MONTHS, readDay, WEEKDAYS } from "./calendar.js";
import type { TagRunner } from "./scope.js";

const HOUR = DAY / 24;
/** About what a date costs, next to other tags. */
const STEPS = 30;
const SHORTHANDS: Record<string, string> = {
  c: "%a %b %d %H:%M:%S %Y",
  x: "%m/%d/%y",
  D: "%m/%d/%y",
  F: "%Y-%m-%d",
  X: "%H:%M:%S",
  T: "%H:%M:%S",
  R: "%H:%M",
};

/** The letters of Java's date formats, as the codes for a run of one, two, three, and four or more. */
const JAVA_CODES: Record<string, string> = {
  y: "YyYY",
  M: "mmbB",
  d: "eddd",
  E: "aaaA",
  H: "HHHH",
  h: "lIII",
  m: "MMMM",
  s: "SSSS",
  a: "pppp",
};

const fromJava = (format: string) =>
  format.replace(/'([^']*)'|([yMdEHhmsa])\2*/g, (run, literal?: string, letter?: string) =>
    letter ? `%${JAVA_CODES[letter]![Math.min(run.length, 4) - 1]}` : literal!,
  );

const padded = (number: number, digits = 2) => `${number}`.padStart(digits, "0");

function strftime(format: string, time: number): string {
  const { year, month, day } = calendarDay(time);
  const days = Math.floor(time / DAY);
  const seconds = Math.floor((time - days * DAY) / 1000);
  const hour = Math.floor(seconds / 3600);
  const weekday = WEEKDAYS.at((days + 4) % 7)!;
  const fields: Record<string, string | number> = {
    Y: year,
    y: padded(year % 100),
    m: padded(month),
    B: MONTHS[month - 1]!,
    b: MONTHS[month - 1]!.slice(0, 3),
    d: padded(day),
    e: day,
    j: padded(days - dayNumber({ year, month: 1, day: 1 }) + 1, 3),
    A: weekday,
    a: weekday.slice(0, 3),
    H: padded(hour),
    I: padded(hour % 12 || 12),
    l: hour % 12 || 12,
    p: hour < 12 ? "AM" : "PM",
    M: padded(Math.floor(seconds / 60) % 60),
    S: padded(seconds % 60),
    "%": "%",
  };
  return format
    .replace(/%(.)/g, (code, letter: string) => SHORTHANDS[letter] ?? code)
    .replace(/%(.)/g, (code, letter: string) => `${fields[letter] ?? code}`);
}

export const date: TagRunner = (tag, scope) => {
  const format = scope.text(tag.format) || fromJava(scope.text(tag.jformat)) || "%c";
  const hoursAhead = Number(scope.text(tag.timezone));
  scope.turn.budget.spend(STEPS);
  return strftime(format, scope.turn.host.date() + (Math.abs(hoursAhead) <= 24 ? hoursAhead * HOUR : 0));
};

export const interval: TagRunner = (tag, scope) => {
  scope.turn.budget.spend(STEPS);
  const { year } = calendarDay(scope.turn.host.date());
  const from = readDay(scope.text(tag.from), year);
  const to = readDay(scope.text(tag.to), year);
  if (!from || !to) return "unknown";
  const days = dayNumber(to) - dayNumber(from);
  // The fraction holds back a month that is not yet complete.
  const months = (to.year - from.year) * 12 + to.month - from.month + (to.day - from.day) / 32;
  const counts = new Map(Object.entries({ years: months / 12, months, weeks: days / 7, days, hours: days * 24 }));
  const count = counts.get(scope.text(tag.style).toLowerCase() || "days");
  return count === undefined ? "unknown" : `${Math.trunc(count)}`;
};
