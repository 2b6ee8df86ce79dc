import type { Creature } from "../body/creature.js";
import type { Scene } from "../commands/command.js";
import type { Body } from "../items/bodies.js";
import type { Item } from "../items/item.js";
import { looseKey } from "../kernel/vocabulary.js";
import type { Area } from "../space/area.js";
import { isWithin, type Spot } from "../space/geometry.js";
import type { SpatialIndex } from "../space/spatial-index.js";
import type { Script, Scriptbook } from "./script.js";
import type { Locating, Owner, Room } from "./stage.js";

/** From another room, something is noticed only this close and in sight. */
const ACROSS_ROOMS = 8;

export interface Layout {
  readonly id: string;
  readonly title: string;
  /** Smallest first. */
  readonly rooms: readonly Room[];
  readonly start: readonly Spot[];
}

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
export class Locator implements Locating {
  private grid?: { rooms: readonly Room[]; numbers: Uint16Array };
  /** By loose key, and "" for the zone. */
  private readonly identities = new Map<string, object>();

  constructor(
    private readonly scene: Scene,
    private readonly current: { readonly definition: Layout; readonly scriptbook: Scriptbook },
  ) {}

  get zone(): Owner {
    return this.ownerOfRoom(undefined);
  }

  get scriptbook(): Scriptbook {
    return this.current.scriptbook;
  }

  get hasRooms(): boolean {
    return this.current.definition.rooms.length > 0;
  }

  ownerOfRoom(room: Room | undefined): Owner {
    const { id, title, start } = this.current.definition;
    const key = room ? looseKey(room.name) : "";
    if (!this.identities.has(key)) this.identities.set(key, {});
    const identity = this.identities.get(key)!;
    if (!room) return { kind: "zone", id: `zone:${id}`, name: title, identity, spot: start[0]! };
    const spot = room.area.middle() ?? room.area.terrain.spotAt(room.area.box.left, room.area.box.top);
    return { kind: "place", id: `place:${room.name}`, name: room.name, identity, room, spot };
  }

  scriptsOf({ kind, creature, item, room }: Owner): readonly Script[] {
    const { scriptbook: book, definition } = this.current;
    if (kind === "creature") return this.scriptsOfCreature(creature!);
    if (item) return (!item.parcelOf && book.items.get(item.kind)) || [];
    return (room ? book.places.get(`${definition.id}/${looseKey(room.name)}`) : book.zones.get(definition.id)) ?? [];
  }

  roomAt(tile: number): Room | undefined {
    const { rooms } = this.current.definition;
    if (rooms.length === 0) return undefined;
    if (this.grid?.rooms !== rooms) {
      const numbers = new Uint16Array(this.scene.space.terrain.blocked.length);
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

  surrounds(owner: Owner, spot: Spot): boolean {
    return owner.kind === "zone" || (owner.room?.area.has(spot) ?? this.roomAt(spot.tile) === this.roomOf(owner));
  }

  notices(from: Spot, spot: Spot): boolean {
    const { view, space } = this.scene;
    if (this.roomAt(from.tile) === this.roomAt(spot.tile)) return isWithin(from, spot, view);
    return isWithin(from, spot, ACROSS_ROOMS) && space.terrain.canSee(from, spot);
  }

  creaturesOn(area: Area): Creature[] {
    const { npcs, players } = this.scene.space;
    return [...thingsOn(npcs, area), ...thingsOn(players, area)];
  }

  ownersOf(creature: Creature): Owner[] {
    return this.ownersAmong([creature], []);
  }

  ownersLyingWith(body: Body): Owner[] {
    return this.ownersAmong([], [body]);
  }

  ownersIn(room: Room | undefined): Owner[] {
    const { population, bodies } = this.scene;
    const isInside = ({ tile }: Spot) => this.roomAt(tile) === room;
    const creatures = room
      ? this.creaturesOn(room.area)
      : [...population.npcs.values(), ...population.players.values()];
    const heaps = room ? thingsOn(bodies.index, room.area) : [...bodies.byId.values()];
    return this.ownersAmong(creatures.filter(isInside), heaps.filter(isInside));
  }

  ownersAround(spot: Spot): Owner[] {
    const { space, bodies, view } = this.scene;
    const near = <T extends Spot>(index: SpatialIndex<T>) =>
      index.near(spot, Math.max(view, ACROSS_ROOMS)).filter((thing) => this.notices(thing, spot));
    const things = this.ownersAmong([...near(space.npcs), ...near(space.players)], near(bodies.index));
    return [...things, ...this.placesAt(spot), this.zone];
  }

  placesAt(spot: Spot): Owner[] {
    return this.scriptedPlaces(({ area }) => area.has(spot));
  }

  everyOwner(): Owner[] {
    const { population, bodies } = this.scene;
    const things = this.ownersAmong(
      [...population.npcs.values(), ...population.players.values()],
      [...bodies.byId.values()],
    );
    return [...things, ...this.scriptedPlaces(() => true), this.zone];
  }

  /** The owner as it is now, or nothing if it has died or gone. An item may have changed hands nearby. */
  refresh(owner: Owner): Owner | undefined {
    const { creature, item, room, spot } = owner;
    const { inventories, population } = this.scene;
    if (owner.kind === "zone") return this.zone;
    if (room) return this.scriptedPlaces(({ name }) => looseKey(name) === looseKey(room.name))[0];
    if (!item) return creature!.present && !creature!.dead ? owner : undefined;
    const isWhereItWas = creature
      ? population.get(creature.id) === creature && inventories.bagOf(creature).items.has(item)
      : (spot as Body).goods.items.has(item);
    return isWhereItWas ? owner : this.ownersAround(spot).find((other) => other.item === item);
  }

  private scriptedPlaces(which: (room: Room) => boolean): Owner[] {
    const { definition, scriptbook } = this.current;
    const hasScripts = ({ name }: Room) => scriptbook.places.has(`${definition.id}/${looseKey(name)}`);
    return definition.rooms.filter((room) => which(room) && hasScripts(room)).map((room) => this.ownerOfRoom(room));
  }

  /** Every line that is spoken in a crowd comes through here, so it makes nothing for those without scripts. */
  private ownersAmong(creatures: Creature[], heaps: Body[]): Owner[] {
    const { items } = this.current.scriptbook;
    const owners: Owner[] = [];
    const addItems = (goods: Iterable<Item>, spot: Spot, creature?: Creature) => {
      for (const item of goods) if (items.has(item.kind)) owners.push(ownerOfItem(item, spot, creature));
    };
    for (const creature of creatures) {
      if (this.scriptsOfCreature(creature).length > 0) owners.push(ownerOfCreature(creature));
      if (items.size > 0) addItems(this.scene.inventories.carriedBy(creature), creature, creature);
    }
    for (const body of heaps) addItems(body.goods.items, body);
    return owners;
  }

  private scriptsOfCreature(creature: Creature): readonly Script[] {
    const { races, classes, npcs } = this.current.scriptbook;
    const { traits } = creature;
    const own = creature.isPlayer ? undefined : npcs.get(creature.kind);
    return joined(joined(races.get(traits.race), classes.get(traits.class ?? "")), own);
  }
}
