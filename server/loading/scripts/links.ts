import { splits } from "../../sim/commands/command.js";
import { commandNamed } from "../../sim/commands/interpreter.js";
import type { Definitions, ZoneDefinition } from "../../sim/content.js";
import { PLACEHOLDER } from "../../sim/kernel/text.js";
import { looseKey } from "../../sim/kernel/vocabulary.js";
import type { Step } from "../../sim/scripts/script.js";
import { DIRECTIONS } from "../../sim/scripts/values.js";
import type { Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import type { ReadScript, ScriptShelves } from "./loader.js";

type World = Pick<Definitions, "zones" | "abilities" | "items"> & { typesOnly: ReadonlySet<string> };

const WAYS = [...DIRECTIONS, "northeast", "northwest", "southeast", "southwest"];
const firstWord = (line: unknown) => `${line}`.trim().split(/\s+/)[0]!.toLowerCase();
const variableKey = (name: unknown) => `${name}`.split(".").map(looseKey).join(".");

function hasPlace({ places, terrain }: ZoneDefinition, where: unknown): boolean {
  return Array.isArray(where)
    ? terrain.isOpen(where[0], where[1])
    : places.get(looseKey(`${where}`))?.middle() !== undefined;
}

const jumpsItself = (steps: readonly Step[], to: unknown): boolean =>
  steps.some((step) => {
    if ("test" in step) return jumpsItself([...step.ifSo, ...step.otherwise], to);
    if ("options" in step) return step.options.some((option) => jumpsItself(option.steps, to));
    return step.word.sendsPerformer === true && !step.as && step.value === to;
  });

/** The zones where each script certainly runs. Any other may run anywhere. */
function homesOf(shelves: ScriptShelves, zones: World["zones"]): Map<ReadScript, Set<ZoneDefinition>> {
  const homes = new Map<ReadScript, Set<ZoneDefinition>>();
  const add = (scripts: readonly ReadScript[] | undefined, zone: ZoneDefinition) => {
    for (const script of scripts ?? []) homes.set(script, (homes.get(script) ?? new Set()).add(zone));
  };
  for (const zone of zones.values()) {
    add(shelves.zones.get(zone.id), zone);
    for (const { name } of zone.rooms) add(shelves.places.get(`${zone.id}/${looseKey(name)}`), zone);
    if (shelves.npcs.size > 0)
      for (const kind of new Set(zone.spawns.map(({ npc }) => npc))) add(shelves.npcs.get(kind), zone);
  }
  return homes;
}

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

/** Checks the places, commands, signals and variables that scripts name. */
export function checkScriptLinks(
  reader: Reader,
  shelves: ScriptShelves,
  all: ReadonlySet<ReadScript>,
  world: World,
): void {
  const { zones, abilities, typesOnly } = world;
  const homes = homesOf(shelves, zones);
  const everything = [...all].flatMap(({ mentions }) => mentions);
  const named = (kind: string, read: (value: unknown) => string) =>
    new Set(everything.filter((mention) => mention.kind === kind).map(({ value }) => read(value)));
  const loose = (value: unknown) => looseKey(`${value}`);
  const [verbs, assigned] = [named("verb", firstWord), named("assignment", variableKey)];
  const [sent, heard] = [named("signal", loose), named("hearing", loose)];
  const abilityWords = new Set([...abilities.keys()].map(looseKey));

  const ofNpcs = new Set([...shelves.npcs.values()].flat());
  for (const script of all) {
    const certain = homes.get(script);
    /** A zone that lacks something: any where the script is sure to run, or else one of all if they all do. */
    const lacking = (has: (zone: ZoneDefinition) => boolean) =>
      certain
        ? [...certain].find((zone) => !has(zone))
        : [...zones.values()].some(has)
          ? undefined
          : [...zones.values()][0];

    for (const { kind, value, at } of script.mentions) {
      const complain = (message: string, severity?: "warning") => reader.report(at(), message, severity);
      const checkPlace = (zone: ZoneDefinition | undefined, place: unknown) => {
        const advice =
          zone &&
          (Array.isArray(place)
            ? "Choose an open tile."
            : suggest(`${place}`, zone.places.keys(), 'Add it to "places".'));
        if (zone) complain(`there is no open place "${place}" in ${zone.id}. ${advice}`);
      };
      const checkVariable = (name: unknown) => {
        if (!assigned.has(variableKey(name)))
          complain(`no script sets "${name}", so it is always 0. ${suggest(`${name}`, assigned)}`.trim(), "warning");
      };

      if (kind === "destination" && `${value}`.includes("/")) {
        const [zoneName = "", place] = `${value}`.split("/");
        const id = reader.catalog.resolve(["zones"], zoneName);
        const zone = zones.get(id ?? "");
        if (id === undefined) complain(reader.catalog.explainUnknown(["zones"], zoneName));
        else if (zone && !hasPlace(zone, place)) checkPlace(zone, place);
        else if (ofNpcs.has(script) && jumpsItself(script.steps, value) && lacking((home) => home === zone))
          complain(`an NPC cannot leave its zone for ${id}. Try "teleport player".`);
      } else if (kind === "place" || kind === "destination")
        checkPlace(
          lacking((zone) => hasPlace(zone, value)),
          value,
        );
      else if (kind === "exit" && !WAYS.includes(loose(value))) {
        const zone = lacking(({ doors }) => doors.some(({ name }) => looseKey(name) === loose(value)));
        const ways = [...DIRECTIONS, ...(zone?.doors.map(({ name }) => name) ?? [])];
        if (zone)
          complain(`"${value}" is neither a direction nor a door of ${zone.id}. ${suggest(`${value}`, ways)}`.trim());
      } else if (kind === "variable") checkVariable(value);
      else if (kind === "npc" && typesOnly.has(`${value}`))
        complain(`"${value}" is only a type. Give it a name, or create another NPC.`);
      else if (kind === "signal" && !heard.has(loose(value)))
        complain(`no script waits for "${value}". ${suggest(`${value}`, heard)}`.trim(), "warning");
      else if (kind === "hearing" && !sent.has(loose(value)))
        complain(`no script sends "${value}". ${suggest(`${value}`, sent)}`.trim(), "warning");
      else if (kind === "text" || kind === "command") {
        for (const [, word] of `${value}`.matchAll(PLACEHOLDER)) if (word!.includes(".")) checkVariable(word);
        if (kind === "text") continue;
        const verb = firstWord(value);
        const isKnown = commandNamed(verb)
          ? !commandNamed(verb)!.isForOperators
          : verbs.has(verb) || abilityWords.has(looseKey(verb));
        const unknown = unknownAbilityIn(`${value}`, world, verbs);
        if (unknown) complain(unknown.message, unknown.severity);
        if (!isKnown) complain(`a script has no command "${verb}". Try "emote", or see docs/playing.md.`);
      }
    }
  }
}
