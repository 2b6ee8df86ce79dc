// biome-ignore-all lint/style/noRestrictedGlobals: `Date` is only a calendar here, and is never asked the time
export const DAY = 86_400_000;
export const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
export const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** Months and days count from 1. */
export interface CalendarDay {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

/** Days since 1970. `Date.UTC` would take a year below 100 for one of the 1900s. */
export const dayNumber = ({ year, month, day }: CalendarDay) => new Date(0).setUTCFullYear(year, month - 1, day) / DAY;

export function calendarDay(time: number): CalendarDay {
  const date = new Date(time);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

/** Reads "2024-12-25", "December 25, 2024", "25 Dec 2024" and, in the year given, "December 25". */
export function readDay(text: string, thisYear: number): CalendarDay | undefined {
  const [first, second, third] = (text.match(/\d{1,4}/g) ?? []).map(Number);
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name.slice(0, 3).toLowerCase())) + 1;
  if (month > 0 && first && first <= 31) return { year: second ?? thisYear, month, day: first };
  if (!/^\d{4}-(0\d|1[0-2])-[0-3]\d$/.test(text)) return undefined;
  return { year: first!, month: second!, day: third! };
}
