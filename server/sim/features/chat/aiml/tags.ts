import { date, interval } from "./dates.js";
import { learn } from "./lessons.js";
import { Part } from "./match.js";
import type { Scope, TagRunner } from "./scope.js";
import { sentencesOf, splitSentences } from "./sentences.js";
import type { SubstitutionName } from "./tables.js";
import type { Tag, TagName } from "./template.js";
import { tidy } from "./text.js";
import { NO_NODE } from "./tree.js";
import { condition, get, set } from "./variables.js";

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
