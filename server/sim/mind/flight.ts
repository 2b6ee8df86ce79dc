import type { Creature } from "../body/creature.js";
import { Timer } from "../kernel/scheduler.js";
import { type Parsed, percent } from "../kernel/vocabulary.js";
import { Area } from "../space/area.js";
import { boxAround, isWithin, nearest, overlap, type Spot, squaredDistance, tilesApart } from "../space/geometry.js";
import { Journey } from "../space/journey.js";
import { DOOR, WALL } from "../space/occupancy.js";
import type { Activity } from "./activity.js";
import { fightingRange } from "./fight.js";
import { type BuiltInDecision, fixedScore, type Mind } from "./mind.js";

const FLIGHT_TILES = 7;
const LOOK_BACK_MS = 500;
const REFUGES_TRIED = 4;
/** Between one step back and the next, so that it can be caught. */
const STAND_MS = 4000;
const STANDING = "decision:keep range";

export const flightKeys = {
  fleeAt: percent.default(0).describe("In a fight, it runs once its health is below this."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof flightKeys> {}
}

const gap = (a: Spot, b: Spot) => Math.sqrt(squaredDistance(a, b));

/** A free tile inside the leash, as near as may be to `distance` from the threat, and a short way off. */
function findRefuge({ npc, surroundings }: Mind, threat: Spot, distance: number): Spot | undefined {
  const { terrain, occupancy, paths } = surroundings.space;
  const anchor = surroundings.leashes.anchorOf(npc);
  const avoid = WALL | DOOR | npc.stoppedBy;
  const around = new Area(terrain, overlap(boxAround(npc, npc, distance), terrain.bounds));
  const safety = (spot: Spot) => Math.min(distance, gap(spot, threat)) - gap(spot, npc) / 4;
  const isAllowed = (spot: Spot) => !occupancy.has(spot.tile, avoid) && isWithin(spot, anchor, npc.traits.leash);
  return [...around.openSpots()]
    .filter((spot) => safety(spot) > safety(npc) && gap(spot, npc) < gap(spot, threat) && isAllowed(spot))
    .sort((a, b) => safety(b) - safety(a))
    .slice(0, REFUGES_TRIED)
    .find((spot) => (paths.nearby(npc, spot, avoid)?.length ?? Number.POSITIVE_INFINITY) <= 2 * distance);
}

/** Gets `distance` tiles from the nearest enemy, or what it dreads, or the nearest player. Cornered, it stands and its rounds go on. */
class Flight extends Timer implements Activity {
  private journey?: Journey<Creature>;

  constructor(
    private readonly mind: Mind,
    private readonly distance: number,
    /** Without it, the flight goes on until the mind decides otherwise. */
    private readonly onEnd?: () => void,
    private readonly dread?: Spot,
  ) {
    super();
    const { kernel } = mind.surroundings;
    kernel.scheduler.schedule(this, kernel.now);
  }

  fire(): void {
    const { npc, surroundings } = this.mind;
    const { kernel, fights, walks, space } = surroundings;
    const onEnd = this.onEnd ?? (() => kernel.scheduler.schedule(this, kernel.now + LOOK_BACK_MS));
    const strangers = () => space.players.near(npc, this.distance).filter(({ isHidden, dead }) => !isHidden && !dead);
    const threat = nearest(npc, fights.enemiesOf(npc)) ?? this.dread ?? nearest(npc, strangers());
    const to = threat && gap(npc, threat) < this.distance ? findRefuge(this.mind, threat, this.distance) : undefined;
    if (to) this.journey = new Journey(walks, npc, { to, onEnd });
    else onEnd();
  }

  stop(): void {
    this.cancel();
    this.journey?.stop();
  }
}

export const fleeing = (mind: Mind, dread: Spot): Activity => new Flight(mind, 2 * FLIGHT_TILES, undefined, dread);

const flee: BuiltInDecision = {
  name: "flee",
  scores: fixedScore(75),
  condition: ({ npc, surroundings }) =>
    npc.isHeldBy("battle") && npc.health.at(surroundings.kernel.now) < npc.traits.fleeAt,
  start: (mind) => new Flight(mind, FLIGHT_TILES),
};

const keepRange: BuiltInDecision = {
  name: "keep range",
  scores: fixedScore(45),
  dependsOn: ["keepRange"],
  condition(mind) {
    const { npc, surroundings } = mind;
    if (npc.traits.keepRange === undefined || !npc.isHeldBy("battle")) return false;
    if (mind.decision?.name === keepRange.name) return true;
    const enemy = nearest(npc, surroundings.fights.enemiesOf(npc));
    const mayMove = surroundings.kernel.now >= (npc.sheet.cooldowns.get(STANDING) ?? 0);
    return mayMove && enemy !== undefined && tilesApart(npc, enemy) <= fightingRange(mind) / 2;
  },
  start: (mind) =>
    new Flight(mind, fightingRange(mind), () => {
      mind.npc.sheet.cooldowns.set(STANDING, mind.surroundings.kernel.now + STAND_MS);
      mind.finish();
    }),
};

export const decisions = [flee, keepRange];
export const activities = { flee: flee.start };
