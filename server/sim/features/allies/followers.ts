import type { MoveOrder } from "../../core/behaviours/activity.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, type Savable, savable } from "../../core/saving.js";
import { isWithin, type Spot } from "../../core/space/geometry.js";
import { following } from "./company.js";

/** The player's variable that holds whom they follow, so that it goes through the door with them. */
const FOLLOWED_KEY = "following:";
/** For how long a player who has followed someone through a door looks for them beyond it. */
const LOOK_MS = 3000;
const POLL_MS = 100;

interface Search {
  player: Creature;
  /** The leader's. */
  id: string;
  from: Spot;
  deadline: number;
}

const lookAgain = savable(
  "look for leader",
  ({ followers }: { followers: Followers }, search: Search) =>
    () =>
      followers.lookForLeader(search),
);

/** Players who follow a person go through the same doors, and follow them again on the other side. */
export class Followers {
  private readonly moveOrders = new WeakMap<Creature, { leader: Creature; moveOrder: MoveOrder }>();
  readonly saved: Savable = keep({ moveOrders: this.moveOrders }, () => this.zone.population.everyone());

  constructor(private readonly zone: Needs<"allies">) {
    const { people, population, moveOrders, kernel, doors } = zone;
    people.departing.on(({ npc }) => {
      for (const player of doors.at(npc) ? population.players.values() : []) {
        const { leader, moveOrder } = this.moveOrders.get(player) ?? {};
        if (leader !== npc || !moveOrders.isChasing(player, moveOrder!)) continue;
        player.sheet.story.variables.set(FOLLOWED_KEY, npc.id);
        kernel.scheduler.after(0, () => player.present && zone.run(player, `goto ${npc.x} ${npc.y}`));
      }
    });
    population.arrived.on((player) => player.isPlayer && this.resumeFollowing(player));
  }

  follow(follower: Creature, leader: Creature): void {
    const moveOrder = following(follower, leader, this.zone);
    this.moveOrders.set(follower, { leader, moveOrder });
    this.zone.moveOrders.setChase(follower, moveOrder);
  }

  /** Whom an order follows, if it is the follower's latest `follow`. */
  leaderIn(follower: Creature, moveOrder: MoveOrder): Creature | undefined {
    const latest = this.moveOrders.get(follower);
    return latest?.moveOrder === moveOrder ? latest.leader : undefined;
  }

  private resumeFollowing(player: Creature): void {
    const { kernel, space } = this.zone;
    const { variables } = player.sheet.story;
    const id = variables.get(FOLLOWED_KEY);
    if (!variables.delete(FOLLOWED_KEY)) return;
    const search = { player, id: `${id}`, from: space.terrain.spot(player.tile), deadline: kernel.now + LOOK_MS };
    kernel.scheduler.after(0, () => this.lookForLeader(search));
  }

  lookForLeader(search: Search): void {
    const { kernel, population, view } = this.zone;
    const { player, id, from, deadline } = search;
    const leader = population.npcs.get(id);
    if (!player.present || player.walk || player.tile !== from.tile) return;
    if (leader && isWithin(player, leader, 2 * view)) this.follow(player, leader);
    else if (kernel.now < deadline) kernel.scheduler.after(POLL_MS, lookAgain({ followers: this }, search));
  }
}
