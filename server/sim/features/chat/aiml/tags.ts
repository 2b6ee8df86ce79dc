import { DAY, fieldsAt, HOUR, MINUTE, monthsBetween, SECOND } from "./calendar.js";
import { type DateFormat, fromJava, fromStrftime, readDate, writeDate } from "./date-formats.js";
import { learn } from "./lessons.js";
import { localeNamed } from "./locales.js";
import { Part } from "./match.js";
import type { Scope, TagRunner } from "./scope.js";
import type { SubstitutionName } from "./tables.js";
import type { Tag, TagName } from "./template.js";
import { sentencesOf, splitSentences, tidy } from "./text.js";
import { NO_NODE } from "./tree.js";
import { condition, get, set } from "./variables.js";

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

/** The one or two numbers of an index such as "2,1". */
const indexOf = (tag: Tag, scope: Scope) => (tag.index ? scope.text(tag.index).split(",").map(Number) : []);

const star =
  (part: number): TagRunner =>
  (tag, scope) =>
    scope.star(part, indexOf(tag, scope)[0] ?? 1);

const changing =
  (change: (text: string) => string): TagRunner =>
  (tag, scope) =>
    change(scope.render(tag.body));

const substituting =
  (name: SubstitutionName): TagRunner =>
  (tag, scope) =>
    tidy(scope.turn.substitute(name, scope.text(tag.body)));

const upper = (text: string) => text.toUpperCase();
const exchange = ({ turn }: Scope, index: number) => turn.draft.memory.history[index - 1];
const latestFirst = ({ turn }: Scope, text = "") => sentencesOf(turn.budget.read(text)).reverse();

/** One number counts sentences back from this one. Two count lines, and then sentences from the end of the line. */
const input: TagRunner = (tag, scope) => {
  const [back = 1, sentence] = indexOf(tag, scope);
  const { heard, draft } = scope.turn;
  const lines = [heard.toReversed(), ...draft.memory.history.map(({ request }) => latestFirst(scope, request))];
  return (sentence === undefined ? lines.flat()[back - 1] : lines[back - 1]?.[sentence - 1]) ?? "";
};

const labelOf = (tag: Tag, scope: Scope) => scope.text(tag.text ?? tag.body);

const link: TagRunner = (tag, scope) => {
  const [label, url] = [labelOf(tag, scope), scope.text(tag.url)];
  return label && url && label !== url ? `${label} (${url})` : label || url;
};

const button: TagRunner = (tag, scope) => {
  if (tag.url) return ` ${link(tag, scope)} `;
  const label = labelOf(tag, scope);
  return label && scope.turn.buttons.add(label, scope.text(tag.postback) || label);
};

/** No other service is ever reached, so it gives what AIML provides for one that fails. */
const sraix: TagRunner = (tag, scope) => {
  if (tag.default) return scope.render(tag.default);
  return scope.turn.knowledge.graph.afterWord(0, "SRAIXFAILED") === NO_NODE ? "" : scope.turn.answer("SRAIXFAILED");
};

export const TAGS: Record<TagName, TagRunner> = {
  button,
  condition,
  date,
  get,
  input,
  interval,
  learn,
  link,
  set,
  sraix,

  star: star(Part.input),
  thatstar: star(Part.that),
  topicstar: star(Part.topic),
  that(tag, scope) {
    const [back = 1, sentence = 1] = indexOf(tag, scope);
    return latestFirst(scope, exchange(scope, back)?.response)[sentence - 1] ?? "";
  },
  request(tag, scope) {
    const [back = 1] = indexOf(tag, scope);
    return back === 0 ? scope.turn.request : (exchange(scope, back)?.request ?? "");
  },
  response: (tag, scope) => exchange(scope, indexOf(tag, scope)[0] ?? 1)?.response ?? "",

  srai: (tag, scope) => scope.turn.answer(tidy(scope.turn.substitute("normal", scope.text(tag.body)))),
  random: ({ items }, scope) => (items?.length ? scope.render(scope.turn.host.random.pick(items).body) : ""),
  eval: (tag, scope) => scope.render(tag.body),
  think(tag, scope) {
    scope.render(tag.body);
    return "";
  },
  loop(_, scope) {
    scope.repeats = true;
    return "";
  },
  do({ clause }, { turn }) {
    if (clause !== undefined) turn.queue(clause);
    return "";
  },

  bot: (tag, scope) => scope.turn.property(scope.text(tag.name)) ?? scope.turn.property("default-property") ?? "",
  map(tag, scope) {
    const { maps, properties } = scope.turn.knowledge.tables;
    const lookUp = maps.get(scope.text(tag.name).toLowerCase());
    return lookUp?.(scope.text(tag.body)) ?? properties.get("default-map") ?? "unknown";
  },
  id: (_, { turn }) => turn.host.id,
  size: (_, { turn }) => `${turn.knowledge.size}`,
  vocabulary: (_, { turn }) => `${turn.knowledge.graph.vocabulary}`,
  program: () => "Populace",
  version: (_, { turn }) => turn.property("version") ?? "Populace",

  uppercase: changing(upper),
  lowercase: changing((text) => text.toLowerCase()),
  formal: changing((text) => text.toLowerCase().replace(/(?<=^|[\s-])\p{L}/gu, upper)),
  sentence: changing((text) =>
    splitSentences(text)
      .map((piece) => piece.replace(/^[\s\p{P}]*\p{L}/u, upper))
      .join(""),
  ),
  explode: changing((text) => text.match(/[\p{L}\p{N}]\p{M}*/gu)?.join(" ") ?? ""),
  first: changing((text) => tidy(text).split(" ")[0] || "NIL"),
  rest: changing((text) => tidy(text).split(" ").slice(1).join(" ") || "NIL"),
  person: substituting("person"),
  person2: substituting("person2"),
  gender: substituting("gender"),
  normalize: substituting("normal"),
  denormalize: substituting("denormal"),
};
