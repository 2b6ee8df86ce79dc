import { stand } from "../../core/behaviours/activity.js";
import { walkAfter, walkHome } from "../../core/behaviours/delayed-walks.js";
import { type Behaviour, fixedScore } from "../../core/behaviours/mind.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { tilesApart } from "../../core/space/geometry.js";
import { seconds } from "../../core/vocabulary.js";
import { isInHomeArea, wander, wanderRange } from "./wander.js";

export const patrolKeys = {
  patrolPause: seconds.min(0.1).default(2).describe("How long it stands at each stop of its spawn's `patrol`."),
};

export const routeOf = (npc: Creature, { spawner }: Needs<"wandering">) => spawner.originOf(npc)?.patrol;

/** An NPC outside its area walks all the way to its spawn tile. */
export const goHome: Behaviour = {
  name: "go home",
  scores: fixedScore(20),
  isAtEase: true,
  condition: ({ npc, decision, zone }) => decision?.name === goHome.name || !(isInHomeArea(npc) || routeOf(npc, zone)),
  start: (mind, saved) => walkHome(mind, saved, mind.zone.leashes.resets.waitOf(mind.npc)),
};

/** Walks to each stop in turn, and after the last to the first. After a break it makes for the same stop. */
export const patrol: Behaviour = {
  name: "patrol",
  scores: fixedScore(15),
  isAtEase: true,
  condition: ({ npc, zone }) => routeOf(npc, zone) !== undefined,
  start(mind, saved) {
    const { npc, zone } = mind;
    const route = routeOf(npc, zone)!;
    const onEnd = () => {
      mind.waypoint = (mind.waypoint + 1) % route.length;
      mind.finish();
    };
    const stop = route[mind.waypoint % route.length]!;
    const to = zone.space.hasWay(npc, stop, 0) ? stop : npc.home;
    return walkAfter(npc.traits.patrolPause * 1000, mind, { to, onEnd }, saved);
  },
};

/** Content may ask it of an NPC that has no `randomMovement`. */
export const roam: Behaviour = {
  ...wander,
  isAtEase: true,
  dependsOn: ["randomMovement", "solid"],
  start: (mind, saved) => (wanderRange(mind.npc) > 0 ? wander.start(mind, saved) : stand()),
};

/** Those who had time to walk home while the zone slept are found there. */
export function bringHome(zone: Needs<"wandering">, millisecondsSlept: number): void {
  const { minds, population, leashes, space } = zone;
  for (const { npc, scriptOrder } of minds.all()) {
    const isHeldUp = scriptOrder !== undefined || leashes.resets.waitOf(npc) > 0;
    const isAway = npc.retreating || !(isHeldUp || isInHomeArea(npc) || routeOf(npc, zone));
    if (!isAway || (millisecondsSlept / 1000) * npc.speed < 2 * tilesApart(npc, npc.home)) continue;
    if (space.terrain === space.map || space.hasWay(npc, npc.home, 0)) population.teleport(npc, npc.home.tile);
    if (npc.retreating) leashes.resets.reset(npc);
  }
}
