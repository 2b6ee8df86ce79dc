export const DAY = 1440;
export const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** `day` is from 0, which is Monday. */
export interface Moment {
  day: number;
  minute: number;
}

export const MONDAY_NOON: Moment = { day: 0, minute: DAY / 2 };

export const wrapped = (minute: number) => ((minute % DAY) + DAY) % DAY;

/** `06:05`. */
export const clock = (minute: number) => new Date(wrapped(Math.round(minute)) * 60_000).toISOString().slice(11, 16);

/** Where a part of the day lies on a track. */
export const span = (start: number, end: number) => ({
  left: `${(start / DAY) * 100}%`,
  width: `${((end - start) / DAY) * 100}%`,
});
