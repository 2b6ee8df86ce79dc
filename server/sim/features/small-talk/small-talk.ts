import { z } from "zod";
import type { Reaction } from "../../core/behaviours/activity.js";
import { inTurn, pause } from "../../core/behaviours/steps.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { type Saved, savable } from "../../core/saving.js";
import { Alarm } from "../../core/scheduler.js";
import { nearest } from "../../core/space/geometry.js";
import { text } from "../../core/text.js";
import { seconds } from "../../core/vocabulary.js";
import { reactionsTo } from "../perception/witnessing.js";

export const LINE_MS = 2500;
export const CHAT_TILES = 3;

const listening = savable(
  "listening",
  (zone: Needs<"smallTalk">, lines: number): Reaction => ({
    sign: "chatting",
    isIdle: true,
    moveOrder: pause(lines * LINE_MS, zone),
  }),
);

const chatting = savable(
  "chatting",
  (zone: Needs<"smallTalk">, first: Creature, second: Creature, lines: readonly string[]): Reaction => {
    const isTogether = () => [first, second].every((npc) => zone.minds.of(npc)?.reaction?.isIdle);
    const say = (text: string, index: number) => () =>
      isTogether() && zone.kernel.events.emit("said", index % 2 ? second : first, { text });
    const moveOrder = inTurn(...lines.map((text, index) => pause(LINE_MS, zone, say(text, index))));
    return { sign: "chatting", isIdle: true, moveOrder };
  },
);

/** Two NPCs who stop to talk, and who is free to. */
export class NpcTalks {
  /** Has two tell each other any news, and says whether they had some. */
  swapNews?: (one: Creature, other: Creature) => boolean;

  constructor(private readonly zone: Needs<"smallTalk">) {}

  /** The lines are said in turn, for as long as both stay for them. */
  chat(first: Creature, second: Creature, lines: readonly string[]): void {
    const { zone } = this;
    zone.minds.of(second)!.react(listening(zone, lines.length));
    zone.minds.of(first)!.react(chatting(zone, first, second, lines));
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
  /** When each NPC that has small talk next looks for company. */
  private readonly timers = new Map<Creature, Alarm>();

  constructor(
    private readonly zone: Needs<"smallTalk">,
    private readonly npcTalks: NpcTalks,
  ) {
    const { arrived, changed, gone } = zone.population;
    for (const signal of [arrived, changed]) signal.on((npc) => this.welcome(npc));
    gone.on((npc) => this.forget(npc));
    zone.resting.exemptions.push((npc) => npcTalks.speaks(npc));
  }

  save() {
    return Array.from(this.timers, ([npc, timer]) => [npc, this.zone.kernel.scheduler.dueOf(timer)] as const);
  }

  restore(saved: Saved<SmallTalk>): void {
    for (const [npc, due] of saved) this.zone.kernel.scheduler.resume(this.addTimer(npc), due);
    // An edit may have given others small talk.
    for (const npc of this.zone.population.npcs.values()) this.welcome(npc);
  }

  private welcome(npc: Creature): void {
    if (npc.traits.smallTalk.length > 0 && npc.present && !this.timers.has(npc)) this.schedule(this.addTimer(npc));
  }

  private forget(npc: Creature): void {
    this.timers.get(npc)?.cancel();
    this.timers.delete(npc);
  }

  private addTimer(npc: Creature): Alarm {
    const timer = new Alarm(() => {
      if (npc.traits.smallTalk.length === 0) return this.forget(npc);
      this.schedule(timer);
      this.startSmallTalk(npc);
    });
    this.timers.set(npc, timer);
    return timer;
  }

  private schedule(timer: Alarm): void {
    const { kernel, rules } = this.zone;
    kernel.scheduler.scheduleQuietly(timer, kernel.now + rules.smallTalkEvery * kernel.random.between(500, 1500));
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
