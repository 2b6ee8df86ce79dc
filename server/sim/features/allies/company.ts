import type { Activity, MoveOrder } from "../../core/behaviours/activity.js";
import { type Behaviour, fixedScore, type Mind } from "../../core/behaviours/mind.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { type Saved, savable } from "../../core/saving.js";
import { Alarm, type Due } from "../../core/scheduler.js";
import { nearest, type Spot, tilesApart } from "../../core/space/geometry.js";
import { Journey } from "../../core/space/journey.js";
import type { Pursuit } from "../../core/space/pursuits.js";
import { reference } from "../../core/vocabulary.js";
import type { Clash } from "../combat/fights.js";
import { chooseToStrike } from "../combat/targeting.js";
import { isAlert } from "../perception/sight.js";
import { isFighter, type Personalities } from "../perception/witnessing.js";

/** How far a follower looks for its leader. */
export const LEADER_RANGE = 32;
const FOLLOW_DISTANCE = 2;
/** An escort waits while its ward is further off than this. */
const MAX_GAP = 5;
const POLL_MS = 500;

export const companyKeys = {
  follows: reference("npcs")
    .optional()
    .describe("It keeps near the closest NPC of this kind, and they fight for each other."),
};

/** While `activity` runs, an NPC is an ally of its ward. A player who follows someone does not become their ally. */
function guarding(guard: Creature, ward: Creature, activity: Activity): Activity {
  if (!guard.isPlayer) guard.ward = ward.id;
  ward.hasHadFollower = true;
  return {
    save: () => activity.save?.(),
    stop() {
      if (guard.ward === ward.id) guard.ward = undefined;
      activity.stop();
    },
  };
}

const canBeKeptWith = (ward: Creature) => ward.present && !ward.dead && !ward.isHidden;

type SavedFollowing = Saved<Pursuit<Creature>>;

const follow = savable(
  "follow",
  ({ pursuits, fights }: Needs<"allies">, follower: Creature, leader: Creature): MoveOrder =>
    (onEnd, saved?: SavedFollowing) => {
      const plan = { target: leader, reach: FOLLOW_DISTANCE, shouldGoOn: () => canBeKeptWith(leader), onEnd };
      const pursuit = pursuits.start(follower, plan, saved);
      const isStalking = saved
        ? follower.ward !== leader.id
        : follower.wouldAttack(leader) || fights.areEnemies(follower, leader);
      return isStalking ? pursuit : guarding(follower, leader, pursuit);
    },
);

export const following = (follower: Creature, leader: Creature, zone: Needs<"allies">) =>
  follow(zone, follower, leader);

interface SavedEscort {
  hasArrived: boolean;
  due?: Due;
  journey?: Saved<Journey<Creature>>;
}

const escort = savable(
  "escort",
  ({ kernel, walks, space }: Needs<"allies">, guide: Creature, ward: Creature, to: Spot): MoveOrder =>
    (done, saved?: SavedEscort) => {
      const { scheduler } = kernel;
      let hasArrived = saved?.hasArrived ?? false;
      const onEnd = () => {
        hasArrived = space.hasWay(guide, to, 0);
        // It waits for a wall that is in the way to open.
        if (!hasArrived) journey = undefined;
      };
      let journey: Journey<Creature> | undefined =
        saved?.journey && new Journey(walks, guide, { to, onEnd }, saved.journey);
      const halt = () => {
        journey?.stop();
        journey = undefined;
      };
      const poll: Alarm = new Alarm(() => {
        const isNear = tilesApart(guide, ward) <= MAX_GAP;
        scheduler.schedule(poll, kernel.now + POLL_MS);
        if (!canBeKeptWith(ward)) done();
        else if (!isNear) halt();
        else if (!hasArrived) journey ??= new Journey(walks, guide, { to, onEnd });
        else {
          done();
          kernel.events.emit("escorted", guide, { target: ward.id });
        }
      });
      if (saved) scheduler.resume(poll, saved.due);
      else scheduler.schedule(poll, kernel.now);
      return guarding(guide, ward, {
        save: (): SavedEscort => ({ hasArrived, due: scheduler.dueOf(poll), journey: journey?.save() }),
        stop() {
          poll.cancel();
          halt();
        },
      });
    },
);

/** Leads the way, and waits whenever the ward falls behind. */
export const escorting = (guide: Creature, ward: Creature, to: Spot, zone: Needs<"allies">) =>
  escort(zone, guide, ward, zone.space.terrain.spot(to.tile));

