import { z } from "zod";

export const MINUTES_PER_DAY = 1440;

/** `6:00`, `06:00`, `6 am`, `6:00 PM`, `24:00` or a number of hours, as minutes since midnight. */
function readTime(time: string | number): number | undefined {
  const [, hours, minutes = "0", half] = /^(\d{1,2})(?::([0-5]\d))? *(?:([ap])\.?m\.?)?$/i.exec(`${time}`.trim()) ?? [];
  if (hours === undefined || (half && (Number(hours) < 1 || Number(hours) > 12))) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  const total = hour * 60 + Number(minutes);
  return total > MINUTES_PER_DAY ? undefined : total % MINUTES_PER_DAY;
}

export const timeOfDay = z
  .union([z.string(), z.number()])
  .refine((time) => readTime(time) !== undefined, 'must be a time of day, such as "06:00" or "6 pm"')
  .transform((time) => readTime(time)!);

export const dayKeys = {
  dayLength: z.number().min(10).max(1e9).default(1440).describe("How many seconds a day of the world takes."),
  startTime: timeOfDay.prefault("08:00").describe("The time of day when the server starts."),
};

export type Day = z.output<z.ZodObject<typeof dayKeys>>;

/** Since the midnight before the world began, with a fraction. */
export const minutesPassed = (now: number, { dayLength, startTime }: Day) =>
  startTime + (now * MINUTES_PER_DAY) / (dayLength * 1000);

export const minuteAt = (now: number, day: Day) => minutesPassed(now, day) % MINUTES_PER_DAY;

/** Milliseconds until it is next that minute. If it is that minute now, a whole day. */
export function timeUntil(minute: number, now: number, day: Day): number {
  const ahead = (minute - minuteAt(now, day) + MINUTES_PER_DAY) % MINUTES_PER_DAY;
  return Math.round((ahead * day.dayLength * 1000) / MINUTES_PER_DAY) || day.dayLength * 1000;
}
