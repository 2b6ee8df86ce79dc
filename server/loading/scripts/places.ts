import type { Definitions, ZoneDefinition } from "../../sim/core/definitions.js";
import { looseKey } from "../../sim/core/vocabulary.js";
import { actionsIn } from "../../sim/features/scripts/script.js";
import { DIRECTIONS } from "../../sim/features/scripts/values.js";
import type { Reader } from "../reader.js";
import { suggest } from "../suggest.js";
import type { ReadScript, ScriptShelves } from "./loader.js";

type Zones = Definitions["zones"];

const WAYS = [...DIRECTIONS, "northeast", "northwest", "southeast", "southwest"];

function hasPlace({ places, terrain }: ZoneDefinition, where: unknown): boolean {
  return Array.isArray(where)
    ? terrain.isOpen(where[0], where[1])
    : places.get(looseKey(`${where}`))?.middle() !== undefined;
}

function noPlace({ id, places }: ZoneDefinition, place: unknown): string {
  const advice = Array.isArray(place)
    ? "Choose an open tile."
    : suggest(`${place}`, places.keys(), 'Add it to "places".');
  return `there is no open place "${place}" in ${id}. ${advice}`;
}

/** The zones where each script certainly runs. Any other may run anywhere. */
function homesOf(shelves: ScriptShelves, zones: Zones): Map<ReadScript, Set<ZoneDefinition>> {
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

/** Checks the places and exits that scripts name, against the zones where each may run. */
export class PlaceChecker {
  private readonly homes: ReturnType<typeof homesOf>;
  private ofNpcs?: ReadonlySet<ReadScript>;

  constructor(
    private readonly reader: Reader,
    private readonly shelves: ScriptShelves,
    private readonly zones: Zones,
  ) {
    this.homes = homesOf(shelves, zones);
  }

  check(script: ReadScript): void {
    for (const { kind, value, at } of script.mentions) {
      const problem = this.problemWith(kind, value, script);
      if (problem) this.reader.report(at(), problem);
    }
  }

  private problemWith(kind: string, value: unknown, script: ReadScript): string | undefined {
    if (kind === "exit") return this.exitProblem(`${value}`, script);
    if (kind === "destination" && `${value}`.includes("/")) return this.farPlaceProblem(`${value}`, script);
    if (kind !== "destination" && kind !== "place") return undefined;
    const zone = this.lacking(script, (zone) => hasPlace(zone, value));
    return zone && noPlace(zone, value);
  }

  private exitProblem(way: string, script: ReadScript): string | undefined {
    if (WAYS.includes(looseKey(way))) return undefined;
    const zone = this.lacking(script, ({ doors }) => doors.some(({ name }) => looseKey(name) === looseKey(way)));
    if (!zone) return undefined;
    const advice = suggest(way, [...DIRECTIONS, ...zone.doors.map(({ name }) => name)]);
    return `"${way}" is neither a direction nor a door of ${zone.id}. ${advice}`.trim();
  }

  private farPlaceProblem(where: string, script: ReadScript): string | undefined {
    const { catalog } = this.reader;
    const [zoneName = "", place] = where.split("/");
    const id = catalog.resolve(["zones"], zoneName);
    if (id === undefined) return catalog.explainUnknown(["zones"], zoneName);
    const zone = this.zones.get(id);
    if (zone && !hasPlace(zone, place)) return noPlace(zone, place);
    this.ofNpcs ??= new Set([...this.shelves.npcs.values()].flat());
    const goesItself = actionsIn(script.steps).some(
      ({ word, as, value }) => word.sendsPerformer && !as && value === where,
    );
    const wouldLeave = goesItself && this.ofNpcs.has(script) && this.lacking(script, (home) => home === zone);
    return wouldLeave ? `an NPC cannot leave its zone for ${id}. Try "teleport player".` : undefined;
  }

  /** A zone that lacks something: any where the script is sure to run, or else the first if they all do. */
  private lacking(script: ReadScript, has: (zone: ZoneDefinition) => boolean): ZoneDefinition | undefined {
    const certain = this.homes.get(script);
    if (certain) return [...certain].find((zone) => !has(zone));
    const all = [...this.zones.values()];
    return all.some(has) ? undefined : all[0];
  }
}
