import type { ZoneState } from "./state.js";

/** `weekday` is 0 on Monday. `minute` is since midnight, with a fraction. */
export function calendarAt({ dayLength, firstMinute }: Pick<ZoneState, "dayLength" | "firstMinute">, now: number) {
  const minutes = firstMinute + (now * 1.44) / dayLength;
  return { weekday: Math.floor(minutes / 1440) % 7, minute: minutes % 1440 };
}
