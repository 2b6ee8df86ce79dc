import { DAY, HOUR, MINUTE, SECOND, startOf } from "./calendar.js";

/** How a language writes dates. The formats are strftime's. */
export interface Locale {
  readonly months: readonly string[];
  /** As they stand beside a day, which differs in languages such as Russian. */
  readonly monthsWithDay: readonly string[];
  readonly shortMonths: readonly string[];
  readonly weekdays: readonly string[];
  readonly shortWeekdays: readonly string[];
  readonly halves: readonly string[];
  readonly dateAndTime: string;
  readonly date: string;
  readonly time: string;
}

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

export const ENGLISH: Locale = {
  months: MONTHS,
  monthsWithDay: MONTHS,
  shortMonths: MONTHS.map((name) => name.slice(0, 3)),
  weekdays: WEEKDAYS,
  shortWeekdays: WEEKDAYS.map((name) => name.slice(0, 3)),
  halves: ["AM", "PM"],
  dateAndTime: "%a %b %d %H:%M:%S %Y",
  date: "%m/%d/%y",
  time: "%H:%M:%S",
};

const SUNDAY = startOf({ year: 2000, month: 1, day: 2 }) + HOUR + MINUTE + SECOND;
const DATE = { year: "numeric", month: "2-digit", day: "2-digit" } as const;
const TIME = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" } as const;
const CODES: Partial<Record<Intl.DateTimeFormatPartTypes, string>> = {
  year: "%Y",
  month: "%m",
  day: "%d",
  hour: "%H",
  minute: "%M",
  second: "%S",
};

function localeFromIntl(tag: string): Locale {
  const writer = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(tag, { timeZone: "UTC", calendar: "gregory", numberingSystem: "latn", ...options });
  const names = (length: number, step: number, options: Intl.DateTimeFormatOptions, part?: string) => {
    const format = writer(options);
    const times = Array.from({ length }, (_, index) => SUNDAY + index * step);
    return times.map(
      (time) => format.formatToParts(time).find(({ type }) => type === part)?.value ?? format.format(time),
    );
  };
  const formatOf = (options: Intl.DateTimeFormatOptions) =>
    writer(options)
      .formatToParts(SUNDAY)
      .map(({ type, value }) => CODES[type] ?? value)
      .join("");
  const months = names(12, 31 * DAY, { month: "long" });
  const withDay = names(12, 31 * DAY, { month: "long", day: "numeric" }, "month");
  return {
    months,
    monthsWithDay: /^\d+$/.test(withDay[0]!) ? months : withDay,
    shortMonths: names(12, 31 * DAY, { month: "short" }),
    weekdays: names(7, DAY, { weekday: "long" }),
    shortWeekdays: names(7, DAY, { weekday: "short" }),
    halves: names(2, 12 * HOUR, { hour: "numeric", hourCycle: "h12" }, "dayPeriod"),
    dateAndTime: formatOf({ ...DATE, ...TIME }),
    date: formatOf(DATE),
    time: formatOf(TIME),
  };
}

/** A player's words can name a locale, so only so many are kept. */
const MOST_KEPT = 64;
const kept = new Map<string, Locale>();

/** Takes a name such as "fr_FR". One that is not known gives English, whatever the machine's own locale. */
export function localeNamed(name: string): Locale {
  const tag = name.replace("_", "-").toLowerCase();
  if (!/^[a-z]{2,3}(-[a-z]{2})?$/.test(tag) || tag === "en" || tag === "en-us") return ENGLISH;
  if (!kept.has(tag)) {
    if (kept.size === MOST_KEPT) kept.clear();
    kept.set(tag, Intl.DateTimeFormat.supportedLocalesOf(tag).length > 0 ? localeFromIntl(tag) : ENGLISH);
  }
  return kept.get(tag)!;
}
