import type { Creature } from "./core/creatures/creature.js";
import type { AllServices } from "./core/needs.js";
import type { Variables } from "./core/variables.js";
import { ownerOfCreature } from "./features/scripts/locator.js";
import type { Renames } from "./renames.js";

function followNpc(zone: AllServices, npc: Creature, renames: Renames): void {
  const { npcMemory, memory } = zone;
  npc.grudges = renames.recordOf(npc.grudges);
  npc.overrides &&= renames.overridesOf(npc.overrides);
  Object.assign(npcMemory.of(npc), renames.recordOf(npcMemory.of(npc)));
  // A person's variables are among the world's.
  if (npc.lastingId !== undefined) return;
  const owner = ownerOfCreature(npc);
  for (const [old, was] of memory.entriesOf(owner)) {
    const [key, to] = renames.variableOf(old, was);
    if (key === old) continue;
    memory.erase(owner, old);
    memory.write(owner, key, { to });
  }
}

function followGoods({ population, bodies, inventories, shops }: AllServices, renames: Renames): void {
  const stocks = shops?.allStocks() ?? [];
  for (const stock of stocks) stock.rename((kind) => renames.idOf("items", kind));
  const bags = [
    ...population.everyone().flatMap((creature) => inventories.existingBagOf(creature) ?? []),
    ...Array.from(bodies.byId.values(), ({ goods }) => goods),
    ...stocks.map(({ secondHand }) => secondHand),
  ];
  for (const item of bags.flatMap(({ items }) => [...items])) {
    renames.followItem(item);
    inventories.refreshItem(item);
  }
}

function followPlaces({ id, memory: { ofPlaces } }: AllServices, renames: Renames): void {
  for (const [old, variables] of [...ofPlaces]) {
    const place = renames.placeOf(id, old);
    renames.followVariables(variables);
    if (place === old) continue;
    ofPlaces.set(place, new Map([...variables, ...(ofPlaces.get(place) ?? [])]));
    ofPlaces.delete(old);
  }
}

/** Gives present ids to all that a zone holds, and to the world's variables. */
export function followRenames(zone: AllServices, renames: Renames, worldVariables: Variables): void {
  const { population, players } = zone;
  renames.followVariables(worldVariables);
  followPlaces(zone, renames);
  for (const part of [zone.spawner, zone.questTopic]) part.rename((kind) => renames.idOf("npcs", kind));
  followGoods(zone, renames);
  for (const npc of population.npcs.values()) followNpc(zone, npc, renames);
  for (const player of population.players.values()) {
    player.overrides &&= renames.overridesOf(player.overrides);
    renames.followCharacter(players.characterOf(player));
  }
}

/** Takes what a zone saves of itself to the zone that it has become. */
export function moveGround(from: AllServices, to: AllServices): void {
  for (const [place, variables] of from.memory.ofPlaces) to.memory.ofPlaces.set(place, variables);
  const { facts } = from.kernel;
  for (const key of facts.keys()) if (key.startsWith("tile ")) to.kernel.facts.restore(key, facts.save(key));
}
