import { z } from "zod";
import type { Creature } from "../body/creature.js";
import { Alarm } from "../kernel/scheduler.js";
import { text } from "../kernel/text.js";
import { type Parsed, seconds } from "../kernel/vocabulary.js";
import type { People } from "../people/people.js";
import { nearest } from "../space/geometry.js";
import type { Gossip } from "./gossip.js";
import type { Huddles } from "./huddles.js";
import type { CrimeScene } from "./incident.js";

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

declare module "../body/creature.js" {
  interface Traits extends Parsed<typeof smallTalkKeys> {}
}

/** NPCs with time on their hands pass it together. News comes first, if either has any. */
export class SmallTalk {
  private readonly sociable = new WeakSet<Creature>();

  constructor(
    private readonly scene: CrimeScene & { readonly people: People },
    private readonly huddles: Huddles,
    private readonly gossip: Gossip,
    private readonly rules: Parsed<typeof smallTalkRules>,
  ) {
    for (const signal of [scene.population.arrived, scene.population.changed])
      signal.on((npc) => npc.traits.smallTalk.length > 0 && !this.sociable.has(npc) && this.mingle(npc));
  }

  private mingle(npc: Creature): void {
    const { kernel } = this.scene;
    const later = () =>
      kernel.scheduler.scheduleQuietly(urge, kernel.now + this.rules.smallTalkEvery * kernel.random.between(500, 1500));
    const urge = new Alarm(() => {
      if (!npc.present || npc.traits.smallTalk.length === 0) return void this.sociable.delete(npc);
      later();
      this.strikeUp(npc);
    });
    this.sociable.add(npc);
    later();
  }

  private strikeUp(npc: Creature): void {
    const { huddles, scene } = this;
    const { kernel, director, people } = scene;
    const hasTime = (other: Creature) => !people.presenceOf(other)?.isPressed;
    const partner = huddles.isFree(npc) && hasTime(npc) && nearest(npc, huddles.company(npc).filter(hasTime));
    if (!partner || this.gossip.swapNews(npc, partner)) return;
    const fill = (line: string, index: number) =>
      index % 2 ? director.fill(line, partner, npc) : director.fill(line, npc, partner);
    huddles.chat(npc, partner, kernel.random.pick(npc.traits.smallTalk).map(fill));
  }
}
