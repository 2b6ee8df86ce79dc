import { inTurn, pause } from "../../core/behaviours/steps.js";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { type Personalities, reactionsTo } from "../perception/witnessing.js";

export const LINE_MS = 2500;
export const CHAT_TILES = 3;

/** Two NPCs who stop to talk, and who is free to. */
export class NpcTalks {
  /** Has two tell each other any news, and says whether they had some. */
  swapNews?: (one: Creature, other: Creature) => boolean;

  constructor(
    private readonly zone: Needs<"smallTalk">,
    private readonly content: Personalities,
  ) {}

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
      reactionsTo("murder", npc, this.content).length > 0
    );
  }

  isFree(npc: Creature): boolean {
    const mind = this.zone.minds.of(npc);
    return mind?.isAwake === true && this.zone.minds.isAtEase(mind.decision) && !npc.isAsleep && !npc.isHidden;
  }
}
