import type { Creature } from "../body/creature.js";
import { Alarm } from "../kernel/scheduler.js";
import type { Errand } from "../mind/activity.js";
import { following } from "../mind/company.js";
import { isWithin } from "../space/geometry.js";
import type { Scene } from "./command.js";

/** It goes through the door with the player, as one of their variables. */
const QUARRY = "following:";
/** For how long a player who has followed someone through a door looks for them beyond it. */
const LOOK_MS = 3000;
const GLANCE_MS = 100;

/** Players who follow a person go through the same doors, and take up the trail on the other side. */
export class Shadowing {
  private readonly errands = new WeakMap<Creature, { leader: Creature; errand: Errand }>();

  constructor(private readonly scene: Scene) {
    const { people, population, errands, kernel, doors } = scene;
    people.departing.on(({ npc }) => {
      for (const player of doors.at(npc) ? population.players.values() : []) {
        const { leader, errand } = this.errands.get(player) ?? {};
        if (leader !== npc || !errands.isChasing(player, errand!)) continue;
        player.sheet.story.variables.set(QUARRY, npc.id);
        kernel.scheduler.after(0, () => player.present && scene.run(player, `goto ${npc.x} ${npc.y}`));
      }
    });
    population.arrived.on((player) => player.isPlayer && this.takeUpTrail(player));
  }

  follow(follower: Creature, leader: Creature): void {
    const errand = following(follower, leader, this.scene);
    this.errands.set(follower, { leader, errand });
    this.scene.errands.setChase(follower, errand);
  }

  /** Whom an errand follows, if it is the follower's latest `follow`. */
  leaderIn(follower: Creature, errand: Errand): Creature | undefined {
    const latest = this.errands.get(follower);
    return latest?.errand === errand ? latest.leader : undefined;
  }

  private takeUpTrail(player: Creature): void {
    const { kernel, population, view } = this.scene;
    const { variables } = player.sheet.story;
    const [id, { tile }, deadline] = [variables.get(QUARRY), player, kernel.now + LOOK_MS];
    if (!variables.delete(QUARRY)) return;
    const glance: Alarm = new Alarm(() => {
      const leader = population.npcs.get(`${id}`);
      if (!player.present || player.walk || player.tile !== tile) return;
      if (leader && isWithin(player, leader, 2 * view)) this.follow(player, leader);
      else if (kernel.now < deadline) kernel.scheduler.schedule(glance, kernel.now + GLANCE_MS);
    });
    kernel.scheduler.schedule(glance, kernel.now);
  }
}
