import type { Json } from "../../../../server/protocol/editor.js";
import type { RoutinePicture } from "../../../../server/protocol/editor-pictures.js";
import { asList, asObject, childOf, type JsonObject } from "../../json.js";
import { textOf } from "../values.js";
import { clock, DAY, wrapped } from "./time.js";

const TIME_KEYS = ["arrive", "from", "until", "leave"] as const;
export const SNAP_MINUTES = 15;

/** An entry of a routine, in minutes. */
export interface Entry {
  index: number;
  written: JsonObject;
  goal: string;
  times: Partial<Record<(typeof TIME_KEYS)[number], number>>;
  /** With no `until`, up to the next entry. */
  length: number;
  days?: number[];
}

export type Grip = "whole" | "start" | "end";

const textsIn = (value: Json | undefined) => [value].flat().flatMap((each) => textOf(each) ?? []);

/** The texts that the server is asked to read, since there are many ways to write a time. */
export const textsOf = (routine: Json[]) => ({
  times: routine.flatMap((entry) => TIME_KEYS.flatMap((key) => textsIn(childOf(entry, key)))),
  days: routine.flatMap((entry) => textsIn(childOf(entry, "days"))),
});

export function entriesOf(routine: Json[], read: RoutinePicture | undefined): Entry[] {
  const [minutes, days] = [new Map(Object.entries(read?.minutes ?? {})), new Map(Object.entries(read?.days ?? {}))];
  // What a drag has just written is read here, so that its bar does not wait for the server.
  const minuteOf = (text = "") =>
    /^\d\d:\d\d$/.test(text) ? wrapped(Number(text.slice(0, 2)) * 60 + Number(text.slice(3))) : minutes.get(text);
  const entries = routine.map((entry, index) => {
    const written = asObject(entry);
    const times: Entry["times"] = Object.fromEntries(TIME_KEYS.map((key) => [key, minuteOf(textOf(written[key]))]));
    const goal = textOf(written.at) ?? asList(written.pass).join(" → ");
    return {
      index,
      written,
      goal,
      times,
      days: written.days ? textsIn(written.days).flatMap((text) => days.get(text) ?? []) : undefined,
    };
  });
  return entries.map((entry) => {
    const { from = 0, until } = entry.times;
    const sharesADay = ({ days }: typeof entry) =>
      !days || !entry.days || days.some((day) => entry.days!.includes(day));
    const ends = until === undefined ? entries.filter(sharesADay).map(({ times }) => times.from ?? from) : [until];
    return { ...entry, length: Math.min(...ends.map((end) => wrapped(end - from) || DAY)) };
  });
}

/** `arrive` keeps its distance from the start, and `leave` from the end. An entry is never turned inside out. */
export function shifted(entry: Entry, grip: Grip, wanted: number): Entry {
  const { times, length } = entry;
  const growth = grip === "whole" ? 0 : grip === "end" ? wanted : -wanted;
  const by =
    length + growth > 0 && length + growth <= DAY
      ? wanted
      : Math.sign(wanted) * (growth < 0 ? Math.max(0, length - SNAP_MINUTES) : DAY - length);
  if (by === 0) return entry;
  const keys = { whole: TIME_KEYS, start: TIME_KEYS.slice(0, 2), end: TIME_KEYS.slice(2) }[grip];
  const before = grip === "end" ? { ...times, until: times.from! + length } : times;
  const moved = keys.flatMap((key) => (before[key] === undefined ? [] : [[key, wrapped(before[key] + by)] as const]));
  return {
    ...entry,
    written: { ...entry.written, ...Object.fromEntries(moved.map(([key, minute]) => [key, clock(minute)])) },
    times: { ...times, ...Object.fromEntries(moved) },
    length: length + (grip === "whole" ? 0 : grip === "end" ? by : -by),
  };
}

/** The first whole hour from a minute on that no entry with an `until` takes, or else that minute's. */
export function freeHour(entries: Entry[], minute: number): number {
  const hours = Array.from({ length: 24 }, (_, ahead) => wrapped((Math.floor(minute / 60) + ahead) * 60));
  const clashes = (hour: number, { times: { from = 0, until }, length }: Entry) =>
    wrapped(from - hour) <= 60 || (until !== undefined && wrapped(hour - from) <= length);
  return hours.find((hour) => !entries.some((entry) => clashes(hour, entry))) ?? hours[0]!;
}
