import { z } from "zod";
import type { Creature } from "../body/creature.js";
import { Alarm } from "../kernel/scheduler.js";
import { text } from "../kernel/text.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import { isAtEase } from "../mind/built-in.js";
import { inTurn, pause } from "../mind/steps.js";
import { hearsayOf, type Rumour } from "../society/offence.js";
import { reactionsTo, type Tempers } from "../society/temper.js";
import { nearest } from "../space/geometry.js";
import type { Choice, Conversation } from "../talk/conversations.js";
import type { Dialogs, Topic } from "../talk/dialogs.js";
import type { Guards } from "./guards.js";
import { type CrimeScene, tell } from "./incident.js";

const LINE_MS = 2500;
const CHAT_TILES = 3;

export const gossipKeys = {
  smallTalk: z
    .array(z.array(text).min(1).max(10))
    .max(100)
    .default([])
    .describe("Exchanges that it starts with an NPC beside it, each a list of lines said in turn. Adds to its type's."),
};

export const gossipRules = {
  smallTalkEvery: seconds
    .min(5)
    .default(45)
    .describe("About how often an NPC with small talk looks for someone to make it with."),
};

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof gossipKeys> {}
}

interface Scene extends CrimeScene {
  readonly dialogs: Dialogs;
  readonly people: { presenceOf(npc: Creature): { readonly isPressed: boolean } | undefined };
}

/** NPCs stop to talk with each other, and pass on what they know. Only news is worth stopping for on the way somewhere. */
export class Gossip implements Topic {
  /** The NPCs that know of a crime. */
  private readonly carriers = new Set<Creature>();
  private readonly sociable = new WeakSet<Creature>();

  constructor(
    private readonly scene: Scene,
    private readonly tempers: Tempers,
    private readonly guards: Guards,
    private readonly rules: Parsed<typeof gossipRules>,
  ) {
    const { population, space, memoirs, kernel } = scene;
    const welcome = (npc: Creature) => {
      if (npc.traits.smallTalk.length > 0 && !this.sociable.has(npc)) this.mingle(npc);
    };
    const lookSoon = (npc: Creature) => {
      if (this.carriers.size > 0 && !npc.isPlayer) this.meet(npc);
    };
    const lookLater = (npc: Creature) => kernel.scheduler.after(LINE_MS, () => npc.present && lookSoon(npc));
    memoirs.learned.on((npc) => {
      this.carriers.add(npc);
      lookLater(npc);
    });
    // Those who stand still would otherwise never tell a second neighbour.
    scene.minds.urged.on((npc) => this.carriers.size > 0 && !scene.minds.of(npc)?.urge && lookLater(npc));
    for (const signal of [population.arrived, population.changed]) signal.on(welcome);
    population.gone.on((npc) => this.carriers.delete(npc));
    space.moved.on(lookSoon);
  }

  concerns(): boolean {
    return false;
  }

  choices(conversation: Conversation): Choice[] {
    const { dialogs, memoirs } = this.scene;
    const { npc } = conversation;
    const news = () => memoirs.rumoursOf(npc).map((rumour) => tell(rumour, npc));
    const take = () => dialogs.interject(conversation, news().join(" "));
    return news().length > 0 ? [{ say: "Is there any news?", isOpen: () => news().length > 0, take }] : [];
  }

  private mingle(npc: Creature): void {
    const { kernel, director, people } = this.scene;
    const hasTime = (other: Creature) => !people.presenceOf(other)?.isPressed;
    const later = () =>
      kernel.scheduler.scheduleQuietly(urge, kernel.now + this.rules.smallTalkEvery * kernel.random.between(500, 1500));
    const urge = new Alarm(() => {
      if (!npc.present || npc.traits.smallTalk.length === 0) return void this.sociable.delete(npc);
      const partner = this.isFree(npc) && hasTime(npc) && nearest(npc, this.company(npc).filter(hasTime));
      later();
      if (!partner || this.passOn(npc, partner) || this.passOn(partner, npc)) return;
      const lines = kernel.random.pick(npc.traits.smallTalk);
      this.chat(
        npc,
        partner,
        lines.map((line, index) => (index % 2 ? director.fill(line, partner, npc) : director.fill(line, npc, partner))),
      );
    });
    this.sociable.add(npc);
    later();
  }

  private meet(npc: Creature): void {
    const { space, kernel, memoirs } = this.scene;
    if (this.carriers.has(npc) && memoirs.rumoursOf(npc).length === 0) this.carriers.delete(npc);
    const isWorthAsking = (other: Creature) => other !== npc && (this.newsFor(npc, other) ?? this.newsFor(other, npc));
    if (!space.npcs.near(npc, CHAT_TILES).some(isWorthAsking)) return;
    kernel.scheduler.after(
      0,
      () => this.isFree(npc) && this.company(npc).some((other) => this.passOn(npc, other) || this.passOn(other, npc)),
    );
  }

  private newsFor(teller: Creature, listener: Creature): Rumour | undefined {
    const { memoirs } = this.scene;
    if (!this.carriers.has(teller) || !this.speaks(listener)) return undefined;
    return memoirs.rumoursOf(teller).findLast((rumour) => memoirs.isNewsTo(listener, hearsayOf(rumour)));
  }

  private passOn(teller: Creature, listener: Creature): boolean {
    const { memoirs, kernel } = this.scene;
    const rumour = this.newsFor(teller, listener);
    if (!rumour) return false;
    const heard = hearsayOf(rumour);
    this.chat(teller, listener, [
      tell(rumour, teller),
      listener.traits.isGuard ? "I shall keep my eyes open." : "No! Truly?",
    ]);
    kernel.events.emit("gossiped", teller, {
      target: listener.id,
      crime: rumour.crime,
      ...(rumour.culprit && { culprit: rumour.culprit.name }),
    });
    if (listener.traits.isGuard) this.guards.hear(listener, heard);
    else memoirs.learn(listener, heard);
    return true;
  }

  /** The lines are said in turn, for as long as both stay for them. */
  private chat(first: Creature, second: Creature, lines: readonly string[]): void {
    const { scene } = this;
    const isTogether = () => [first, second].every((npc) => scene.minds.of(npc)?.urge?.isIdle);
    const say = (text: string, index: number) => () =>
      isTogether() && scene.kernel.events.emit("said", index % 2 ? second : first, { text });
    scene.minds.of(second)!.feel({ sign: "chatting", isIdle: true, errand: pause(lines.length * LINE_MS, scene) });
    const errand = inTurn(...lines.map((text, index) => pause(LINE_MS, scene, say(text, index))));
    scene.minds.of(first)!.feel({ sign: "chatting", isIdle: true, errand });
  }

  private company(npc: Creature): Creature[] {
    const { npcs, terrain } = this.scene.space;
    const isCivil = (other: Creature) =>
      !npc.wouldAttack(other) && !other.wouldAttack(npc) && terrain.canSee(npc, other);
    return npcs
      .near(npc, CHAT_TILES)
      .filter((other) => other !== npc && this.speaks(other) && this.isFree(other) && isCivil(other));
  }

  private speaks(npc: Creature): boolean {
    return (
      npc.traits.smallTalk.length > 0 ||
      npc.lastingId !== undefined ||
      reactionsTo("murder", npc, this.tempers).length > 0
    );
  }

  private isFree(npc: Creature): boolean {
    const mind = this.scene.minds.of(npc);
    return mind?.isAwake === true && isAtEase(mind.decision) && !npc.isAsleep && !npc.isHidden;
  }
}
