import { calendarAt, type Game } from "../protocol.js";
import { useCountdown } from "./hooks.js";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const SUN = { rises: 6 * 60, sets: 20 * 60 };
const TICK_MS = 250;

const twoDigits = (count: number) => String(Math.floor(count)).padStart(2, "0");

export function Clock({ game }: { game: Game }) {
  useCountdown(Number.POSITIVE_INFINITY, game.now, TICK_MS);
  if (!game.room.state.dayLength) return null;
  const { weekday, minute } = calendarAt(game.room.state, game.now());
  return (
    <p class={minute >= SUN.rises && minute < SUN.sets ? "clock sun" : "clock moon"} role="timer">
      {WEEKDAYS[weekday]} <b>{`${twoDigits(minute / 60)}:${twoDigits(minute % 60)}`}</b>
    </p>
  );
}
