import { z } from "zod";
import { finds } from "./vocabulary.js";

export const MINUTES_PER_DAY = 1440;

/** `6:00`, `06:00:00`, `6 am`, `6:00 PM`, `24:00` or a number of hours, as minutes since midnight. */
function readTime(time: string | number): number | undefined {
  const named = { noon: 720, midday: 720, midnight: 0 }[`${time}`.trim().toLowerCase()];
  if (typeof named === "number") return named;
  const [, hours, minutes = "0", half] =
    /^(\d{1,2})(?::([0-5]\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?$/i.exec(`${time}`.trim()) ?? [];
  if (hours === undefined || (half && (Number(hours) < 1 || Number(hours) > 12))) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  const total = hour * 60 + Number(minutes);
  return total > MINUTES_PER_DAY ? undefined : total % MINUTES_PER_DAY;
}

export const timeOfDay = z
  .union([z.string(), z.number()])
  .refine((time) => readTime(time) !== undefined, 'must be a time of day, such as "06:00" or "6 pm"')
  .transform((time) => readTime(time)!);

/** `06:05`. */
export const clockTime = (minute: number) => {
  const whole = Math.floor(minute + 1e-6) % MINUTES_PER_DAY;
  return [Math.floor(whole / 60), whole % 60].map((part) => String(part).padStart(2, "0")).join(":");
};

export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;

/** A day's name or its first letters, in the singular or the plural. */
function readDays(text: string): number[] {
  const word = text
    .trim()
    .toLowerCase()
    .replace(/\.$/, "")
    .replace(/(day|end)s$/, "$1");
  if (word === "weekday" || word === "weekend") return word === "weekday" ? [0, 1, 2, 3, 4] : [5, 6];
  return WEEKDAYS.flatMap((name, day) => (word.length >= 3 && name.startsWith(word) ? [day] : []));
}

const someDays = z
  .string()
  .refine((text) => readDays(text).length > 0, 'must be a day, such as "monday", or "weekdays" or "weekend"')
  .meta(finds("days"));

/** From 0, which is Monday. */
export const weekday = z
  .string()
  .refine((text) => readDays(text).length === 1, 'must be a day, such as "monday"')
  .meta(finds("day"))
  .transform((text) => readDays(text)[0]!);

export const weekdays = z
  .union([someDays, z.array(someDays).min(1).max(7)])
  .transform((days) => [days].flat().flatMap(readDays));

export const dayKeys = {
  dayLength: z.number().min(10).max(1e9).default(1440).describe("How many seconds a day of the world takes."),
  startTime: timeOfDay.prefault("08:00").describe("The time of day at which a new world begins."),
  startDay: weekday.prefault("monday").describe("The day on which it begins."),
};

export type Day = z.output<z.ZodObject<typeof dayKeys>>;

/** Since the midnight before the world began, with a fraction. */
export const minutesPassed = (now: number, { dayLength, startTime }: Day) =>
  startTime + (now * MINUTES_PER_DAY) / (dayLength * 1000);

export const minuteAt = (now: number, day: Day) => minutesPassed(now, day) % MINUTES_PER_DAY;

/** In milliseconds. */
export const minuteLength = ({ dayLength }: Day) => (dayLength * 1000) / MINUTES_PER_DAY;

export const dayNumber = (now: number, day: Day) => Math.floor(minutesPassed(now, day) / MINUTES_PER_DAY + 1e-9);

export const weekdayAt = (now: number, day: Day) => (day.startDay + dayNumber(now, day)) % WEEKDAYS.length;

/** Milliseconds until it is next that minute. If it is that minute now, a whole day. */
export function timeUntil(minute: number, now: number, day: Day): number {
  const ahead = (minute - minuteAt(now, day) + MINUTES_PER_DAY) % MINUTES_PER_DAY;
  return Math.round((ahead * day.dayLength * 1000) / MINUTES_PER_DAY) || day.dayLength * 1000;
}
