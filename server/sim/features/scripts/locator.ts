import type { Creature } from "../../core/creatures/creature.js";
import type { Room } from "../../core/definitions.js";
import type { Needs } from "../../core/needs.js";
import type { Area } from "../../core/space/area.js";
import { isWithin, type Spot } from "../../core/space/geometry.js";
import type { SpatialIndex } from "../../core/space/spatial-index.js";
import { looseKey } from "../../core/vocabulary.js";
import type { Body } from "../items/bodies.js";
import type { Item } from "../items/item.js";
import { kindsWith, type Script, type ScriptIndex, type ThingScripts } from "./script.js";
import type { Destination, Owner } from "./stage.js";

/** From another room, something is noticed only this close and in sight. */
const ACROSS_ROOMS = 8;

function thingsOn<T extends Spot>(index: SpatialIndex<T>, area: Area): T[] {
  const { left, top, right, bottom } = area.box;
  const centre = area.terrain.spotAt((left + right) >> 1, (top + bottom) >> 1);
  return index.near(centre, Math.hypot(right - left, bottom - top) / 2 + 2).filter((thing) => area.has(thing));
}

const NO_SCRIPTS: readonly Script[] = [];

const joined = (first = NO_SCRIPTS, second = NO_SCRIPTS) =>
  first.length === 0 ? second : second.length === 0 ? first : [...first, ...second];

function scriptsOfCreature({ traits, isPlayer, kind }: Creature, { races, classes, npcs }: ThingScripts) {
  return joined(joined(races.get(traits.race), classes.get(traits.class ?? "")), isPlayer ? undefined : npcs.get(kind));
}

/** How to list the candidates for a search. A kind of thing that has none of the scripts in question is not listed. */
type Candidates = <T extends Spot>(index: SpatialIndex<T>, all: ReadonlyMap<string, T>) => Iterable<T>;

export function ownerOfCreature(creature: Creature): Owner {
  const { id, name, identity } = creature;
  return { kind: "creature", id, name, identity, creature, spot: creature };
}

export function ownerOfItem(item: Item, spot: Spot, creature: Creature | undefined): Owner {
  return { kind: "item", id: item.key, name: item.definition.name, identity: item, item, creature, spot };
}

/** Finds rooms, owners and their scripts. It keeps nothing for a creature, so one with scripts costs no more. */
export class Locator {
  private grid?: { rooms: readonly Room[]; numbers: Uint16Array };
  private scripted?: { index: ScriptIndex; among: readonly Room[]; rooms: Room[] };
  /** By loose key, and "" for the zone. */
  private readonly identities = new Map<string, object>();

  constructor(private readonly zone: Needs<"scripts">) {}

  get zoneOwner(): Owner {
    return this.ownerOfRoom(undefined);
  }

  get scriptIndex(): ScriptIndex {
    return this.zone.content.scripts;
  }

  get hasRooms(): boolean {
    return this.zone.definition.rooms.length > 0;
  }

  /** For no room, the zone. */
  ownerOfRoom(room: Room | undefined): Owner {
    const { id, title, start } = this.zone.definition;
    const key = room ? looseKey(room.name) : "";
    if (!this.identities.has(key)) this.identities.set(key, {});
    const identity = this.identities.get(key)!;
    if (!room) return { kind: "zone", id: `zone:${id}`, name: title, identity, spot: start[0]! };
    const spot = room.area.middle() ?? room.area.terrain.spotAt(room.area.box.left, room.area.box.top);
    return { kind: "place", id: `place:${room.name}`, name: room.name, identity, room, spot };
  }

  scriptsOf({ kind, creature, item, room }: Owner): readonly Script[] {
    const [book, { definition }] = [this.scriptIndex, this.zone];
    if (kind === "creature") return scriptsOfCreature(creature!, book);
    if (item) return (!item.parcelOf && book.items.get(item.kind)) || [];
    return (room ? book.places.get(`${definition.id}/${looseKey(room.name)}`) : book.zones.get(definition.id)) ?? [];
  }

  /** Reads `[x, y]`, `place` or `zone/place`. Throws if there is no such place. */
  locate(where: string | readonly [number, number]): Destination {
    const { id: here, content } = this.zone;
    const [zoneName, place] = typeof where === "string" && where.includes("/") ? where.split("/") : [here, where];
    const found = [...content.zones.values()].find(({ id }) => looseKey(id) === looseKey(zoneName!));
    const spot =
      typeof place === "string" ? found?.places.get(looseKey(place))?.middle() : found?.terrain.spotAt(...place!);
    if (!spot || !found?.terrain.isOpen(spot.x, spot.y))
      throw new Error(`there is no open tile at "${where}" for ${here}`);
    return { zone: found.id, spot };
  }

  roomAt(tile: number): Room | undefined {
    const { rooms } = this.zone.definition;
    if (rooms.length === 0) return undefined;
    if (this.grid?.rooms !== rooms) {
      const numbers = new Uint16Array(this.zone.space.terrain.blocked.length);
      for (let index = rooms.length; index > 0; index--)
        for (const each of rooms[index - 1]!.area.tiles()) numbers[each] = index;
      this.grid = { rooms, numbers };
    }
    const number = this.grid.numbers[tile];
    return number ? rooms[number - 1] : undefined;
  }

  roomOf({ kind, room, spot }: Owner): Room | undefined {
    return kind === "zone" ? undefined : (room ?? this.roomAt(spot.tile));
  }

