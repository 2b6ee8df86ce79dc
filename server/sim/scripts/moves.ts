import type { Creature } from "../body/creature.js";
import { Alarm } from "../kernel/scheduler.js";
import type { Errand } from "../mind/activity.js";
import type { Spot } from "../space/geometry.js";
import { Journey } from "../space/journey.js";
import type { Stage } from "./stage.js";
import type { Act, Wait } from "./words.js";

/** A script ends after this long, if a fight or a dialog has kept its walker from arriving. */
const LONGEST_WALK_MS = 60_000;
/** Before a dropped order is given again, so that two scripts cannot take one NPC from each other without end. */
const RETRY_MS = 500;

export function teleportTo(stage: Stage, creature: Creature, where: string | readonly [number, number]): void {
  const to = stage.locate(where);
  if (!creature.present || creature.possessing !== undefined) return;
  if (to.zone !== stage.id) {
    if (!creature.isPlayer) throw new Error(`${creature.id} cannot leave its zone for ${to.zone}`);
    // Later in the tick, so that the actions that follow still find the player.
    stage.kernel.scheduler.after(0, () => creature.present && stage.send(creature, to));
    return;
  }
  stage.errands.set(creature, undefined);
  stage.doors.callOff(creature);
  if (!creature.isPlayer) {
    stage.fights.withdraw(creature);
    creature.home = to.spot;
    creature.retreating = false;
  }
  stage.population.teleport(creature, to.spot.tile);
  if (!creature.hosting) stage.kernel.events.emit("teleported", creature, { x: creature.x, y: creature.y });
  stage.minds.of(creature)?.finish();
}

/** Sends the performer walking, and waits. The order stands until the script ends, so an NPC does not turn for home. */
export function walkFor({ stage, performer, atEnd, stop }: Act, to: Spot): Wait | undefined {
  const { walks, errands, minds, space, kernel } = stage;
  if (!performer.present) return undefined;
  // Worked out each time, because the map may be reloaded on the way.
  const goal = () => space.terrain.spotAt(to.x, to.y);
  const hasWay = () => space.terrain.isOpen(to.x, to.y) && space.terrain.areJoined(performer.tile, goal().tile);
  if (!hasWay()) throw new Error(`${performer.id} has no way to ${to.x}, ${to.y}`);
  return (resume) => {
    const deadline = kernel.now + LONGEST_WALK_MS;
    let hasEnded = false;
    const review = new Alarm(() => {
      const mind = minds.of(performer);
      const isOverruled = mind?.order !== undefined && mind.order !== errand;
      if (hasEnded) resume();
      else if (isOverruled || !performer.present || !hasWay() || kernel.now >= deadline) {
        stop();
        resume();
      } else {
        kernel.scheduler.schedule(review, deadline);
        // A new map, the zone's sleep or a possessor has dropped the order.
        if (performer.possessor) reviewIn(RETRY_MS);
        else if (mind && !mind.order) errands.set(performer, errand);
      }
    });
    const reviewIn = (delay: number) =>
      review.isPending && kernel.scheduler.schedule(review, Math.min(review.dueAt!, kernel.now + delay));
    const onEnd = () => {
      hasEnded = true;
      reviewIn(0);
    };
    const errand: Errand = () => new Journey(walks, performer, { to: goal(), onEnd });
    errand.onDropped = () => reviewIn(RETRY_MS);
    kernel.scheduler.schedule(review, deadline);
    errands.set(performer, errand);
    atEnd(() => minds.of(performer)?.order === errand && errands.set(performer, undefined));
    return () => review.cancel();
  };
}
