import { DONE, type Outcome, type Refusal, refuse } from "../sim/core/events.js";
import { noNpc, type Runtime } from "./runtime.js";
import type { Point } from "./types.js";
import { isPoint } from "./units.js";

/** Makes, moves and removes NPCs. */
export interface Steering {
  /** Makes an NPC on or beside a position. It does not respawn. */
  spawn(kind: string, position: Point): { ok: true; id: string } | Refusal;
  /** Takes an NPC away with no death. One of the zone's spawns comes back as usual. */
  despawn(id: string): Outcome;
}

/** In seconds. */
const FOREVER = 1e9;

export function steering<Client>(runtime: Runtime<Client>): Steering {
  const { source, units } = runtime;
  const { spawner } = runtime.zone;
  return {
    spawn(kind, position) {
      if (!source.content.npcs.has(kind)) return noNpc(kind);
      return runtime.change("spawn", () => {
        runtime.wake();
        const spot = isPoint(position) ? units.spotAt(position) : undefined;
        const npc = spot && spawner.canSummon ? spawner.summon(kind, spot, FOREVER) : undefined;
        if (!spot) return refuse("bad-arguments", "That position is not on the map.");
        return npc ? { ok: true as const, id: npc.id } : refuse("blocked", "There is no room for another NPC.");
      });
    },
    despawn: (id) => runtime.changeNpc("despawn", id, (npc) => spawner.dismiss(npc) ?? DONE),
  };
}
