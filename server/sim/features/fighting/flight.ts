import type { Activity } from "../../core/behaviours/activity.js";
import { type Behaviour, fixedScore, type Mind } from "../../core/behaviours/mind.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Saved } from "../../core/saving.js";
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
  const { occupancy, paths } = zone.space.of(npc);
  // One that flies still ends on the ground, where it can be caught.
  const { terrain } = zone.space;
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
    saved?: Saved<Flight>,
    /** Without it, the flight goes on until the mind decides otherwise. */
    private readonly onEnd?: () => void,
    private readonly feared?: Spot,
  ) {
    super();
    const { kernel } = mind.zone;
    if (saved) kernel.scheduler.resume(this, saved.due);
    else kernel.scheduler.schedule(this, kernel.now);
    if (saved?.journey) this.runTo(saved.journey.to, saved.journey);
  }

  save() {
    const { distance, mind, journey } = this;
    return { distance, due: mind.zone.kernel.scheduler.dueOf(this), journey: journey?.save() };
  }

  fire(): void {
    const { npc, zone } = this.mind;
    const { fights, space } = zone;
    const strangers = () => space.players.near(npc, this.distance).filter(({ isHidden, dead }) => !isHidden && !dead);
    const threat = nearest(npc, fights.enemiesOf(npc)) ?? this.feared ?? nearest(npc, strangers());
    const to = threat && gap(npc, threat) < this.distance ? findFleeTile(this.mind, threat, this.distance) : undefined;
    if (to) this.runTo(to);
    else this.rest();
  }

  stop(): void {
    this.cancel();
    this.journey?.stop();
  }

  private runTo(to: Spot, saved?: Saved<Journey<Creature>>): void {
    const { npc, zone } = this.mind;
    this.journey = new Journey(zone.walks, npc, { to, onEnd: () => this.rest() }, saved);
  }

  private rest(): void {
    const { kernel } = this.mind.zone;
    if (this.onEnd) this.onEnd();
    else kernel.scheduler.schedule(this, kernel.now + LOOK_BACK_MS);
  }
}

export const fleeing = (mind: Mind, feared: Spot, saved?: never): Activity =>
  new Flight(mind, 2 * FLIGHT_TILES, saved, undefined, feared);

export const flee: Behaviour = {
  name: "flee",
  scores: fixedScore(75),
  condition: ({ npc, zone }) => npc.isHeldBy("battle") && npc.health.at(zone.kernel.now) < npc.traits.fleeAt,
  start: (mind, saved) => new Flight(mind, FLIGHT_TILES, saved),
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
  start: (mind, saved?: Saved<Flight>) =>
    new Flight(mind, saved?.distance ?? fightingRange(mind), saved, () => {
      mind.npc.sheet.cooldowns.set(STANDING, mind.zone.kernel.now + STAND_MS);
      mind.finish();
    }),
};
