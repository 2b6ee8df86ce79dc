import type { Creature, Traits } from "./core/creatures/creature.js";
import { hasExit, placeOn } from "./core/creatures/placement.js";
import type { Definitions, ZoneDefinition } from "./core/definitions.js";
import type { Lifecycle } from "./core/feature.js";
import type { AllServices, Core } from "./core/needs.js";
import { complete } from "./core/steps.js";

/** Puts everyone and everything onto a changed map: where they were, or on the nearest open tile. It walls no player in. */
function moveOntoMap(zone: Core, old: ZoneDefinition, next: ZoneDefinition, creatures: Creature[]): void {
  const { space, moveOrders, walks, minds } = zone;
  minds.suspend();
  for (const creature of creatures) {
    moveOrders.set(creature, undefined);
    walks.stop(creature);
  }
  space.reshape(next.terrain);
  zone.reshaped.emit();
  for (const creature of creatures) creature.present = false;
  // Those whose tile is still open go first, so that nobody takes it from them.
  const stays = (creature: Creature) => space.of(creature).terrain.isOpen(creature.x, creature.y);
  const ordered = [...creatures.filter(stays), ...creatures.filter((creature) => !stays(creature))];
  for (const creature of ordered) {
    const hadExit = creature.isPlayer && !creature.hosting && hasExit(old, creature);
    const isLeft = stays(creature) && !hadExit;
    space.put(
      creature,
      (isLeft ? space.terrain.spotAt(creature.x, creature.y) : placeOn(next, creature, hadExit)).tile,
    );
    creature.previousTile = creature.tile;
    // A wall that the game has put in the way may be taken out again.
    const terrain = next.terrain.passableBy(creature);
    const home = terrain.openNear(creature.home);
    creature.home = terrain.areJoined(home.tile, terrain.openNear(creature).tile) ? home : terrain.spot(creature.tile);
    walks.changed.emit(creature);
  }
  zone.remapped.emit();
}

/** Says whether its own file, its race's, its class's or its faction's has changed. */
function rebase(zone: AllServices, creature: Creature, before: Definitions, after: Definitions): boolean {
  const { baseTraits: old, traits, race, characterClass, isPlayer } = creature;
  let base = isPlayer ? old : after.npcs.get(creature.kind);
  if (isPlayer && before.world !== after.world) base = zone.players.traitsOf(creature.id);
  const isSameStock =
    race === after.races.get(traits.race) &&
    characterClass === after.classes.get(traits.class ?? "") &&
    creature.faction === after.factions.get(traits.faction ?? "");
  if (base === old && isSameStock) return false;
  if (base) zone.population.rebase(creature, base);
  else zone.spawner.dismiss(creature);
  return true;
}

/** Brings a running zone from one version of the content to the next. Nobody is disconnected, healed or doubled. */
export function reload(
  zone: AllServices,
  features: readonly Lifecycle[],
  before: Definitions,
  after: Definitions,
): void {
  const { population, spawner, minds } = zone;
  const [old, next] = [before.zones.get(zone.id)!, after.zones.get(zone.id)!];
  const isMapNew = !old.terrain.equals(next.terrain);
  if (isMapNew) moveOntoMap(zone, old, next, population.everyone());
  if (old.spawns !== next.spawns) complete(spawner.populate(next.spawns));
  const rebased = new Map<Creature, Traits>();
  for (const creature of population.everyone()) {
    const was = creature.traits;
    if (!creature.present || !rebase(zone, creature, before, after)) continue;
    rebased.set(creature, was);
    if (creature.present && creature.traits !== was) minds.update(creature, was);
  }
  for (const feature of features) feature.reload?.({ before, after, rebased });
  if (isMapNew) minds.resume();
}
