import type { Creature, Traits } from "./body/creature.js";
import type { Definitions, ZoneDefinition } from "./content.js";
import type { Zone } from "./zone.js";

/** Puts everyone and everything onto a changed map: where they were, or on the nearest open tile. */
function moveOntoMap(zone: Zone, { terrain, doors }: ZoneDefinition, creatures: Creature[]): void {
  const { space, bodies, errands, walks, minds, leashes } = zone;
  minds.suspend();
  for (const creature of creatures) {
    errands.set(creature, undefined);
    zone.doors.callOff(creature);
    walks.stop(creature);
  }
  // Those whose tile is still open go first, so that nobody takes it from them.
  const stays = ({ x, y }: Creature) => terrain.isOpen(x, y);
  const ordered = [...creatures.filter(stays), ...creatures.filter((creature) => !stays(creature))];
  zone.doors.use([]);
  space.reshape(terrain);
  zone.doors.use(doors);
  for (const creature of ordered) {
    space.put(creature, terrain.openNear(creature).tile);
    creature.previousTile = creature.tile;
    const home = terrain.openNear(creature.home);
    creature.home = terrain.areJoined(home.tile, creature.tile) ? home : terrain.spot(creature.tile);
    walks.changed.emit(creature);
  }
  bodies.reshape(terrain);
  leashes.reanchor();
}

function updateCreature(zone: Zone, creature: Creature, before: Definitions, after: Definitions): void {
  const { population, conversations, minds, inventories } = zone;
  const { baseTraits: old, traits: was, race, characterClass, isPlayer } = creature;
  const asPlayer = () => (before.world === after.world ? old : zone.players.traitsOf(creature.id));
  const base = isPlayer ? asPlayer() : after.npcs.get(creature.kind);
  if (!base) {
    zone.spawner.dismiss(creature);
    return;
  }
  if (base !== old || race !== after.races.get(was.race) || characterClass !== after.classes.get(was.class ?? "")) {
    population.rebase(creature, base);
  }
  if (isPlayer) return;
  const { traits } = creature;
  const treeOf = ({ dialogs }: Definitions, { dialog, greeting }: Traits) =>
    dialog === undefined ? greeting : dialogs.get(dialog);
  if (creature.holds.length > 0 && treeOf(before, was) !== treeOf(after, traits))
    conversations.closeAll(creature, "reload");
  if (base === old) return;
  if (`${was.equipment}/${was.inventory}` !== `${traits.equipment}/${traits.inventory}`) inventories.reissue(creature);
  minds.update(creature, was);
}

/** Brings a running zone from one version of the content to the next. Nobody is disconnected, healed or doubled. */
export function reload(zone: Zone, before: Definitions, after: Definitions, useScripts: () => void): void {
  const { population, bodies, inventories, spawner, minds } = zone;
  const [old, next] = [before.zones.get(zone.id)!, after.zones.get(zone.id)!];
  const everyone = () => [...population.npcs.values(), ...population.players.values()];
  const isMapNew = !old.terrain.equals(next.terrain);
  if (isMapNew) moveOntoMap(zone, next, everyone());
  else zone.doors.use(next.doors);

  // Before any new NPC appears, so that its `spawned` scripts are heard.
  useScripts();
  if (old.spawns !== next.spawns) spawner.populate(next.spawns);
  for (const creature of everyone()) if (creature.present) updateCreature(zone, creature, before, after);

  const hasChanged = (kind: "items" | "races") =>
    [...before[kind]].some(([id, thing]) => after[kind].get(id) !== thing);
  if (hasChanged("items") || hasChanged("races") || before.world !== after.world) {
    for (const creature of everyone()) {
      const bag = inventories.findBag(creature);
      if (bag) inventories.refresh(bag, creature);
    }
    for (const { goods } of bodies.byId.values()) inventories.refresh(goods);
  }
  if (isMapNew) minds.resume();
}