function leaderOf({ npc, zone: { space, population } }: Mind): Creature | undefined {
  const { follows } = npc.traits;
  if (follows === undefined) return undefined;
  // Were a leader free to follow its own kind, two could follow each other.
  const leads = (other: Creature) =>
    other.kind === follows && other.traits.follows !== npc.kind && canBeKeptWith(other) && space.hasWay(npc, other);
  const known = population.npcs.get(npc.ward ?? "");
  return known && leads(known) ? known : nearest(npc, space.npcs.near(npc, LEADER_RANGE).filter(leads));
}

export const followLeader: Behaviour = {
  name: "follow",
  scores: fixedScore(25),
  dependsOn: ["follows"],
  condition: (mind) => leaderOf(mind) !== undefined,
  start(mind, saved?: SavedFollowing) {
    const leader = (saved?.target as Creature | undefined) ?? leaderOf(mind)!;
    return following(mind.npc, leader, mind.zone)(() => mind.finish(), saved as never);
  },
};

/** Has followers look again when one of the kind that they follow appears. */
export function watchForLeaders({ population, space, minds }: Needs<"allies">, followedKinds: Set<string>): void {
  population.changed.on(({ traits: { follows } }) => follows && followedKinds.add(follows));
  population.arrived.on((npc) => {
    if (npc.traits.follows) followedKinds.add(npc.traits.follows);
    if (npc.isPlayer || !followedKinds.has(npc.kind)) return;
    for (const other of space.npcs.near(npc, LEADER_RANGE))
      if (other.traits.follows === npc.kind) minds.of(other)?.reconsider();
  });
}

const HELP_RANGE = 8;

/** Allies who see a fight join it, when it begins and at each blow after. */
export function callAlliesToFights({ fights, space, leashes }: Needs<"allies">, content: Personalities): void {
  let isCalling = false;
  const call = (friend: Creature, enemy: Creature) => {
    if (!friend.faction && friend.traits.pack === undefined && friend.ward === undefined && !friend.hasHadFollower)
      return;
    for (const npc of space.npcs.near(friend, HELP_RANGE)) {
      if (!npc.isAllyOf(friend) || npc.isAllyOf(enemy) || !isAlert(npc) || !enemy.isVulnerable) continue;
      // A guard asks for a fine first.
      if (npc.wouldFine(enemy)) continue;
      const canCome = space.terrain.canSee(npc, friend) && space.hasWay(npc, enemy);
      if (canCome && isFighter(npc, content) && !leashes.hasGivenUpOn(npc, enemy)) fights.engage(npc, enemy);
    }
  };
  const callBothSides = ({ attacker, defender }: Clash) => {
    // A helper calls nobody until it strikes, or one fight could empty a whole map.
    if (isCalling) return;
    isCalling = true;
    try {
      call(defender, attacker);
      call(attacker, defender);
    } finally {
      isCalling = false;
    }
  };
  fights.engaged.on(callBothSides);
  fights.clashed.on(callBothSides);
}

/** Players and their followers do not strike back by themselves at an NPC that is otherwise peaceful. */
export function holdBackFromPeaceful({ fights, population, kernel }: Needs<"allies">): void {
  fights.aimed.on((fighter) => {
    const target = fights.targetOf(fighter);
    const player = fighter.isPlayer ? fighter : population.players.get(fighter.ward ?? "");
    if (!target || !player || player.hosting?.keepsHealth) return;
    if (!player.spares(target)) {
      // Followers who were holding back join in.
      if (fighter === player)
        for (const ally of fights.enemiesOf(target)) if (ally.ward === player.id) fights.retarget(ally);
      return;
    }
    if (fighter === player && !player.mercy?.has(target)) {
      // It is noted now, because the fight itself may turn the NPC's faction against them.
      player.mercy = (player.mercy ?? new Map()).set(target, true);
      const text = `You hold back from ${target.name}. To fight, type "/attack ${target.traits.name}".`;
      kernel.events.emit("told", player, { text });
    }
    fights.aim(
      fighter,
      fights.enemiesOf(fighter).find((enemy) => !player.spares(enemy)),
    );
  });
  kernel.events.on("used", ({ who, target }) => {
    const [player, npc] = [population.players.get(who), population.npcs.get(target)];
    if (player && npc && !player.isAllyOf(npc)) chooseToStrike(player, npc);
  });
  population.changed.on((player) => {
    if (!player.mercy) return;
    const isAtRest = () => !player.isHeldBy("battle") && !fights.targetOf(player);
    // A fight that is just beginning has placed no hold yet.
    if (isAtRest())
      kernel.scheduler.after(0, () => {
        if (isAtRest()) player.mercy = undefined;
      });
  });
}
