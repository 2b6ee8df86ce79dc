import type { StateView } from "@colyseus/schema";
import type { NpcState } from "../protocol/state.js";
import type { Creature } from "../sim/core/creatures/creature.js";
import { contains, isAround, isWithin } from "../sim/core/space/geometry.js";
import type { Zone } from "../sim/zone.js";
import { gazeOf, isInGaze, lastsUntil, spanOf } from "./gaze.js";
import type { Sightings, Viewer } from "./sightings.js";

/** The players who have a view, and whom each of them sees. It keeps the NPCs in a view in step with its gaze. */
export class Onlookers {
  readonly byPlayer = new Map<Creature, Viewer>();
  /** Those whose gaze is wider than their tile, and the widest. */
  private readonly roaming = new Set<Viewer>();
  private widestGaze = 0;

  constructor(
    private readonly zone: Zone,
    private readonly npcs: Sightings<Creature, NpcState>,
  ) {}

  /** They have no gaze until `follow` is told that they moved. */
  add(player: Creature, view: StateView): void {
    this.byPlayer.set(player, { player, view });
  }

  remove(viewer: Viewer): void {
    this.byPlayer.delete(viewer.player);
    this.roaming.delete(viewer);
  }

  of(creature: Creature): Viewer | undefined {
    return creature.isPlayer ? this.byPlayer.get(creature) : undefined;
  }

  sees({ player, gaze }: Viewer, creature: Creature): boolean {
    const { view, space } = this.zone;
    const isNear = creature.isPlayer
      ? isWithin(player, creature, view)
      : isInGaze(gaze!, creature, view, space.terrain.width);
    return isNear && (!creature.isHidden || creature === player || creature.possessor === player.id);
  }

  whoSee(creature: Creature): Viewer[] {
    const { view, space, walks } = this.zone;
    const reserveWalk = creature.walk?.claims ? walks.widestStroll : 0;
    const viewers: Viewer[] = [];
    for (const player of space.players.near(creature, view + reserveWalk + this.widestGaze)) {
      const viewer = this.byPlayer.get(player);
      if (viewer && this.sees(viewer, creature)) viewers.push(viewer);
    }
    return viewers;
  }

  /** A gaze moves on when it will not last until the next batch: at a batch or a new walk, and at worst at a step. */
  follow(moved: Iterable<Creature>, walked: Iterable<Creature>, isBatch: boolean, nextBatchAt: number): void {
    const { width } = this.zone.space.terrain;
    const review = (viewer: Viewer) => {
      if (!lastsUntil(viewer.gaze!, viewer.player, nextBatchAt, width)) this.moveGaze(viewer);
    };
    for (const creature of moved) {
      const viewer = this.of(creature);
      if (viewer && !(viewer.gaze && contains(viewer.gaze, creature.x, creature.y))) this.moveGaze(viewer);
    }
    for (const creature of walked) {
      const viewer = this.of(creature);
      if (viewer && creature.walk) review(viewer);
    }
    if (!isBatch) return;
    for (const viewer of this.roaming) review(viewer);
    this.widestGaze = Math.max(0, ...Array.from(this.roaming, ({ gaze }) => spanOf(gaze!)));
  }

  private moveGaze(viewer: Viewer): void {
    const { space, view, walks } = this.zone;
    const { width } = space.terrain;
    const { player, gaze: before } = viewer;
    const gaze = gazeOf(player, width);
    const span = spanOf(gaze);
    viewer.gaze = gaze;
    this.widestGaze = Math.max(this.widestGaze, span);
    if (span > 0) this.roaming.add(viewer);
    else this.roaming.delete(viewer);
    this.npcs.hideFrom(viewer, (npc) => !isInGaze(gaze, npc, view, width));
    const middle = space.terrain.spotAt((gaze.left + gaze.right) >> 1, (gaze.top + gaze.bottom) >> 1);
    const nearby = space.npcs.near(middle, view + walks.widestStroll + Math.ceil(span / 2) + 1);
    const isNew = (npc: Creature) => !(before && isAround(before, npc, view)) && this.sees(viewer, npc);
    this.npcs.revealTo(viewer, nearby.filter(isNew));
  }
}
