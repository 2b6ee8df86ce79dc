import { z } from "zod";
import { inTurn, pause } from "../../core/behaviours/steps.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { Alarm } from "../../core/scheduler.js";
import { nearest } from "../../core/space/geometry.js";
import { text } from "../../core/text.js";
import { seconds } from "../../core/vocabulary.js";
import { reactionsTo } from "../perception/witnessing.js";

export const LINE_MS = 2500;
export const CHAT_TILES = 3;

/** Two NPCs who stop to talk, and who is free to. */
export class NpcTalks {
  /** Has two tell each other any news, and says whether they had some. */
  swapNews?: (one: Creature, other: Creature) => boolean;

  constructor(private readonly zone: Needs<"smallTalk">) {}

  /** The lines are said in turn, for as long as both stay for them. */
  chat(first: Creature, second: Creature, lines: readonly string[]): void {
    const { zone } = this;
    const isTogether = () => [first, second].every((npc) => zone.minds.of(npc)?.reaction?.isIdle);
    const say = (text: string, index: number) => () =>
      isTogether() && zone.kernel.events.emit("said", index % 2 ? second : first, { text });
    zone.minds.of(second)!.react({ sign: "chatting", isIdle: true, moveOrder: pause(lines.length * LINE_MS, zone) });
    const moveOrder = inTurn(...lines.map((text, index) => pause(LINE_MS, zone, say(text, index))));
    zone.minds.of(first)!.react({ sign: "chatting", isIdle: true, moveOrder });
  }

  company(npc: Creature): Creature[] {
    const { npcs, terrain } = this.zone.space;
    const isCivil = (other: Creature) =>
      !npc.wouldAttack(other) && !other.wouldAttack(npc) && terrain.canSee(npc, other);
    return npcs
      .near(npc, CHAT_TILES)
      .filter((other) => other !== npc && this.speaks(other) && this.isFree(other) && isCivil(other));
  }

  speaks(npc: Creature): boolean {
    return (
      npc.traits.smallTalk.length > 0 ||
      npc.lastingId !== undefined ||
      reactionsTo("murder", npc, this.zone.content).length > 0
    );
  }

  isFree(npc: Creature): boolean {
    const mind = this.zone.minds.of(npc);
    return mind?.isAwake === true && this.zone.minds.isAtEase(mind.decision) && !npc.isAsleep && !npc.isHidden;
  }
}

export const smallTalkKeys = {
  smallTalk: z
    .array(z.array(text).min(1).max(10))
    .max(100)
    .default([])
    .describe("Exchanges that it starts with an NPC beside it, each a list of lines said in turn. Adds to its type's."),
};

export const smallTalkRules = {
  smallTalkEvery: seconds
    .min(5)
    .default(45)
    .describe("About how often an NPC with small talk looks for someone to make it with."),
};

/** Idle NPCs talk to each other. They pass on news of crimes first. */
export class SmallTalk {
  private readonly sociable = new WeakSet<Creature>();

  constructor(
    private readonly zone: Needs<"smallTalk">,
    private readonly npcTalks: NpcTalks,
  ) {
    for (const signal of [zone.population.arrived, zone.population.changed])
      signal.on((npc) => npc.traits.smallTalk.length > 0 && !this.sociable.has(npc) && this.scheduleSmallTalk(npc));
  }

  private scheduleSmallTalk(npc: Creature): void {
    const { kernel } = this.zone;
    const later = () =>
      kernel.scheduler.scheduleQuietly(
        reaction,
        kernel.now + this.zone.rules.smallTalkEvery * kernel.random.between(500, 1500),
      );
    const reaction = new Alarm(() => {
      if (!npc.present || npc.traits.smallTalk.length === 0) return void this.sociable.delete(npc);
      later();
      this.startSmallTalk(npc);
    });
    this.sociable.add(npc);
    later();
  }

  private startSmallTalk(npc: Creature): void {
    const { npcTalks, zone } = this;
    const { kernel, scripts, people } = zone;
    const hasTime = (other: Creature) => !people.presenceOf(other)?.isPressed;
    const partner = npcTalks.isFree(npc) && hasTime(npc) && nearest(npc, npcTalks.company(npc).filter(hasTime));
    if (!partner || npcTalks.swapNews?.(npc, partner)) return;
    const fill = (line: string, index: number) =>
      index % 2 ? scripts.fill(line, partner, npc) : scripts.fill(line, npc, partner);
    npcTalks.chat(npc, partner, kernel.random.pick(npc.traits.smallTalk).map(fill));
  }
}
