import type { Creature } from "../sim/core/creatures/creature.js";
import { type Refusal, refuse } from "../sim/core/events.js";
import { TICK_MS } from "../sim/core/scheduler.js";
import { gapTo, type Square, squareAt, strideOf } from "../sim/features/combat/reach.js";
import { badOptions } from "./bad-options.js";
import { HISTORY_MS, History, USUAL_SPEED } from "./history.js";
import { clipToMap, distanceToWall, entryTo, pointOn, type Ray, rayBetween } from "./rays.js";
import type { Runtime } from "./runtime.js";
import type { Npc, Point } from "./types.js";
import { isPoint } from "./units.js";

export interface OverlapOptions {
  /**
   * Asks where NPCs were this many seconds ago, up to 1, to make up for a player's lag. That is recorded from the first
   * question that has `ago`, so ask once with 0 when the game starts.
   */
  ago?: number;
}

export interface RaycastOptions extends OverlapOptions {
  /** Of the bullet or the blade. Walls stop only its middle. */
  radius?: number;
  /** Whether it ends at the first tile that nobody can see through. */
  stopAtWalls?: boolean;
}

/** `x` and `y` are where the segment first touches the NPC, and `distance` is from its start. */
export interface RayHit extends Point {
  npc: Npc;
  distance: number;
}

/** An NPC's body is a square of its `size` in tiles, where clients draw it. Those in hiding are left out. */
export interface HitTesting {
  /** The NPCs that a circle touches, nearest first. They are described as they are now. */
  overlap(position: Point, radius?: number, options?: OverlapOptions): { ok: true; npcs: Npc[] } | Refusal;
  /** The NPCs that a segment touches, in order along it. `end` is `to`, or where a wall stopped it. */
  raycast(from: Point, to: Point, options?: RaycastOptions): { ok: true; hits: RayHit[]; end: Point } | Refusal;
}

/** An NPC is filed by the tile that it is stepping to, and the middle of a search is rounded to a tile. */
const SLACK_TILES = 4;
/** A long segment is searched in pieces, so that it costs its length and not the square of that. */
const PIECE_TILES = 16;

const bad = (message: string) => refuse("bad-arguments", message);
const NO_POSITION = bad("A position is { x, y }, and both are numbers.");

function mistakeIn(radius: number, ago: number | undefined): Refusal | undefined {
  if (!(Number.isFinite(radius) && radius >= 0)) return bad("A radius is a number from 0 up.");
  if (ago === undefined || (Number.isFinite(ago) && ago >= 0 && ago * 1000 <= HISTORY_MS)) return undefined;
  return bad(`"ago" is a number of seconds from 0 to ${HISTORY_MS / 1000}.`);
}

export function hitTesting<Client>(runtime: Runtime<Client>): HitTesting {
  const { zone, units, host } = runtime;
  let history: History | undefined;

  /** Everyone who is now within `radius` of a ray, and some more. */
  function npcsAround(ray: Ray, radius: number): Set<Creature> {
    const { terrain, npcs } = zone.space;
    const found = new Set<Creature>();
    const reach = Math.min(radius, terrain.width + terrain.height);
    const [enters, leaves] = clipToMap(ray, terrain, radius) ?? [0, 0];
    const pieces = Math.ceil((leaves - enters) / Math.max(PIECE_TILES, radius)) || 1;
    const half = (leaves - enters) / pieces / 2;
    for (let piece = 0; piece < pieces; piece++) {
      const centre = units.nearestSpot(units.fromTiles(pointOn(ray, enters + (2 * piece + 1) * half)));
      const around = Math.ceil(Math.min(reach + half, 2 ** 20));
      zone.space.lookAround(centre, around);
      for (const npc of npcs.near(centre, around)) found.add(npc);
    }
    return found;
  }

  /** The body of each NPC that may have been within `radius` of a ray. Call inside `act`. */
  function bodiesAround(ray: Ray, radius: number, ago: number | undefined): [Creature, Square][] | Refusal {
    const now = host.clock.now();
    if (ago !== undefined) history ??= new History(zone, now);
    const then = Math.round((now - (ago ?? 0) * 1000) * 1000) / 1000;
    if (ago && then < history!.beganAt - TICK_MS) {
      const kept = `${Math.floor(now - history!.beganAt) / 1000} s`;
      return refuse("not-found", `Only the last ${kept} are recorded. Ask once with { ago: 0 } when the game starts.`);
    }
    // A sleeping zone's clock stands still.
    const time = Math.min(zone.kernel.now, Math.floor(then / TICK_MS) * TICK_MS);
    const past = ago ? history : undefined;
    const npcs = npcsAround(ray, radius + SLACK_TILES + (ago ?? 0) * USUAL_SPEED);
    for (const npc of past?.straysSince(time) ?? []) npcs.add(npc);
    const bodies: [Creature, Square][] = [];
    for (const npc of npcs) {
      const body = past ? past.squareOf(npc, time) : squareAt(strideOf(npc, zone), npc.size, zone.kernel.now);
      if (body && !npc.isHidden) bodies.push([npc, body]);
    }
    return bodies;
  }

  const look = <T>(find: () => T | Refusal) => runtime.read(find) ?? refuse("busy", "That cannot be done now.");

  return {
    overlap(position, radius = 0, options) {
      if (!isPoint(position)) return NO_POSITION;
      const mistake = badOptions(options, ["ago"]) ?? mistakeIn(radius, options?.ago);
      if (mistake) return mistake;
      const [centre, tiles] = [units.toTiles(position), units.lengthToTiles(radius)];
      return look(() => {
        const bodies = bodiesAround(rayBetween(centre, centre), tiles, options?.ago);
        if ("ok" in bodies) return bodies;
        const touched = bodies.filter(([, body]) => gapTo(body, centre) <= tiles);
        touched.sort(([, a], [, b]) => gapTo(a, centre) - gapTo(b, centre));
        return { ok: true, npcs: touched.map(([npc]) => units.describe(npc)) };
      });
    },
    raycast(from, to, options) {
      if (!isPoint(from) || !isPoint(to)) return NO_POSITION;
      const { ago, radius = 0, stopAtWalls = false } = options ?? {};
      const mistake = badOptions(options, ["ago", "radius", "stopAtWalls"]) ?? mistakeIn(radius, ago);
      if (mistake) return mistake;
      if (typeof stopAtWalls !== "boolean") return bad('"stopAtWalls" is true or false.');
      const [whole, tiles] = [rayBetween(units.toTiles(from), units.toTiles(to)), units.lengthToTiles(radius)];
      if (!Number.isFinite(whole.length)) return bad("That segment is too long.");
      return look(() => {
        const ray = stopAtWalls ? { ...whole, length: distanceToWall(whole, zone.space.terrain) } : whole;
        const bodies = bodiesAround(ray, tiles, ago);
        if ("ok" in bodies) return bodies;
        const hits: RayHit[] = [];
        for (const [npc, body] of bodies) {
          const entry = entryTo(ray, body, tiles);
          if (entry > ray.length) continue;
          const distance = units.lengthFromTiles(entry);
          hits.push({ npc: units.describe(npc), ...units.fromTiles(pointOn(ray, entry)), distance });
        }
        const end = ray.length < whole.length ? units.fromTiles(pointOn(ray, ray.length)) : { x: to.x, y: to.y };
        return { ok: true, hits: hits.sort((a, b) => a.distance - b.distance), end };
      });
    },
  };
}
