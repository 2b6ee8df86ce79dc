import type { Creature } from "../body/creature.js";
import { Alarm } from "../kernel/scheduler.js";
import { type Parsed, reference } from "../kernel/vocabulary.js";
import { nearest, type Spot, tilesApart } from "../space/geometry.js";
import { Journey } from "../space/journey.js";
import type { Activity, Errand } from "./activity.js";
import { type BuiltInDecision, fixedScore, type Mind } from "./mind.js";
import type { Surroundings } from "./surroundings.js";

/** How far a follower looks for its leader. */
export const LEADER_RANGE = 32;
const HEEL = 2;
/** An escort waits while its ward is further off than this. */
const STRAGGLE = 5;
const GLANCE_MS = 500;

export const companyKeys = {
  follows: reference("npcs")
    .optional()
    .describe("It keeps near the closest NPC of this kind, and they fight for each other."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof companyKeys> {}
}

/** For as long as `activity` runs, an NPC is its ward's ally. A player gains no friend by tagging along. */
function guarding(guard: Creature, ward: Creature, activity: Activity): Activity {
  if (!guard.isPlayer) guard.ward = ward.id;
  ward.hasHadGuard = true;
  return {
    stop() {
      if (guard.ward === ward.id) guard.ward = undefined;
      activity.stop();
    },
  };
}

const canBeKeptWith = (ward: Creature) => ward.present && !ward.dead && !ward.isHidden;

export const following =
  (follower: Creature, leader: Creature, { pursuits, fights }: Surroundings): Errand =>
  (onEnd) => {
    const plan = { target: leader, reach: HEEL, shouldGoOn: () => canBeKeptWith(leader), onEnd };
    const pursuit = pursuits.start(follower, plan);
    const isStalking = follower.wouldAttack(leader) || fights.areEnemies(follower, leader);
    return isStalking ? pursuit : guarding(follower, leader, pursuit);
  };

/** Leads the way, and waits whenever the ward falls behind. */
export const escorting =
  (guide: Creature, ward: Creature, to: Spot, { kernel, walks }: Surroundings): Errand =>
  (done) => {
    let journey: Journey<Creature> | undefined;
    let hasArrived = false;
    const onEnd = () => {
      hasArrived = true;
    };
    const halt = () => {
      journey?.stop();
      journey = undefined;
    };
    const glance: Alarm = new Alarm(() => {
      const isNear = tilesApart(guide, ward) <= STRAGGLE;
      kernel.scheduler.schedule(glance, kernel.now + GLANCE_MS);
      if (!canBeKeptWith(ward)) done();
      else if (!isNear) halt();
      else if (!hasArrived) journey ??= new Journey(walks, guide, { to, onEnd });
      else {
        done();
        kernel.events.emit("escorted", guide, { target: ward.id });
      }
    });
    kernel.scheduler.schedule(glance, kernel.now);
    const stop = () => {
      glance.cancel();
      halt();
    };
    return guarding(guide, ward, { stop });
  };

function leaderOf({ npc, surroundings: { space, population } }: Mind): Creature | undefined {
  const { follows } = npc.traits;
  if (follows === undefined) return undefined;
  // Were a leader free to follow its own kind, two could follow each other.
  const leads = (other: Creature) =>
    other.kind === follows &&
    other.traits.follows !== npc.kind &&
    canBeKeptWith(other) &&
    space.terrain.areJoined(npc.tile, other.tile);
  const known = population.npcs.get(npc.ward ?? "");
  return known && leads(known) ? known : nearest(npc, space.npcs.near(npc, LEADER_RANGE).filter(leads));
}

const follow: BuiltInDecision = {
  name: "follow",
  scores: fixedScore(25),
  dependsOn: ["follows"],
  condition: (mind) => leaderOf(mind) !== undefined,
  start: (mind) => following(mind.npc, leaderOf(mind)!, mind.surroundings)(() => mind.finish()),
};

export const decisions = [follow];
export const activities = {};
