import { type Behaviour, fixedScore } from "../../core/behaviours/mind.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Point } from "../../core/events.js";
import type { Needs } from "../../core/needs.js";
import { tilesApart } from "../../core/space/geometry.js";
import type { WalkOwner } from "../../core/space/mover.js";
import { DOOR } from "../../core/space/occupancy.js";
import type { SavedWalk } from "../../core/space/walks.js";
import { changeSpeed } from "./speeds.js";

/** Tiles a second. */
const PUSH_SPEED = 20;

/** Knocks NPCs back. A push is a quick walk, so clients draw it and bodies stop it as they do any other. */
export class Pushes {
  /** The tiles of each push that has not ended. Those of one that has begun are in its walk. */
  readonly paths = new Map<Creature, number[]>();

  constructor(private readonly zone: Needs<"steering", "attention">) {
    const { population, walks, kernel, minds } = zone;
    population.gone.on((npc) => this.paths.delete(npc));
    zone.reshaped.on(() => this.paths.clear());
    // A jump ends a walk and does not tell its owner.
    walks.changed.on((npc) => {
      if (this.paths.size > 0 && !npc.walk && this.paths.has(npc))
        kernel.scheduler.after(0, () => minds.of(npc)?.reconsider());
    });
  }

  /** Says whether the NPC moves. `direction` has a length of 1. The NPC goes a tile at least, if it can. */
  push(npc: Creature, [dx, dy]: Point, tiles: number): boolean {
    const { minds, attention, kernel, space } = this.zone;
    // It holds the tile that it is stepping to, and the push counts from where it is seen.
    const from = space.terrain.spot(npc.cameFrom);
    const left = kernel.now < npc.readyAt ? (npc.readyAt - kernel.now) / (npc.readyAt - npc.steppedAt) : 0;
    const lag = left * ((from.x - npc.x) * dx + (from.y - npc.y) * dy);
    const length = Math.max(tiles + lag, 1 / Math.max(Math.abs(dx), Math.abs(dy)));
    const path = this.pathAlong(npc, [dx * length, dy * length]);
    if (path.length === 0) return false;
    const mind = minds.of(npc)!;
    mind.withoutDeciding(() => {
      mind.finish();
      this.paths.set(npc, path);
    });
    attention.keepOn(npc);
    return true;
  }

  /** The steps that keep closest to a straight line, up to the first wall, door or body. */
  private pathAlong(npc: Creature, [across, down]: Point): number[] {
    const { terrain, occupancy } = this.zone.space.of(npc);
    const [wide, high] = [Math.round(Math.abs(across)), Math.round(Math.abs(down))];
    const path: number[] = [];
    let from = terrain.spot(npc.tile);
    for (let [x, y] = [0, 0]; x < wide || y < high; ) {
      const lead = (y + 0.5) / high - (x + 0.5) / wide;
      const movesX = lead >= 0;
      const movesY = lead < 0 || (lead === 0 && terrain.diagonals);
      const [dx, dy] = [movesX ? Math.sign(across) : 0, movesY ? Math.sign(down) : 0];
      if (!terrain.canStep(from, dx, dy)) break;
      from = terrain.spotAt(from.x + dx, from.y + dy);
      if (occupancy.has(from.tile, npc.stoppedBy | DOOR)) break;
      path.push(from.tile);
      [x, y] = [x + Math.abs(dx), y + Math.abs(dy)];
    }
    return path;
  }
}

/** It comes before all else, since even a stunned NPC can be knocked back. */
export const pushed: Behaviour = {
  name: "knocked back",
  scores: fixedScore(3e9),
  condition: ({ npc, zone }) => zone.pushes.paths.has(npc),
  keepsRetreat: true,
  start(mind, saved?: SavedWalk) {
    const { npc, zone } = mind;
    const { walks, pushes, kernel } = zone;
    const owner: WalkOwner = { walkEnded: () => mind.finish() };
    if (saved) walks.resume(npc, owner, saved);
    else {
      const planned = pushes.paths.get(npc)!;
      const { terrain } = zone.space;
      // It may have been put elsewhere since.
      const isBeside = planned.length > 0 && tilesApart(terrain.spot(npc.tile), terrain.spot(planned[0]!)) === 1;
      const path = isBeside ? planned : [];
      pushes.paths.set(npc, []);
      changeSpeed(zone, npc, Math.max(PUSH_SPEED, npc.speed));
      // One that is knocked back the way that it came turns where it is, and does not finish its step first.
      const isTurned = kernel.now < npc.readyAt && path[0] === npc.cameFrom;
      if (isTurned) npc.readyAt = 2 * kernel.now - npc.readyAt;
      walks.start(npc, path, owner, isTurned ? npc.readyAt : kernel.now);
    }
    return {
      save: () => walks.save(npc, owner),
      update: () => npc.walk?.owner === owner || mind.finish(),
      stop() {
        const { walk } = npc;
        // Whatever makes a mind begin again, such as a new order, does not cut a push short.
        if (walk?.owner === owner) {
          pushes.paths.set(npc, walk.path.slice(walk.taken));
          walks.stop(npc);
        } else pushes.paths.delete(npc);
        changeSpeed(zone, npc, npc.traits.speed);
      },
    };
  },
};
