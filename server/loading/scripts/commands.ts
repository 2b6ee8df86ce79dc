import { splits } from "../../sim/core/commands/command.js";
import type { Definitions } from "../../sim/core/definitions.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import type { Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import { firstWord, type Mentions } from "./mentions.js";

type World = Pick<Definitions, "abilities" | "items">;

/** For a `cast` or a `use`. It is only a warning where a placeholder, an item or a script might make sense of it. */
function unknownAbilityIn(line: string, { abilities, items }: World, verbs: ReadonlySet<string>) {
  const [, verb = "", text = "", word] = /^\s*(cast|use)\s+(([^\s{]+).*)/is.exec(line) ?? [];
  if (!word) return undefined;
  const names = [...abilities].flatMap(([id, { name }]) => [id, name]).map(looseKey);
  if (splits(text).some(([name]) => names.includes(looseKey(name)))) return undefined;
  const [key, advice] = [looseKey(word), suggest(word, abilities.keys())];
  if (verb.toLowerCase() === "cast") {
    const severity = names.some((name) => name.startsWith(key)) ? ("warning" as const) : undefined;
    return { message: `there is no ability "${word}". ${advice}`.trim(), severity };
  }
  const mayBeItem = [...items].some(([kind, { name, id, additionalIds, adj }]) =>
    looseKey([kind, name, id, additionalIds, adj].join()).includes(key),
  );
  if (mayBeItem || verbs.has("use")) return undefined;
  return { message: `there is no ability or item "${word}". ${advice}`.trim(), severity: "warning" as const };
}

/** Checks the commands that scripts run. One may be an ability's name, or a verb that another script answers. */
export function checkCommands(reader: Reader, mentions: Mentions, world: World): void {
  const verbs = new Set(mentions.valuesOf("verb").map(firstWord));
  const abilities = new Set([...world.abilities.keys()].map(looseKey));
  for (const { value, at } of mentions.of("command")) {
    const unknown = unknownAbilityIn(`${value}`, world, verbs);
    if (unknown) reader.report(at(), unknown.message, unknown.severity);
    const verb = firstWord(value);
    const command = reader.features.commandNamed(verb);
    const isKnown = command ? !command.isForOperators : verbs.has(verb) || abilities.has(looseKey(verb));
    if (!isKnown) reader.report(at(), `a script has no command "${verb}". Try "emote", or see docs/playing.md.`);
  }
}
