import type { Activity } from "../../core/behaviours/activity.js";
import { type Behaviour, fixedScore, type Mind } from "../../core/behaviours/mind.js";
import type { Creature } from "../../core/creatures/creature.js";
import { Timer } from "../../core/scheduler.js";
import { Area } from "../../core/space/area.js";
import {
  boxAround,
  isWithin,
  nearest,
  overlap,
  type Spot,
  squaredDistance,
  tilesApart,
} from "../../core/space/geometry.js";
import { Journey } from "../../core/space/journey.js";
import { DOOR, WALL } from "../../core/space/occupancy.js";
import { percent } from "../../core/vocabulary.js";
import { fightingRange } from "./fight.js";

const FLIGHT_TILES = 7;
const LOOK_BACK_MS = 500;
const FLEE_TILES_TRIED = 4;
/** Between one step back and the next, so that it can be caught. */
const STAND_MS = 4000;
const STANDING = "decision:keep range";

export const flightKeys = {
  fleeAt: percent.default(0).describe("In a fight, it runs once its health is below this."),
};

const gap = (a: Spot, b: Spot) => Math.sqrt(squaredDistance(a, b));

/** A free tile inside the leash, as near as may be to `distance` from the threat, and a short way off. */
function findFleeTile({ npc, zone }: Mind, threat: Spot, distance: number): Spot | undefined {
  const { terrain, occupancy, paths } = zone.space;
  const anchor = zone.leashes.anchorOf(npc);
  const avoid = WALL | DOOR | npc.stoppedBy;
  const around = new Area(terrain, overlap(boxAround(npc, npc, distance), terrain.bounds));
  const safety = (spot: Spot) => Math.min(distance, gap(spot, threat)) - gap(spot, npc) / 4;
  const isAllowed = (spot: Spot) => !occupancy.has(spot.tile, avoid) && isWithin(spot, anchor, npc.traits.leash);
  return [...around.openSpots()]
    .filter((spot) => safety(spot) > safety(npc) && gap(spot, npc) < gap(spot, threat) && isAllowed(spot))
    .sort((a, b) => safety(b) - safety(a))
    .slice(0, FLEE_TILES_TRIED)
    .find((spot) => (paths.nearby(npc, spot, avoid)?.length ?? Number.POSITIVE_INFINITY) <= 2 * distance);
}

/** Runs `distance` tiles from the nearest enemy, from `feared`, or from the nearest player. If cornered, it fights. */
class Flight extends Timer implements Activity {
  private journey?: Journey<Creature>;

  constructor(
    private readonly mind: Mind,
    private readonly distance: number,
    /** Without it, the flight goes on until the mind decides otherwise. */
    private readonly onEnd?: () => void,
    private readonly feared?: Spot,
  ) {
    super();
    const { kernel } = mind.zone;
    kernel.scheduler.schedule(this, kernel.now);
  }

  fire(): void {
    const { npc, zone } = this.mind;
    const { kernel, fights, walks, space } = zone;
    const onEnd = this.onEnd ?? (() => kernel.scheduler.schedule(this, kernel.now + LOOK_BACK_MS));
    const strangers = () => space.players.near(npc, this.distance).filter(({ isHidden, dead }) => !isHidden && !dead);
    const threat = nearest(npc, fights.enemiesOf(npc)) ?? this.feared ?? nearest(npc, strangers());
    const to = threat && gap(npc, threat) < this.distance ? findFleeTile(this.mind, threat, this.distance) : undefined;
    if (to) this.journey = new Journey(walks, npc, { to, onEnd });
    else onEnd();
  }

  stop(): void {
    this.cancel();
    this.journey?.stop();
  }
}

export const fleeing = (mind: Mind, feared: Spot): Activity => new Flight(mind, 2 * FLIGHT_TILES, undefined, feared);

export const flee: Behaviour = {
  name: "flee",
  scores: fixedScore(75),
  condition: ({ npc, zone }) => npc.isHeldBy("battle") && npc.health.at(zone.kernel.now) < npc.traits.fleeAt,
  start: (mind) => new Flight(mind, FLIGHT_TILES),
};

export const keepRange: Behaviour = {
  name: "keep range",
  scores: fixedScore(45),
  dependsOn: ["keepRange"],
  condition(mind) {
    const { npc, zone } = mind;
    if (npc.traits.keepRange === undefined || !npc.isHeldBy("battle")) return false;
    if (mind.decision?.name === keepRange.name) return true;
    const enemy = nearest(npc, zone.fights.enemiesOf(npc));
    const mayMove = zone.kernel.now >= (npc.sheet.cooldowns.get(STANDING) ?? 0);
    return mayMove && enemy !== undefined && tilesApart(npc, enemy) <= fightingRange(mind) / 2;
  },
  start: (mind) =>
    new Flight(mind, fightingRange(mind), () => {
      mind.npc.sheet.cooldowns.set(STANDING, mind.zone.kernel.now + STAND_MS);
      mind.finish();
    }),
};
