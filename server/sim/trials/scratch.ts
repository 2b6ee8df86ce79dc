import type { Creature, Traits } from "../core/creatures/creature.js";
import type { Definitions, ZoneDefinition } from "../core/definitions.js";
import { Terrain } from "../core/space/terrain.js";
import { Zone } from "../zone.js";

/** No folder can have this name. */
const FIELD = "scratch/field";
const SIDE = 41;
export const MIDDLE = (SIDE - 1) / 2;

/** The same content, with one more zone: an empty field, in which a person is an NPC like any other. */
export function withField(content: Definitions): Definitions {
  const terrain = new Terrain({ width: SIDE, height: SIDE, blocked: new Uint8Array(SIDE * SIDE) });
  const field: ZoneDefinition = {
    ...content.zones.get(content.world.startZone)!,
    id: FIELD,
    title: "an empty field",
    terrain,
    start: [terrain.spotAt(MIDDLE, MIDDLE)],
    places: new Map(),
    rooms: [],
    doors: [],
    spawns: [],
  };
  const people = { ...content.people, byId: new Map(), byKind: new Map(), byZone: new Map() };
  return { ...content, people, zones: new Map(content.zones).set(FIELD, field) };
}

/** Takes what `withField` gave. The zone shares no variables, items or listeners with any other. */
export function openField(content: Definitions, seed: string, onFailure: (text: string) => void): Zone {
  const zone = new Zone(content, { id: FIELD, seed, worldVariables: new Map() });
  zone.kernel.events.on("failed", ({ what, message }) => onFailure(`${what}: ${message}`));
  zone.isWatched = true;
  zone.wake(0);
  return zone;
}

/** On the field's middle row. */
export function putNpc({ population, space }: Zone, id: string, traits: Traits, x: number): Creature {
  const npc = population.create(id, false, traits, space.terrain.spotAt(x, MIDDLE).tile);
  population.add(npc);
  return npc;
}
