import type { Spawn } from "../../core/creatures/spawn.js";
import type { Load } from "../../core/load.js";
import { Area } from "../../core/space/area.js";
import { boxOf, grow, overlap, type Spot } from "../../core/space/geometry.js";
import type { Terrain } from "../../core/space/terrain.js";
import type { Steps } from "../../core/steps.js";

const placeOf = ({ x, y }: Pick<Spot, "x" | "y">) => `[${x}, ${y}]`;

/** Why a big body cannot use a spawn, if it cannot. `terrain` is the map as it finds it. */
function faultOf({ where, patrol = [] }: Spawn, terrain: Terrain, size: number): string | undefined {
  const fitsIn = (area: Area) => [...area.openSpots()].filter(({ tile }) => !terrain.blocked[tile]);
  const [start] = "tile" in where ? [where] : fitsIn(where);
  if (!start)
    return `it fits nowhere in its area at ${placeOf({ x: (where as Area).box.left, y: (where as Area).box.top })}`;
  if (terrain.blocked[start.tile]) return `it does not fit with its top left tile at ${placeOf(start)}`;
  const covering = (stop: Spot) => fitsIn(new Area(terrain, overlap(grow(boxOf(stop), size - 1, 0), terrain.bounds)));
  const stop = patrol.find((each) => !covering(each).some(({ tile }) => terrain.areJoined(start.tile, tile)));
  return stop && `it has no way from ${placeOf(start)} to its stop at ${placeOf(stop)}`;
}

/** Reports each spawn whose NPC is too big for it. */
export function* checkRoom({ content, zones, npcFiles, report }: Load): Steps {
  for (const { id, spawns, terrain } of zones.values()) {
    for (const spawn of spawns) {
      const [traits, file] = [content.npcs.get(spawn.npc), npcFiles.get(spawn.npc)];
      if (!traits || !file || traits.size === 1) continue;
      const { size } = traits;
      yield* terrain.prepare(traits);
      const fault = faultOf(spawn, terrain.for(traits), size);
      const subject = `"${spawn.npc}" is ${size} by ${size} tiles, and in the zone "${id}"`;
      if (fault) report(file.at(["size"]), `${subject} ${fault}. Move the spawn, or make room.`);
    }
  }
}