  /** Whether a spot is in an owner's room. A place holds all of its tiles, and a zone all of its own. */
  surrounds(owner: Owner, spot: Spot): boolean {
    return owner.kind === "zone" || (owner.room?.area.has(spot) ?? this.roomAt(spot.tile) === this.roomOf(owner));
  }

  /** Whether someone would notice what happens at a spot: in view in their own room, or close by and in sight. */
  notices(from: Spot, spot: Spot): boolean {
    const { view, space } = this.zone;
    if (this.roomAt(from.tile) === this.roomAt(spot.tile)) return isWithin(from, spot, view);
    return isWithin(from, spot, ACROSS_ROOMS) && space.terrain.canSee(from, spot);
  }

  creaturesOn(area: Area): Creature[] {
    const { npcs, players } = this.zone.space;
    return [...thingsOn(npcs, area), ...thingsOn(players, area)];
  }

  /** A creature and the items that it carries, if they have scripts. */
  ownersOf(creature: Creature): Owner[] {
    return this.ownersAmong([creature], []);
  }

  ownersLyingWith(body: Body): Owner[] {
    return this.ownersAmong([], [body]);
  }

  /** The creatures and items in a room that have a script for a trigger. */
  ownersIn(room: Room | undefined, trigger: string): Owner[] {
    const candidates: Candidates = (index, all) => (room ? thingsOn(index, room.area) : all.values());
    return this.search(trigger, candidates, ({ tile }) => this.roomAt(tile) === room);
  }

  /**
   * The creatures and items that would notice something at a spot, the places that hold it, and the zone. With a
   * trigger, creatures and items that have no script for it are left out.
   */
  ownersAround(spot: Spot, trigger?: string): Owner[] {
    const near: Candidates = (index) => index.near(spot, Math.max(this.zone.view, ACROSS_ROOMS));
    const things = this.search(trigger, near, (thing) => this.notices(thing, spot));
    return [...things, ...this.placesAt(spot), this.zoneOwner];
  }

  /** The places with scripts that hold a spot, apart from those that hold `other` too. */
  placesAt(spot: Spot, other?: Spot): Owner[] {
    return this.scriptedPlaces(({ area }) => area.has(spot) && !(other && area.has(other)));
  }

  everyOwner(): Owner[] {
    const things = this.search(undefined, (_, all) => all.values());
    return [...things, ...this.scriptedPlaces(() => true), this.zoneOwner];
  }

  /** The owner as it is now, or nothing if it has died or gone. An item may have changed hands nearby. */
  refresh(owner: Owner): Owner | undefined {
    const { creature, item, room, spot } = owner;
    const { inventories, population } = this.zone;
    if (owner.kind === "zone") return this.zoneOwner;
    if (room) return this.scriptedPlaces(({ name }) => looseKey(name) === looseKey(room.name))[0];
    if (!item) return creature!.present && !creature!.dead ? owner : undefined;
    const isWhereItWas = creature
      ? population.get(creature.id) === creature && inventories.bagOf(creature).items.has(item)
      : (spot as Body).goods.items.has(item);
    return isWhereItWas ? owner : this.ownersAround(spot).find((other) => other.item === item);
  }

  private scriptedPlaces(which: (room: Room) => boolean): Owner[] {
    const { scriptIndex: index, zone } = this;
    const among = zone.definition.rooms;
    if (this.scripted?.index !== index || this.scripted.among !== among) {
      const rooms = among.filter(({ name }) => index.places.has(`${zone.definition.id}/${looseKey(name)}`));
      this.scripted = { index, among, rooms };
    }
    return this.scripted.rooms.filter(which).map((room) => this.ownerOfRoom(room));
  }

  /** Every step between rooms and every line in a crowd comes through here, so it passes over all that it can. */
  private search(trigger: string | undefined, candidates: Candidates, isWanted?: (spot: Spot) => boolean): Owner[] {
    const { space, population, bodies } = this.zone;
    const scripts = trigger ? kindsWith(trigger, this.scriptIndex) : this.scriptIndex;
    const { npcs, races, classes, items } = scripts;
    const mayBeAnyone = races.size + classes.size + items.size > 0;
    const creatures = [
      ...(mayBeAnyone || npcs.size > 0 ? candidates(space.npcs, population.npcs) : []),
      ...(mayBeAnyone ? candidates(space.players, population.players) : []),
    ];
    const owners = this.ownersAmong(creatures, items.size > 0 ? candidates(bodies.index, bodies.byId) : [], scripts);
    return isWanted ? owners.filter(({ spot }) => isWanted(spot)) : owners;
  }

  private ownersAmong(creatures: Creature[], heaps: Iterable<Body>, scripts: ThingScripts = this.scriptIndex): Owner[] {
    const { items } = scripts;
    const owners: Owner[] = [];
    const addItems = (goods: Iterable<Item>, spot: Spot, creature?: Creature) => {
      for (const item of goods) if (items.has(item.kind)) owners.push(ownerOfItem(item, spot, creature));
    };
    for (const creature of creatures) {
      if (scriptsOfCreature(creature, scripts).length > 0) owners.push(ownerOfCreature(creature));
      if (items.size > 0) addItems(this.zone.inventories.carriedBy(creature), creature, creature);
    }
    for (const body of heaps) addItems(body.goods.items, body);
    return owners;
  }
}
