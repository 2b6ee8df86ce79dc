import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { keep, savable } from "../../core/saving.js";
import type { Choice, Conversation } from "../dialog/conversations.js";
import type { Topic } from "../dialog/dialogs.js";
import { hearsayOf, type Rumour } from "../factions/standings.js";
import { CHAT_TILES, LINE_MS, type NpcTalks } from "../small-talk/small-talk.js";
import { tell } from "./crimes.js";
import type { Guards } from "./guards.js";

const lookRound = savable(
  "gossip",
  ({ gossip }: { gossip: Gossip }, npc: Creature) =>
    () =>
      npc.present && gossip.meet(npc),
);

/** NPCs pass on what they know of crimes. That is worth stopping for, even on the way somewhere. */
export class Gossip implements Topic {
  readonly rank = 50;
  /** The NPCs that know of a crime. */
  private readonly carriers = new Set<Creature>();
  readonly saved = keep({ carriers: this.carriers });

  constructor(
    private readonly zone: Needs<"crime">,
    private readonly npcTalks: NpcTalks,
    private readonly guards: Guards,
  ) {
    const { population, space, npcMemory, kernel } = zone;
    const lookLater = (npc: Creature) => kernel.scheduler.after(LINE_MS, lookRound({ gossip: this }, npc));
    npcMemory.learned.on((npc) => {
      this.carriers.add(npc);
      lookLater(npc);
    });
    // Those who stand still would otherwise never tell a second neighbour.
    zone.minds.reacted.on((npc) => this.carriers.size > 0 && !zone.minds.of(npc)?.reaction && lookLater(npc));
    population.gone.on((npc) => this.carriers.delete(npc));
    space.moved.on((npc) => this.meet(npc));
  }

  concerns(): boolean {
    return false;
  }

  choices(conversation: Conversation): Choice[] {
    const { dialogs, npcMemory } = this.zone;
    const { npc } = conversation;
    const news = () => npcMemory.rumoursOf(npc).map((rumour) => tell(rumour, npc));
    const take = () => dialogs.interject(conversation, news().join(" "));
    return news().length > 0 ? [{ say: "Is there any news?", isOpen: () => news().length > 0, take }] : [];
  }

  /** Says whether either had any for the other. */
  swapNews(one: Creature, other: Creature): boolean {
    return this.passOn(one, other) || this.passOn(other, one);
  }

  /** Has an NPC swap news with a neighbour, if either has any. */
  meet(npc: Creature): void {
    if (this.carriers.size === 0 || npc.isPlayer) return;
    const { space, kernel, npcMemory } = this.zone;
    if (this.carriers.has(npc) && npcMemory.rumoursOf(npc).length === 0) this.carriers.delete(npc);
    const isWorthAsking = (other: Creature) => other !== npc && (this.newsFor(npc, other) ?? this.newsFor(other, npc));
    if (!space.npcs.near(npc, CHAT_TILES).some(isWorthAsking)) return;
    kernel.scheduler.after(
      0,
      () => this.npcTalks.isFree(npc) && this.npcTalks.company(npc).some((other) => this.swapNews(npc, other)),
    );
  }

  private newsFor(teller: Creature, listener: Creature): Rumour | undefined {
    const { npcMemory } = this.zone;
    if (!this.carriers.has(teller) || !this.npcTalks.speaks(listener)) return undefined;
    return npcMemory.rumoursOf(teller).findLast((rumour) => npcMemory.isNewsTo(listener, hearsayOf(rumour)));
  }

  private passOn(teller: Creature, listener: Creature): boolean {
    const { npcMemory, kernel } = this.zone;
    const rumour = this.newsFor(teller, listener);
    if (!rumour) return false;
    const heard = hearsayOf(rumour);
    this.npcTalks.chat(teller, listener, [
      tell(rumour, teller),
      listener.traits.isGuard ? "I shall keep my eyes open." : "No! Truly?",
    ]);
    kernel.events.emit("gossiped", teller, {
      target: listener.id,
      crime: rumour.crime,
      ...(rumour.culprit && { culprit: rumour.culprit.name }),
    });
    if (listener.traits.isGuard) this.guards.hear(listener, heard);
    else npcMemory.learn(listener, heard);
    return true;
  }
}
