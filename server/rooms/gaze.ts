import type { Creature } from "../sim/core/creatures/creature.js";
import { type Box, boxAround, contains, isAround } from "../sim/core/space/geometry.js";

/**
 * A walking player is shown the NPCs around their next steps as well, up to this many. So their view changes with
 * patches that are sent anyway, and not at every step.
 */
const STEPS_AHEAD = 12;

/** The box round a player and their next steps, on a map of that `width`. */
export function gazeOf(player: Creature, width: number, steps = STEPS_AHEAD): Box {
  const gaze = { ...boxAround(player, player, 0) };
  const { walk } = player;
  if (!walk) return gaze;
  for (const tile of walk.path.slice(walk.taken, walk.taken + steps)) {
    const [x, y] = [tile % width, (tile / width) | 0];
    gaze.left = Math.min(gaze.left, x);
    gaze.right = Math.max(gaze.right, x);
    gaze.top = Math.min(gaze.top, y);
    gaze.bottom = Math.max(gaze.bottom, y);
  }
  return gaze;
}

/** Whether a gaze will still do for a player who walks on until that time. */
export function lastsUntil(gaze: Box, player: Creature, until: number, width: number): boolean {
  if (!player.walk) return false;
  const steps = Math.max(0, Math.ceil(((until - player.walk.nextStepAt) * player.speed) / 1000));
  const { left, top, right, bottom } = gazeOf(player, width, steps);
  return contains(gaze, left, top) && contains(gaze, right, bottom);
}

/** How far apart two tiles of a gaze can be. */
export const spanOf = ({ left, top, right, bottom }: Box) => Math.ceil(Math.hypot(right - left, bottom - top));

/** Whoever can see part of a stroll is shown all of it. */
export function isInGaze(gaze: Box, npc: Creature, view: number, width: number): boolean {
  if (isAround(gaze, npc, view)) return true;
  const { walk } = npc;
  if (!walk?.claims) return false;
  for (let step = walk.taken; step < walk.path.length; step++) {
    const tile = walk.path[step]!;
    if (isAround(gaze, { x: tile % width, y: (tile / width) | 0 }, view)) return true;
  }
  return false;
}
