import type { Creature } from "../body/creature.js";
import { isAtEase } from "../mind/built-in.js";
import { inTurn, pause } from "../mind/steps.js";
import { type Personalities, reactionsTo } from "../society/witnessing.js";
import type { CrimeScene } from "./incident.js";

export const LINE_MS = 2500;
export const CHAT_TILES = 3;

/** Two NPCs who stop to talk, and who is free to. */
export class Huddles {
  constructor(
    private readonly scene: CrimeScene,
    private readonly content: Personalities,
  ) {}

  /** The lines are said in turn, for as long as both stay for them. */
  chat(first: Creature, second: Creature, lines: readonly string[]): void {
    const { scene } = this;
    const isTogether = () => [first, second].every((npc) => scene.minds.of(npc)?.urge?.isIdle);
    const say = (text: string, index: number) => () =>
      isTogether() && scene.kernel.events.emit("said", index % 2 ? second : first, { text });
    scene.minds.of(second)!.feel({ sign: "chatting", isIdle: true, errand: pause(lines.length * LINE_MS, scene) });
    const errand = inTurn(...lines.map((text, index) => pause(LINE_MS, scene, say(text, index))));
    scene.minds.of(first)!.feel({ sign: "chatting", isIdle: true, errand });
  }

  company(npc: Creature): Creature[] {
    const { npcs, terrain } = this.scene.space;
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
    const mind = this.scene.minds.of(npc);
    return mind?.isAwake === true && isAtEase(mind.decision) && !npc.isAsleep && !npc.isHidden;
  }
}
