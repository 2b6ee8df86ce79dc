import { calendarAt, type Game } from "../protocol.js";
import { useTicks } from "./hooks.js";

const SUN = { rises: 6 * 60, sets: 20 * 60 };
const TICK_MS = 250;
const WEEKDAY = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", weekday: "long" });
const TIME = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", timeStyle: "short" });

export function Clock({ game }: { game: Game }) {
  useTicks(TICK_MS);
  if (!game.room.state.dayLength) return null;
  const { weekday, minute } = calendarAt(game.room.state, game.now());
  // 2001 began on a Monday.
  const date = Date.UTC(2001, 0, 1 + weekday, 0, minute);
  return (
    <p class={minute >= SUN.rises && minute < SUN.sets ? "clock sun" : "clock moon"} role="timer">
      {WEEKDAY.format(date)} <b>{TIME.format(date)}</b>
    </p>
  );
}
