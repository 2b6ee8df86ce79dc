import { splits } from "../../core/commands/command.js";
import type { ZoneDefinition } from "../../core/definitions.js";
import { addTo } from "../../core/lists.js";
import type { Load, Mention, Position } from "../../core/load.js";
import type { Steps } from "../../core/steps.js";
import { PLACEHOLDER } from "../../core/text.js";
import { looseKey } from "../../core/vocabulary.js";
import { actionsIn, type Script, type ScriptIndex } from "./script.js";
import { DIRECTIONS } from "./values.js";

export interface ReadScript extends Script {
  formerly?: { names: string[]; at: Position };
  /** The places, variables, signals and commands that it names, to be checked against the whole world. */
  mentions: Mention[];
}

export const variableKey = (name: unknown) => `${name}`.split(".").map(looseKey).join(".");

const firstWord = (line: unknown) => `${line}`.trim().split(/\s+/)[0]!.toLowerCase();

/** All that a world's scripts name, by the `mentions` of its schema. */
export class Mentions {
  private readonly byKind = new Map<string, Mention[]>();

  constructor({ all }: ScriptIndex) {
    for (const { mentions } of all as ReadonlySet<ReadScript>)
      for (const mention of mentions) addTo(this.byKind, mention.kind, mention);
  }

  of(kind: string): readonly Mention[] {
    return this.byKind.get(kind) ?? [];
  }

  valuesOf(...kinds: string[]): unknown[] {
    return kinds.flatMap((kind) => this.of(kind).map(({ value }) => value));
  }
}

const WAYS = [...DIRECTIONS, "northeast", "northwest", "southeast", "southwest"];

function hasPlace({ places, terrain }: ZoneDefinition, where: unknown): boolean {
  return Array.isArray(where)
    ? terrain.isOpen(where[0], where[1])
    : places.get(looseKey(`${where}`))?.middle() !== undefined;
}

function noPlace(load: Load, { id, places }: ZoneDefinition, place: unknown): string {
  const advice = Array.isArray(place)
    ? "Choose an open tile."
    : load.suggest(`${place}`, places.keys(), 'Add it to "places".');
  return `there is no open place "${place}" in ${id}. ${advice}`;
}

/** The zones where each script certainly runs. Any other may run anywhere. */
function homesOf({ content, zones }: Load): Map<Script, Set<ZoneDefinition>> {
  const index = content.scripts;
  const homes = new Map<Script, Set<ZoneDefinition>>();
  const add = (scripts: readonly Script[] | undefined, zone: ZoneDefinition) => {
    for (const script of scripts ?? []) homes.set(script, (homes.get(script) ?? new Set()).add(zone));
  };
  for (const zone of zones.values()) {
    add(index.zones.get(zone.id), zone);
    for (const { name } of zone.rooms) add(index.places.get(`${zone.id}/${looseKey(name)}`), zone);
    if (index.npcs.size > 0)
      for (const kind of new Set(zone.spawns.map(({ npc }) => npc))) add(index.npcs.get(kind), zone);
  }
  return homes;
}

/** Checks the places and exits that scripts name, against the zones where each may run. */
class PlaceChecker {
  private readonly homes: ReturnType<typeof homesOf>;
  private ofNpcs?: ReadonlySet<Script>;

  constructor(private readonly load: Load) {
    this.homes = homesOf(load);
  }

  check(script: ReadScript): void {
    for (const { kind, value, at } of script.mentions) {
      const problem = this.problemWith(kind, value, script);
      if (problem) this.load.report(at(), problem);
    }
  }

  private problemWith(kind: string, value: unknown, script: Script): string | undefined {
    if (kind === "exit") return this.exitProblem(`${value}`, script);
    if (kind === "destination" && `${value}`.includes("/")) return this.farPlaceProblem(`${value}`, script);
    if (kind !== "destination" && kind !== "place") return undefined;
    const zone = this.lacking(script, (zone) => hasPlace(zone, value));
    return zone && noPlace(this.load, zone, value);
  }

  private exitProblem(way: string, script: Script): string | undefined {
    if (WAYS.includes(looseKey(way))) return undefined;
    const zone = this.lacking(script, ({ doors }) => doors.some(({ name }) => looseKey(name) === looseKey(way)));
    if (!zone) return undefined;
    const advice = this.load.suggest(way, [...DIRECTIONS, ...zone.doors.map(({ name }) => name)]);
    return `"${way}" is neither a direction nor a door of ${zone.id}. ${advice}`.trim();
  }

