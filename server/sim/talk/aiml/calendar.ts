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

const DAYS_BEFORE_1970 = 719_468;

/** Days since 1970. Years here start in March, which puts the leap day last. */
export function dayNumber({ year, month, day }: CalendarDay): number {
  const years = month > 2 ? year : year - 1;
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  const sinceMarch = Math.floor((153 * ((month + 9) % 12) + 2) / 5) + day - 1;
  return years * 365 + leapDays + sinceMarch - DAYS_BEFORE_1970;
}

export function calendarDay(time: number): CalendarDay {
  const days = Math.floor(time / DAY);
  let year = 1971 + Math.floor(days / 365.2425);
  while (dayNumber({ year, month: 1, day: 1 }) > days) year--;
  let month = 12;
  while (dayNumber({ year, month, day: 1 }) > days) month--;
  return { year, month, day: days - dayNumber({ year, month, day: 1 }) + 1 };
}

/** Reads "2024-12-25", "December 25, 2024", "25 Dec 2024" and, in the year given, "December 25". */
export function readDay(text: string, thisYear: number): CalendarDay | undefined {
  const [first, second, third] = (text.match(/\d{1,4}/g) ?? []).map(Number);
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name.slice(0, 3).toLowerCase())) + 1;
  if (month > 0 && first && first <= 31) return { year: second ?? thisYear, month, day: first };
  if (!/^\d{4}-(0\d|1[0-2])-[0-3]\d$/.test(text)) return undefined;
  return { year: first!, month: second!, day: third! };
}
