import type { Creature } from "../body/creature.js";
import { hearsayOf, type Rumour } from "../society/offence.js";
import type { Choice, Conversation } from "../talk/conversations.js";
import type { Dialogs, Topic } from "../talk/dialogs.js";
import type { Guards } from "./guards.js";
import { CHAT_TILES, type Huddles, LINE_MS } from "./huddles.js";
import { type CrimeScene, tell } from "./incident.js";

/** NPCs pass on what they know of crimes. That is worth stopping for, even on the way somewhere. */
export class Gossip implements Topic {
  /** The NPCs that know of a crime. */
  private readonly carriers = new Set<Creature>();

  constructor(
    private readonly scene: CrimeScene & { readonly dialogs: Dialogs },
    private readonly huddles: Huddles,
    private readonly guards: Guards,
  ) {
    const { population, space, memoirs, kernel } = scene;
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

  /** Says whether either had any for the other. */
  swapNews(one: Creature, other: Creature): boolean {
    return this.passOn(one, other) || this.passOn(other, one);
  }

  private meet(npc: Creature): void {
    const { space, kernel, memoirs } = this.scene;
    if (this.carriers.has(npc) && memoirs.rumoursOf(npc).length === 0) this.carriers.delete(npc);
    const isWorthAsking = (other: Creature) => other !== npc && (this.newsFor(npc, other) ?? this.newsFor(other, npc));
    if (!space.npcs.near(npc, CHAT_TILES).some(isWorthAsking)) return;
    kernel.scheduler.after(
      0,
      () => this.huddles.isFree(npc) && this.huddles.company(npc).some((other) => this.swapNews(npc, other)),
    );
  }

  private newsFor(teller: Creature, listener: Creature): Rumour | undefined {
    const { memoirs } = this.scene;
    if (!this.carriers.has(teller) || !this.huddles.speaks(listener)) return undefined;
    return memoirs.rumoursOf(teller).findLast((rumour) => memoirs.isNewsTo(listener, hearsayOf(rumour)));
  }

  private passOn(teller: Creature, listener: Creature): boolean {
    const { memoirs, kernel } = this.scene;
    const rumour = this.newsFor(teller, listener);
    if (!rumour) return false;
    const heard = hearsayOf(rumour);
    this.huddles.chat(teller, listener, [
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
}