  private farPlaceProblem(where: string, script: Script): string | undefined {
    const { catalog } = this.load;
    const [zoneName = "", place] = where.split("/");
    const id = catalog.resolve(["zones"], zoneName);
    if (id === undefined) return catalog.explainUnknown(["zones"], zoneName);
    const zone = this.load.zones.get(id);
    if (zone && !hasPlace(zone, place)) return noPlace(this.load, zone, place);
    this.ofNpcs ??= new Set([...this.load.content.scripts.npcs.values()].flat());
    const goesItself = actionsIn(script.steps).some(
      ({ word, as, value }) => word.sendsPerformer && !as && value === where,
    );
    const wouldLeave = goesItself && this.ofNpcs.has(script) && this.lacking(script, (home) => home === zone);
    return wouldLeave ? `an NPC cannot leave its zone for ${id}. Try "teleport player".` : undefined;
  }

  /** A zone that lacks something: any where the script is sure to run, or else the first if they all do. */
  private lacking(script: Script, has: (zone: ZoneDefinition) => boolean): ZoneDefinition | undefined {
    const certain = this.homes.get(script);
    if (certain) return [...certain].find((zone) => !has(zone));
    const all = [...this.load.zones.values()];
    return all.some(has) ? undefined : all[0];
  }
}

/** For a `cast` or a `use`. It is only a warning where a placeholder, an item or a script might make sense of it. */
function unknownAbilityIn(load: Load, line: string, verbs: ReadonlySet<string>) {
  const { abilities, items } = load.content;
  const [, verb = "", text = "", word] = /^\s*(cast|use)\s+(([^\s{]+).*)/is.exec(line) ?? [];
  if (!word) return undefined;
  const names = [...abilities].flatMap(([id, { name }]) => [id, name]).map(looseKey);
  if (splits(text).some(([name]) => names.includes(looseKey(name)))) return undefined;
  const [key, advice] = [looseKey(word), load.suggest(word, abilities.keys())];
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
function checkCommands(load: Load, mentions: Mentions): void {
  const verbs = new Set(mentions.valuesOf("verb").map(firstWord));
  const abilities = new Set([...load.content.abilities.keys()].map(looseKey));
  for (const { value, at } of mentions.of("command")) {
    const unknown = unknownAbilityIn(load, `${value}`, verbs);
    if (unknown) load.report(at(), unknown.message, unknown.severity);
    const verb = firstWord(value);
    const command = load.content.features.commandNamed(verb);
    const isKnown = command ? !command.isForOperators : verbs.has(verb) || abilities.has(looseKey(verb));
    if (!isKnown) load.report(at(), `a script has no command "${verb}". Try "emote", or see docs/playing.md.`);
  }
}

function checkVariables(load: Load, mentions: Mentions): void {
  const assigned = new Set(mentions.valuesOf("assignment").map(variableKey));
  const check = (name: string, { at }: Mention) => {
    if (assigned.has(variableKey(name))) return;
    load.report(at(), `no script sets "${name}", so it is always 0. ${load.suggest(name, assigned)}`.trim(), "warning");
  };
  for (const mention of mentions.of("variable")) check(`${mention.value}`, mention);
  for (const mention of [...mentions.of("text"), ...mentions.of("command")])
    for (const placeholder of `${mention.value}`.match(PLACEHOLDER) ?? [])
      if (placeholder.includes(".")) check(placeholder.slice(1, -1), mention);
}

/** Warns of each signal of one kind that no script answers with the other. */
function checkSignals(load: Load, mentions: Mentions, kind: string, answer: string, answers: string): void {
  const answered = new Set(mentions.valuesOf(answer).map((name) => looseKey(`${name}`)));
  for (const { value, at } of mentions.of(kind)) {
    if (answered.has(looseKey(`${value}`))) continue;
    load.report(at(), `no script ${answers} "${value}". ${load.suggest(`${value}`, answered)}`.trim(), "warning");
  }
}

/** Checks the places, commands, signals, variables and NPCs that scripts name. */
export function* checkScripts(load: Load): Steps {
  const places = new PlaceChecker(load);
  for (const script of load.content.scripts.all) {
    places.check(script as ReadScript);
    yield;
  }
  const mentions = new Mentions(load.content.scripts);
  checkVariables(load, mentions);
  yield;
  checkCommands(load, mentions);
  checkSignals(load, mentions, "signal", "hearing", "waits for");
  checkSignals(load, mentions, "hearing", "signal", "sends");
  for (const { value, at } of mentions.of("npc"))
    if (load.typesOnly.has(`${value}`))
      load.report(at(), `"${value}" is only a type. Give it a name, or create another NPC.`);
}
