import { wordsOf } from "../../../core/text.js";
import { fits, tokensOf } from "./knowledge.js";
import { CHAT_LIMITS, LimitReached } from "./limits.js";
import type { Scope, TagRunner } from "./scope.js";
import type { Item, Tag } from "./template.js";
import { phraseKey } from "./text.js";

const unsetValue = ({ turn }: Scope) => turn.knowledge.tables.properties.get("default-get") ?? "";

function read(item: Item, scope: Scope): string | undefined {
  if (item.var) return scope.locals.get(scope.text(item.var).toLowerCase());
  const { host, draft, knowledge } = scope.turn;
  const name = scope.text(item.name);
  const key = name.toLowerCase();
  return (name.includes(".") ? host.read(name) : undefined) ?? draft.get(key) ?? knowledge.tables.defaults.get(key);
}

export const get: TagRunner = (tag, scope) => read(tag, scope) ?? unsetValue(scope);

export const set: TagRunner = (tag, scope) => {
  const value = scope.text(tag.body);
  if (tag.var) scope.locals.set(scope.text(tag.var).toLowerCase(), value);
  else scope.turn.draft.set(scope.text(tag.name).toLowerCase(), value);
  return value;
};

function hasValue(actual: string | undefined, wanted: string, scope: Scope): boolean {
  const { budget } = scope.turn;
  const unset = unsetValue(scope);
  if (wanted === "*") return Boolean(actual) && actual !== unset;
  // AIML 2 calls a variable that was never set "unknown".
  if (actual === undefined && wanted === "unknown") return true;
  const value = budget.read(actual ?? unset);
  if (!/(?:^| )[*_#^](?: |$)/.test(wanted)) return phraseKey(value) === phraseKey(budget.read(wanted));
  const tokens = tokensOf(wanted);
  const { keys } = wordsOf(value);
  budget.spend(tokens.length * keys.length);
  return fits(tokens, keys);
}

function holds(item: Item, condition: Tag, scope: Scope): boolean {
  const { host, knowledge, budget } = scope.turn;
  budget.spend(1);
  if (item.clause !== undefined) {
    const clause = knowledge.clauses[item.clause];
    if (!clause || !host.allows(clause)) return false;
  }
  return !item.value || hasValue(read(item.name || item.var ? item : condition, scope), scope.text(item.value), scope);
}

const isDefault = (item: Item) => !item.value && item.clause === undefined;

function choose(tag: Tag, scope: Scope): Item | undefined {
  if (!holds(tag, tag, scope)) return undefined;
  if (!tag.items) return tag;
  return tag.items.find((item) => !isDefault(item) && holds(item, tag, scope)) ?? tag.items.find(isDefault);
}

export const condition: TagRunner = (tag, scope) => {
  const outerRepeats = scope.repeats;
  let result = "";
  let turns = 0;
  do {
    if (turns++ > CHAT_LIMITS.loops) throw new LimitReached(`a <loop> went round more than ${CHAT_LIMITS.loops} times`);
    scope.repeats = false;
    result += scope.render(choose(tag, scope)?.body);
  } while (scope.repeats);
  scope.repeats = outerRepeats;
  return result;
};
