import type { Creature, Traits } from "./body/creature.js";
import type { Scene } from "./commands/command.js";
import type { Definitions, ZoneDefinition } from "./content.js";
import { hasExit, placeOn } from "./exits.js";
import type { Players } from "./players.js";
import type { Scripts } from "./scripts/scripts.js";

/** What a reload acts on. */
interface Site extends Scene {
  readonly id: string;
  readonly players: Players;
}

/** Puts everyone and everything onto a changed map: where they were, or on the nearest open tile. It walls no player in. */
function moveOntoMap(zone: Site, old: ZoneDefinition, next: ZoneDefinition, creatures: Creature[]): void {
  const { terrain, doors } = next;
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
    const hadExit = creature.isPlayer && !creature.hosting && hasExit(old, creature);
    space.put(creature, placeOn(next, creature, hadExit).tile);
    creature.previousTile = creature.tile;
    const home = terrain.openNear(creature.home);
    creature.home = terrain.areJoined(home.tile, creature.tile) ? home : terrain.spot(creature.tile);
    walks.changed.emit(creature);
  }
  bodies.reshape(terrain);
  leashes.reanchor();
  leashes.resets.remap();
}

/** Says whether its own file, its race's, its class's or its faction's has changed. */
function rebase(zone: Site, creature: Creature, before: Definitions, after: Definitions): boolean {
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

/** All that an open conversation with an NPC rests on. */
const talkOf = ({ dialogs, questsWith }: Definitions, { dialog, greeting, shop }: Traits, kind: string) => [
  dialog === undefined ? JSON.stringify(greeting) : dialogs.get(dialog),
  JSON.stringify(shop),
  ...(questsWith.get(kind) ?? []),
];

const isSameList = (one: unknown[], other: unknown[]) =>
  one.length === other.length && one.every((entry, index) => entry === other[index]);

/** Ends or renews what an NPC began under the traits that it had. */
function settle(zone: Site, npc: Creature, was: Traits, before: Definitions, after: Definitions): void {
  const { traits } = npc;
  if (npc.holds.length > 0 && !isSameList(talkOf(before, was, npc.kind), talkOf(after, traits, npc.kind)))
    zone.conversations.closeAll(npc, "reload");
  if (traits === was) return;
  if (`${was.equipment}/${was.inventory}` !== `${traits.equipment}/${traits.inventory}`) zone.inventories.reissue(npc);
  zone.minds.update(npc, was);
}

/** Brings a running zone from one version of the content to the next. Nobody is disconnected, healed or doubled. */
export function reload(zone: Site, before: Definitions, after: Definitions, scripts: Scripts): void {
  const { population, bodies, inventories, spawner, minds } = zone;
  const [old, next] = [before.zones.get(zone.id)!, after.zones.get(zone.id)!];
  const everyone = () => [...population.npcs.values(), ...population.players.values()];
  const isMapNew = !old.terrain.equals(next.terrain);
  if (isMapNew) moveOntoMap(zone, old, next, everyone());
  else zone.doors.use(next.doors);

  // Before any new NPC appears, so that its `spawned` scripts are heard.
  scripts.use(after.scripts);
  if (old.spawns !== next.spawns) spawner.populate(next.spawns);
  let hasRebased = false;
  for (const creature of everyone()) {
    const was = creature.traits;
    if (creature.present && rebase(zone, creature, before, after)) hasRebased = true;
    if (creature.present && !creature.isPlayer) settle(zone, creature, was, before, after);
  }

  for (const player of population.players.values()) {
    zone.conversations.checkWelcome(player);
    zone.quests.followEdits(player);
  }

  // Starting timers visits every owner, which a zone that does not use the changed file is spared.
  const hasNewTimedItem = [...after.scripts.items].some(
    ([id, own]) => before.items.get(id) !== after.items.get(id) && own.some(({ trigger }) => trigger.period),
  );
  if (hasRebased || hasNewTimedItem || old.rooms !== next.rooms || before.world !== after.world) scripts.wind();

  const hasChanged = (kind: "items" | "races") =>
    [...before[kind]].some(([id, thing]) => after[kind].get(id) !== thing);
  if (hasChanged("items") || hasChanged("races") || before.world !== after.world) {
    for (const creature of everyone()) {
      const bag = inventories.findBag(creature);
      if (bag) inventories.refresh(bag, creature);
    }
    for (const { goods } of bodies.byId.values()) inventories.refresh(goods);
  }
  zone.people.reload();
  if (isMapNew) minds.resume();
}
