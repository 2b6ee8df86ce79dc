import type { Creature, Traits } from "../core/creatures/creature.js";
import type { Definitions, ZoneDefinition } from "../core/definitions.js";
import { Terrain } from "../core/space/terrain.js";
import { Character } from "../features/players/character.js";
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
  const npc = population.create(id, false, traits, space.terrain.spotAt(x, MIDDLE));
  population.add(npc);
  return npc;
}

const LONGEST_MS = 300_000;
/** Two who have not been enemies for this long have broken off. */
const TRUCE_MS = 10_000;
const STEP_MS = 500;
/** Otherwise most fights with one that keeps its range would end with the other going home. */
const NO_LEASH = 4096;

export interface Contender {
  /** A new player, unless given. */
  npc?: string;
  /** As its file says, unless given. */
  level?: number;
}

export interface Matchup {
  sides: [Contender, Contender];
  /** How many tiles from each other they begin. */
  apart: number;
  seed: string;
}

export interface Bout {
  /** The side that killed the other, or put it to flight. There is none if both gave up, or time ran out. */
  winner?: 0 | 1;
  /** The loser got away alive. */
  isRout?: true;
  seconds: number;
  /** What the winner had left, from 0 to 100. */
  health?: number;
  /** The first script that failed. */
  failure?: string;
}

function enter(zone: Zone, content: Definitions, { npc, level }: Contender, side: number, x: number): Creature {
  if (npc !== undefined) {
    const traits = content.npcs.get(npc)!;
    // The id must not be one that a script's `create mobile` could give.
    return putNpc(zone, `${npc}#side${side}`, { ...traits, level: level ?? traits.level, leash: NO_LEASH }, x);
  }
  const player = zone.players.enter(Object.assign(new Character("Player", zone.id), { at: { x, y: MIDDLE } }));
  player.level = level ?? player.level;
  return player;
}

/**
 * One fight to the first death, in a field from `withField`. The sides take turns to begin, since the other is surprised.
 * It yields after each step of the game's time, so that whoever runs it can pause.
 */
export function* tryFight(content: Definitions, matchup: Matchup, number: number): Generator<void, Bout> {
  const { sides, apart, seed } = matchup;
  const bout: Bout = { seconds: LONGEST_MS / 1000 };
  const zone = openField(content, `${seed}/${number}`, (text) => {
    bout.failure ??= text;
  });
  const { kernel, fights, population } = zone;
  const left = MIDDLE - (apart >> 1);
  const pair = sides.map((contender, side) => enter(zone, content, contender, side, left + side * apart));
  const [first, second] = [pair[number % 2]!, pair[1 - (number % 2)]!];
  if (first.isAllyOf(second)) for (const npc of pair) population.alter(npc, { pack: undefined, faction: undefined });

  function lostBy(loser: Creature): Bout {
    const winner = loser === pair[0] ? 1 : 0;
    return { winner, seconds: kernel.now / 1000, health: Math.round(pair[winner]!.health.at(kernel.now)) };
  }
  zone.damage.died.on(({ victim }) => {
    if (pair.includes(victim) && bout.winner === undefined) Object.assign(bout, lostBy(victim));
  });
  fights.engage(first, second);
  const [player, foe] = first.isPlayer ? [first, second] : [second, first];
  if (player.isPlayer) zone.run(player, `murder ${foe.id}`);

  const isFleeing = (creature: Creature) => creature.isHidingFromFight || zone.minds.activityOf(creature) === "flee";
  /** How it ends if they never fight again. */
  let parting: Bout = { seconds: 0 };
  let foughtAt = 0;
  while (bout.winner === undefined && kernel.now < LONGEST_MS) {
    const [areEnemies, runners] = [fights.areEnemies(first, second), pair.filter(isFleeing)];
    if (runners.length === 1 && (areEnemies || !parting.isRout)) parting = { ...lostBy(runners[0]!), isRout: true };
    else if (areEnemies) parting = { seconds: kernel.now / 1000 };
    if (areEnemies) foughtAt = kernel.now;
    else if (kernel.now - foughtAt >= TRUCE_MS) return { ...bout, ...parting };
    zone.advanceTo(kernel.now + STEP_MS);
    yield;
  }
  return bout.winner === undefined && parting.isRout ? { ...bout, ...parting } : bout;
}
