import type { Creature } from "../../core/creatures/creature.js";
import type { Room } from "../../core/definitions.js";
import type { Needs } from "../../core/needs.js";
import type { Area } from "../../core/space/area.js";
import { isWithin, type Spot } from "../../core/space/geometry.js";
import type { SpatialIndex } from "../../core/space/spatial-index.js";
import { looseKey } from "../../core/vocabulary.js";
import type { Body } from "../items/bodies.js";
import type { Item } from "../items/item.js";
import type { Script, ScriptIndex } from "./script.js";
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
    if (kind === "creature") return this.scriptsOfCreature(creature!);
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

  ownersIn(room: Room | undefined): Owner[] {
    const { population, bodies } = this.zone;
    const isInside = ({ tile }: Spot) => this.roomAt(tile) === room;
    const creatures = room
      ? this.creaturesOn(room.area)
      : [...population.npcs.values(), ...population.players.values()];
    const heaps = room ? thingsOn(bodies.index, room.area) : [...bodies.byId.values()];
    return this.ownersAmong(creatures.filter(isInside), heaps.filter(isInside));
  }

  /** The creatures and items that would notice something at a spot, the places that hold it, and the zone. */
  ownersAround(spot: Spot): Owner[] {
    const { space, bodies, view } = this.zone;
    const near = <T extends Spot>(index: SpatialIndex<T>) =>
      index.near(spot, Math.max(view, ACROSS_ROOMS)).filter((thing) => this.notices(thing, spot));
    const things = this.ownersAmong([...near(space.npcs), ...near(space.players)], near(bodies.index));
    return [...things, ...this.placesAt(spot), this.zoneOwner];
  }

  placesAt(spot: Spot): Owner[] {
    return this.scriptedPlaces(({ area }) => area.has(spot));
  }

  everyOwner(): Owner[] {
    const { population, bodies } = this.zone;
    const things = this.ownersAmong(
      [...population.npcs.values(), ...population.players.values()],
      [...bodies.byId.values()],
    );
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
    const [{ scriptIndex }, { definition }] = [this, this.zone];
    const hasScripts = ({ name }: Room) => scriptIndex.places.has(`${definition.id}/${looseKey(name)}`);
    return definition.rooms.filter((room) => which(room) && hasScripts(room)).map((room) => this.ownerOfRoom(room));
  }

  /** Every line that is spoken in a crowd comes through here, so it makes nothing for those without scripts. */
  private ownersAmong(creatures: Creature[], heaps: Body[]): Owner[] {
    const { items } = this.zone.content.scripts;
    const owners: Owner[] = [];
    const addItems = (goods: Iterable<Item>, spot: Spot, creature?: Creature) => {
      for (const item of goods) if (items.has(item.kind)) owners.push(ownerOfItem(item, spot, creature));
    };
    for (const creature of creatures) {
      if (this.scriptsOfCreature(creature).length > 0) owners.push(ownerOfCreature(creature));
      if (items.size > 0) addItems(this.zone.inventories.carriedBy(creature), creature, creature);
    }
    for (const body of heaps) addItems(body.goods.items, body);
    return owners;
  }

  private scriptsOfCreature(creature: Creature): readonly Script[] {
    const { races, classes, npcs } = this.zone.content.scripts;
    const { traits } = creature;
    const own = creature.isPlayer ? undefined : npcs.get(creature.kind);
    return joined(joined(races.get(traits.race), classes.get(traits.class ?? "")), own);
  }
}
