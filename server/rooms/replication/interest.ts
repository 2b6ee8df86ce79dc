import type { StateView } from "@colyseus/schema";
import type { NpcState } from "../../protocol/state.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import { type Box, boxAround, contains, isAround, isWithin } from "../../sim/core/space/geometry.js";
import type { Zone } from "../../sim/zone.js";
import type { InterestArea, ReplicatedMap } from "./replicated-map.js";

/**
 * A walking player is also sent the NPCs around this many of their next steps. Their view then changes with patches
 * that are sent anyway, and not at every step.
 */
const STEPS_AHEAD = 12;

/** The box round a player and their next steps, on a map of that `width`. */
export function boxAhead(player: Creature, width: number, steps = STEPS_AHEAD): Box {
  const box = { ...boxAround(player, player, 0) };
  const { walk } = player;
  if (!walk) return box;
  for (const tile of walk.path.slice(walk.taken, walk.taken + steps)) {
    const [x, y] = [tile % width, (tile / width) | 0];
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/** Whether a box covers a walking player's steps until that time. */
export function lastsUntil(box: Box, player: Creature, until: number, width: number): boolean {
  if (!player.walk) return false;
  const steps = Math.max(0, Math.ceil(((until - player.walk.nextStepAt) * player.speed) / 1000));
  const { left, top, right, bottom } = boxAhead(player, width, steps);
  return contains(box, left, top) && contains(box, right, bottom);
}

/** How far apart two tiles of a box can be. */
export const spanOf = ({ left, top, right, bottom }: Box) => Math.ceil(Math.hypot(right - left, bottom - top));

/** A player who can see any tile of an NPC's reserved walk is sent the NPC for all of it. */
export function isVisibleFrom(box: Box, npc: Creature, view: number, width: number): boolean {
  if (isAround(box, npc, view)) return true;
  const { walk } = npc;
  if (!walk?.claims) return false;
  for (let step = walk.taken; step < walk.path.length; step++) {
    const tile = walk.path[step]!;
    if (isAround(box, { x: tile % width, y: (tile / width) | 0 }, view)) return true;
  }
  return false;
}

/** Works out which players see which creatures, and keeps the NPCs in each view up to date as its player moves. */
export class InterestManager {
  readonly byPlayer = new Map<Creature, InterestArea>();
  /** The viewers whose box is more than one tile. */
  private readonly walking = new Set<InterestArea>();
  private widestBox = 0;

  constructor(
    private readonly zone: Zone,
    private readonly npcs: ReplicatedMap<Creature, NpcState>,
  ) {}

  /** The viewer sees nothing until `follow` is told that the player moved. */
  add(player: Creature, view: StateView): void {
    this.byPlayer.set(player, { player, view });
  }

  remove(viewer: InterestArea): void {
    this.byPlayer.delete(viewer.player);
    this.walking.delete(viewer);
  }

  of(creature: Creature): InterestArea | undefined {
    return creature.isPlayer ? this.byPlayer.get(creature) : undefined;
  }

  sees({ player, box }: InterestArea, creature: Creature): boolean {
    const { view, space } = this.zone;
    const isNear = creature.isPlayer
      ? isWithin(player, creature, view)
      : isVisibleFrom(box!, creature, view, space.terrain.width);
    return isNear && (!creature.isHidden || creature === player || creature.possessor === player.id);
  }

  whoSee(creature: Creature): InterestArea[] {
    const { view, space, walks } = this.zone;
    const walkMargin = creature.walk?.claims ? walks.widestReservedWalk : 0;
    const viewers: InterestArea[] = [];
    for (const player of space.players.near(creature, view + walkMargin + this.widestBox)) {
      const viewer = this.byPlayer.get(player);
      if (viewer && this.sees(viewer, creature)) viewers.push(viewer);
    }
    return viewers;
  }

  /**
   * Moves each box that would not last until the next batch. It does so at a batch or a new walk, or failing that a
   * step.
   */
  follow(moved: Iterable<Creature>, walked: Iterable<Creature>, isBatch: boolean, nextBatchAt: number): void {
    const { width } = this.zone.space.terrain;
    const review = (viewer: InterestArea) => {
      if (!lastsUntil(viewer.box!, viewer.player, nextBatchAt, width)) this.moveBox(viewer);
    };
    for (const creature of moved) {
      const viewer = this.of(creature);
      if (viewer && !(viewer.box && contains(viewer.box, creature.x, creature.y))) this.moveBox(viewer);
    }
    for (const creature of walked) {
      const viewer = this.of(creature);
      if (viewer && creature.walk) review(viewer);
    }
    if (!isBatch) return;
    for (const viewer of this.walking) review(viewer);
    this.widestBox = Math.max(0, ...Array.from(this.walking, ({ box }) => spanOf(box!)));
  }

  private moveBox(viewer: InterestArea): void {
    const { space, view, walks } = this.zone;
    const { width } = space.terrain;
    const { player, box: before } = viewer;
    const box = boxAhead(player, width);
    const span = spanOf(box);
    viewer.box = box;
    this.widestBox = Math.max(this.widestBox, span);
    if (span > 0) this.walking.add(viewer);
    else this.walking.delete(viewer);
    this.npcs.hideFrom(viewer, (npc) => !isVisibleFrom(box, npc, view, width));
    const middle = space.terrain.spotAt((box.left + box.right) >> 1, (box.top + box.bottom) >> 1);
    const nearby = space.npcs.near(middle, view + walks.widestReservedWalk + Math.ceil(span / 2) + 1);
    const isNew = (npc: Creature) => !(before && isAround(before, npc, view)) && this.sees(viewer, npc);
    this.npcs.revealTo(viewer, nearby.filter(isNew));
  }
}
