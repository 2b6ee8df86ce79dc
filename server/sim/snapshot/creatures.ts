import type { Creature } from "../core/creatures/creature.js";
import { placeOn } from "../core/creatures/placement.js";
import { type CreatureRecord, kindIn } from "../core/creatures/records.js";
import type { AllServices } from "../core/needs.js";
import { givenCode } from "../core/saving.js";
import type { Steps } from "../core/steps.js";
import type { PlayerRecord } from "../features/players/players.js";

/** What a creature has only while its zone runs. Those that are as on a new creature are left out. */
const PASSING = [
  ...["holds", "dead", "retreating", "nextBlowAt", "ward", "hasHadFollower", "possessor", "possessing"],
  ...["activity", "isAsleep", "hurriedUntil", "facing"],
] as const satisfies (keyof Creature)[];

export interface SavedCreature extends CreatureRecord {
  player?: PlayerRecord;
  passing: Partial<Creature>;
  /** Its speed, if a game has changed that. */
  speed?: number;
  /** If that is not what its traits say. */
  isSolid?: boolean;
  hadCode?: true;
  step: [previousTile: number, cameFrom: number, steppedAt: number, readyAt: number];
  /** Its place among its neighbours, which decides who is noticed first. */
  rank: number;
}

export function saveCreature({ population, players, space }: AllServices, creature: Creature): SavedCreature {
  const { isPlayer, speed, traits, previousTile, cameFrom, steppedAt, readyAt, present } = creature;
  const passing: Record<string, unknown> = {};
  for (const key of PASSING)
    if (key === "holds" ? creature.holds.length > 0 : creature[key]) passing[key] = creature[key];
  return Object.assign(population.recordOf(creature), {
    hadCode: givenCode.has(creature) || undefined,
    passing,
    player: isPlayer ? players.recordOf(creature) : undefined,
    speed: speed === traits.speed ? undefined : speed,
    isSolid: creature.footprint > 0 === traits.solid ? undefined : !traits.solid,
    step: [previousTile, cameFrom, steppedAt, readyAt] as SavedCreature["step"],
    rank: present ? space.indexOf(creature).rankOf(creature) : 0,
  });
}

/** Makes a creature that is on no map. An NPC whose kind has gone is a blank one, for `Spawner` to dismiss. */
export function makeCreature(zone: AllServices, saved: SavedCreature, isPresent: boolean): Creature {
  const { population, players, content } = zone;
  const kind = saved.player ? undefined : content.renames.idOf("npcs", kindIn(saved));
  const traits =
    kind === undefined
      ? players.traitsOf(saved.id)
      : (content.npcs.get(kind) ?? content.features.schemas.npc.parse({ name: kind }));
  const creature = population.rebuild(saved, traits, {
    isPlayer: kind === undefined,
    prepare(creature) {
      if (saved.player) players.restorePlayer(creature, saved.player, isPresent);
      else if (isPresent) population.created.emit(creature);
    },
  });
  if (kind !== undefined && kind !== creature.kind) creature.renamedTo = kind;
  creature.speed = saved.speed ?? creature.traits.speed;
  creature.setSolid(saved.isSolid ?? creature.traits.solid);
  return Object.assign(creature, saved.passing);
}

/** Puts everyone back as they stood, or on a changed map as near as can be. Nobody arrives, so nothing is set off. */
export function* restoreCreatures(zone: AllServices, everyone: SavedCreature[], isMapSame: boolean): Steps {
  const { population, space, definition } = zone;
  const ranks = new Map<Creature, number>();
  for (const saved of everyone) {
    yield;
    const creature = makeCreature(zone, saved, true);
    const { stoppedBy, facing, isPlayer, hosting } = creature;
    ranks.set(creature, saved.rank);
    if (!isMapSame) {
      const hadExit = isPlayer && !hosting && saved.player?.character.at?.hasExit === true;
      population.place(creature, placeOn(definition, creature, hadExit).tile);
      if (!space.terrain.passableBy(creature).areJoined(creature.home.tile, creature.tile))
        creature.home = space.terrain.spot(creature.tile);
      continue;
    }
    creature.stoppedBy = 0;
    population.place(creature, space.terrain.spotAt(...saved.at).tile);
    const [previousTile, cameFrom, steppedAt, readyAt] = saved.step;
    Object.assign(creature, { stoppedBy, facing, previousTile, cameFrom, steppedAt, readyAt });
  }
  for (const index of [space.npcs, space.players]) index.sort((creature) => ranks.get(creature)!);
}

/** Raises `spawned` for each NPC that a game had given functions, since that is where games give them. */
export function announceAgain({ population, kernel }: AllServices, everyone: SavedCreature[]): void {
  for (const npc of everyone.flatMap(({ id, hadCode }) => (hadCode && population.npcs.get(id)) || []))
    kernel.scheduler.after(0, () => npc.present && population.announce(npc));
}
