import type { StateView } from "@colyseus/schema";
import type { NpcState } from "../../protocol/state.js";
import type { Creature } from "../../sim/core/creatures/creature.js";
import { type Box, boxAround, contains, isAround, isWithin, type Spot } from "../../sim/core/space/geometry.js";
import type { Zone } from "../../sim/zone.js";
import type { InterestArea, ReplicatedMap, Viewer } from "./replicated-map.js";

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

/** Whether any part of an NPC would be in sight of a box, with its top left tile at a place. */
const showsAt = (box: Box, { size }: Creature, place: Pick<Spot, "x" | "y">, view: number) =>
  isAround(
    size > 1 ? { ...box, left: box.left - size + 1, top: box.top - size + 1 } : box,
    { x: place.x, y: place.y },
    view,
  );

/** A player who can see any tile of an NPC's reserved walk is sent the NPC for all of it. */
export function isVisibleFrom(box: Box, npc: Creature, view: number, width: number): boolean {
  if (showsAt(box, npc, npc, view)) return true;
  const { walk } = npc;
  if (!walk?.claims) return false;
  for (let step = walk.taken; step < walk.path.length; step++) {
    const tile = walk.path[step]!;
    if (showsAt(box, npc, { x: tile % width, y: (tile / width) | 0 }, view)) return true;
  }
  return false;
}

export interface Spectator extends Viewer {
  spot: Spot;
}

/** Works out which players see which creatures, and keeps the NPCs in each view up to date as its player moves. */
export class InterestManager {
  readonly byPlayer = new Map<Creature, InterestArea>();
  /** By session. */
  readonly spectators = new Map<string, Spectator>();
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

  sees({ player, box }: Viewer, creature: Creature): boolean {
    const { view, space } = this.zone;
    const isNear = creature.isPlayer
      ? player !== undefined && isWithin(player, creature, view)
      : isVisibleFrom(box!, creature, view, space.terrain.width);
    return (
      isNear &&
      (!creature.isHidden || (player !== undefined && (creature === player || creature.possessor === player.id)))
    );
  }

  whoSee(creature: Creature): Viewer[] {
    const { view, space, walks } = this.zone;
    const walkMargin = creature.walk?.claims ? walks.widestReservedWalk : 0;
    const viewers: Viewer[] = [];
    for (const player of space.players.near(creature, view + walkMargin + this.widestBox)) {
      const viewer = this.byPlayer.get(player);
      if (viewer && this.sees(viewer, creature)) viewers.push(viewer);
    }
    for (const spectator of this.spectators.values()) if (this.sees(spectator, creature)) viewers.push(spectator);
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
    const box = boxAhead(viewer.player, this.zone.space.terrain.width);
    const span = spanOf(box);
    this.widestBox = Math.max(this.widestBox, span);
    if (span > 0) this.walking.add(viewer);
    else this.walking.delete(viewer);
    this.setBox(viewer, box);
  }

  /** Gives a viewer the NPCs in sight of a box, and no others. */
  setBox(viewer: Viewer, box: Box): void {
    const { space, view, walks } = this.zone;
    const { width } = space.terrain;
    const before = viewer.box;
    viewer.box = box;
    this.npcs.hideFrom(viewer, (npc) => !isVisibleFrom(box, npc, view, width));
    const middle = space.terrain.spotAt((box.left + box.right) >> 1, (box.top + box.bottom) >> 1);
    const nearby = space.npcs.near(middle, view + walks.widestReservedWalk + Math.ceil(spanOf(box) / 2) + 1);
    const isNew = (npc: Creature) => !(before && showsAt(before, npc, npc, view)) && this.sees(viewer, npc);
    this.npcs.revealTo(viewer, nearby.filter(isNew));
  }
}
