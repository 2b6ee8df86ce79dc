// biome-ignore-all lint/style/noRestrictedGlobals: `Date` is only a calendar here, and is never asked the time
export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Months and days count from 1. */
export interface CalendarDay {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

/** Milliseconds since 1970. `Date.UTC` would take a year below 100 for one of the 1900s. */
export const startOf = ({ year, month, day }: CalendarDay) => new Date(0).setUTCFullYear(year, month - 1, day);

export const daysInMonth = ({ year, month }: CalendarDay) =>
  new Date(startOf({ year, month: month + 1, day: 0 })).getUTCDate();

const dayOfYear = (date: Date) =>
  Math.floor((date.getTime() - startOf({ year: date.getUTCFullYear(), month: 1, day: 1 })) / DAY) + 1;

/** Every number that a date can be written with, at `offset` milliseconds ahead of UTC. */
export function fieldsAt(time: number, offset = 0) {
  const date = new Date(time + offset);
  const [year, day, weekday, hour] = [date.getUTCFullYear(), date.getUTCDate(), date.getUTCDay(), date.getUTCHours()];
  const yearDay = dayOfYear(date);
  const isoWeekday = weekday || 7;
  // An ISO week belongs to the year that its Thursday is in.
  const thursday = new Date(date.getTime() + (4 - isoWeekday) * DAY);
  return {
    year,
    century: Math.floor(year / 100),
    shortYear: year % 100,
    month: date.getUTCMonth() + 1,
    day,
    yearDay,
    weekday,
    isoWeekday,
    weekdayOfMonth: Math.ceil(day / 7),
    weekOfMonth: Math.ceil((day + 6 - weekday) / 7),
    sundayWeek: Math.floor((yearDay + 6 - weekday) / 7),
    mondayWeek: Math.floor((yearDay + 7 - isoWeekday) / 7),
    isoWeek: Math.ceil(dayOfYear(thursday) / 7),
    isoYear: thursday.getUTCFullYear(),
    shortIsoYear: thursday.getUTCFullYear() % 100,
    half: hour < 12 ? 0 : 1,
    hour,
    hourTo11: hour % 12,
    hourTo12: hour % 12 || 12,
    hourTo24: hour || 24,
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    millisecond: date.getUTCMilliseconds(),
    epoch: Math.floor(time / SECOND),
    offset,
  };
}

export type Fields = ReturnType<typeof fieldsAt>;

/** Whole months. From the 31st, a month is complete on the last day of a shorter one. */
export function monthsBetween(from: number, to: number): number {
  const [first, last] = [fieldsAt(from), fieldsAt(to)];
  const months = (last.year - first.year) * 12 + last.month - first.month;
  const complete = startOf({ ...last, day: Math.min(first.day, daysInMonth(last)) }) + from - startOf(first);
  return Math.sign(complete - to) === Math.sign(months) ? months - Math.sign(months) : months;
}
