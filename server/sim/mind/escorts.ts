import type { Creature } from "../body/creature.js";
import { Alarm } from "../kernel/scheduler.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import type { Quests, Task } from "../society/quests.js";
import { tilesApart } from "../space/geometry.js";
import { type Conversations, snubs } from "../talk/conversations.js";
import type { Errand } from "./activity.js";
import { following } from "./company.js";
import type { Minds } from "./minds.js";
import type { Surroundings } from "./surroundings.js";

const GLANCE_MS = 250;
/** A follower stops short of its leader, so this near to a leader who is there counts as being there. */
const AT_HEEL = 3;

export const escortRules = {
  escortTime: seconds.default(600).describe("How long an NPC follows a player for a quest before it goes home."),
};

interface Scene extends Surroundings {
  readonly minds: Minds;
  readonly quests: Quests;
  readonly conversations: Conversations;
}

/** NPCs whom players lead somewhere for a quest. If one dies or is left behind, the player can ask it again. */
export class Escorts {
  private readonly led = new Set<Creature>();

  constructor(
    private readonly scene: Scene,
    private readonly rules: Parsed<typeof escortRules>,
  ) {}

  isFree(npc: Creature): boolean {
    return !this.led.has(npc);
  }

  begin(begun: Task, npc: Creature): void {
    const { kernel, minds, conversations, population } = this.scene;
    const { player } = begun;
    const mind = minds.of(npc);
    const errand: Errand = following(npc, player, this.scene);
    const deadline = kernel.now + this.rules.escortTime * 1000;
    const glance: Alarm = new Alarm(() => {
      const task = mind?.order === errand ? this.latest(begun, npc) : undefined;
      const hasArrived = task && this.isThere(task, npc);
      if (task && !hasArrived && kernel.now < deadline) {
        // Or anyone could hold it back by talking to it.
        if (tilesApart(npc, player) > AT_HEEL) conversations.closeAll(npc, "out-of-reach");
        kernel.scheduler.schedule(glance, kernel.now + GLANCE_MS);
        return;
      }
      this.led.delete(npc);
      if (mind?.order === errand) mind.runErrand(undefined);
      if (hasArrived) this.arrive(task, npc);
      // It is no longer the player's ally, and may have something to do about them.
      else if (npc.present) population.changed.emit(npc);
    });
    this.led.add(npc);
    mind?.runErrand(errand);
    kernel.scheduler.schedule(glance, kernel.now);
  }

  /** The task as its file has it now, while both are able and willing to go on with it. */
  private latest({ player, quest, progress }: Task, npc: Creature): Task | undefined {
    const { quests, fights } = this.scene;
    if (!npc.present || !player.present || player.dead) return undefined;
    if (snubs(npc, player) || fights.areEnemies(npc, player)) return undefined;
    const task = quests.taskIn(player, quest.id);
    return task?.progress === progress && task.step.kind === "escort" && task.step.npcs.has(npc.kind)
      ? task
      : undefined;
  }

  private isThere({ player, step }: Task, npc: Creature): boolean {
    const { quests, space } = this.scene;
    const place = quests.placeOf(step);
    if (!place) return false;
    return place.has(npc) || (place.has(player) && space.terrain.isInReach(npc, player, AT_HEEL));
  }

  private arrive(task: Task, npc: Creature): void {
    const { kernel, quests, conversations } = this.scene;
    const { player, step } = task;
    kernel.events.emit("escorted", player, { target: npc.id });
    if (step.say) kernel.events.emit("said", npc, { text: conversations.phrase({ npc, player }, step.say) });
    quests.credit(task);
  }
}
