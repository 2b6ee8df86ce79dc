import type { Definitions } from "../../sim/core/definitions.js";
import { PLACEHOLDER } from "../../sim/core/text.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import type { Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import { checkCommands } from "./commands.js";
import type { ReadScript, ScriptShelves } from "./loader.js";
import { Mentions, type PlacedMention, variableKey } from "./mentions.js";
import { PlaceChecker } from "./places.js";

type World = Pick<Definitions, "zones" | "abilities" | "items"> & { typesOnly: ReadonlySet<string> };

function checkVariables(reader: Reader, mentions: Mentions): void {
  const assigned = new Set(mentions.valuesOf("assignment").map(variableKey));
  const check = (name: string, { at }: PlacedMention) => {
    if (assigned.has(variableKey(name))) return;
    reader.report(at(), `no script sets "${name}", so it is always 0. ${suggest(name, assigned)}`.trim(), "warning");
  };
  for (const mention of mentions.of("variable")) check(`${mention.value}`, mention);
  for (const mention of [...mentions.of("text"), ...mentions.of("command")])
    for (const placeholder of `${mention.value}`.match(PLACEHOLDER) ?? [])
      if (placeholder.includes(".")) check(placeholder.slice(1, -1), mention);
}

/** Warns of each signal of one kind that no script answers with the other. */
function checkSignals(reader: Reader, mentions: Mentions, kind: string, answer: string, answers: string): void {
  const answered = new Set(mentions.valuesOf(answer).map((name) => looseKey(`${name}`)));
  for (const { value, at } of mentions.of(kind)) {
    if (answered.has(looseKey(`${value}`))) continue;
    reader.report(at(), `no script ${answers} "${value}". ${suggest(`${value}`, answered)}`.trim(), "warning");
  }
}

/** Checks the places, commands, signals, variables and NPCs that scripts name. */
export function checkScriptLinks(
  reader: Reader,
  shelves: ScriptShelves,
  all: ReadonlySet<ReadScript>,
  world: World,
): void {
  const places = new PlaceChecker(reader, shelves, world.zones);
  for (const script of all) places.check(script);
  const mentions = new Mentions(all);
  checkVariables(reader, mentions);
  checkCommands(reader, mentions, world);
  checkSignals(reader, mentions, "signal", "hearing", "waits for");
  checkSignals(reader, mentions, "hearing", "signal", "sends");
  for (const { value, at } of mentions.of("npc"))
    if (world.typesOnly.has(`${value}`))
      reader.report(at(), `"${value}" is only a type. Give it a name, or create another NPC.`);
}
