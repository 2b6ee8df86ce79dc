import { DAY, fieldsAt, HOUR, MINUTE, monthsBetween, SECOND } from "./calendar.js";
import { type DateFormat, fromJava, fromStrftime, writeDate } from "./date-formats.js";
import { localeNamed } from "./locales.js";
import { readDate } from "./read-date.js";
import type { Scope, TagRunner } from "./scope.js";
import type { Tag } from "./template.js";

/** About what a date costs, next to other tags, and what one costs whose locale may have to be looked up. */
const STEPS = 30;
const LOCALE_STEPS = 2000;
const UNITS = new Map(Object.entries({ second: SECOND, minute: MINUTE, hour: HOUR, day: DAY, week: 7 * DAY }));
const MONTHS = new Map(Object.entries({ month: 1, year: 12 }));

/** Those that the tag gives, or else the default. */
function formatsOf(tag: Tag, scope: Scope): DateFormat[] {
  const [format, jformat, name] = [scope.text(tag.format), scope.text(tag.jformat), scope.text(tag.locale)];
  scope.turn.budget.spend(STEPS + 4 * (format.length + jformat.length) + (name ? LOCALE_STEPS : 0));
  const locale = localeNamed(name);
  const formats = format || !jformat ? [fromStrftime(format || "%c", locale)] : [];
  return jformat ? [...formats, fromJava(jformat, locale)] : formats;
}

function now(tag: Tag, scope: Scope) {
  const hoursAhead = Number(scope.text(tag.timezone));
  return fieldsAt(scope.turn.host.date(), Math.abs(hoursAhead) <= 24 ? hoursAhead * HOUR : 0);
}

export const date: TagRunner = (tag, scope) => writeDate(formatsOf(tag, scope)[0]!, now(tag, scope));

export const interval: TagRunner = (tag, scope) => {
  const formats = formatsOf(tag, scope);
  const today = now(tag, scope);
  const [from, to] = [tag.from, tag.to].map((end) => readDate(scope.text(end), formats, today));
  if (from === undefined || to === undefined) return "unknown";
  const style = scope.text(tag.style).toLowerCase().replace(/s$/, "") || "day";
  const [unit, months] = [UNITS.get(style), MONTHS.get(style)];
  if (months) return `${Math.trunc(monthsBetween(from, to) / months)}`;
  return unit ? `${Math.trunc((to - from) / unit)}` : "unknown";
};
