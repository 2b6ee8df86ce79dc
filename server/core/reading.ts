import type { Actor } from "../sim/api/actor.js";
import type { Runtime } from "./runtime.js";
import type { Npc, Point } from "./types.js";
import { isPoint } from "./units.js";

/** NPCs as they are now. */
export interface Reading {
  get(id: string): Npc | undefined;
  /** Every NPC, those in hiding too. */
  all(): Npc[];
  /** The NPCs within `radius` of a position, nearest first, but for those in hiding. Both are in the game's units. */
  near(position: Point, radius: number): Npc[];
  /** An NPC or a player by their id, to look into or to steer. In a room, a player's is their client's `sessionId`. */
  actor(id: string): Actor | undefined;
}

export function reading<Client>(runtime: Runtime<Client>): Reading {
  const { zone, units, host } = runtime;
  return {
    get: (id) =>
      runtime.read(() => {
        const npc = zone.population.npcs.get(id);
        if (npc) zone.space.lookAround(npc);
        return npc && units.describe(npc, host.clock.now());
      }),
    all: () =>
      runtime.read(() => {
        zone.space.lookAtAll();
        const { npcs } = zone.population;
        const time = host.clock.now();
        const all = new Array<Npc>(npcs.size);
        let count = 0;
        for (const npc of npcs.values()) all[count++] = units.describe(npc, time);
        return all;
      }) ?? [],
    near(position, radius) {
      if (!isPoint(position) || !(radius >= 0)) return [];
      const distance = ({ x, y }: Point) => Math.hypot(x - position.x, y - position.y);
      const found = runtime.read(() => {
        const { terrain, npcs } = zone.space;
        const centre = units.nearestSpot(position);
        // An NPC holds the tile that it is stepping to, and the position has been rounded.
        const reach = Math.min(Math.ceil(units.lengthToTiles(radius)) + 3, terrain.width + terrain.height);
        zone.space.lookAround(centre, reach);
        return npcs.near(centre, reach).flatMap((npc) => (npc.isHidden ? [] : units.describe(npc, host.clock.now())));
      });
      return (found ?? []).filter((npc) => distance(npc) <= radius).sort((a, b) => distance(a) - distance(b));
    },
    actor: (id) => runtime.read(() => zone.actor(id)),
  };
}
