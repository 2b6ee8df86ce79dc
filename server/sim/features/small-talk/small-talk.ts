import { z } from "zod";
import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import { Alarm } from "../../core/scheduler.js";
import { nearest } from "../../core/space/geometry.js";
import { text } from "../../core/text.js";
import { type Parsed, seconds } from "../../core/vocabulary.js";
import type { NpcTalks } from "./npc-talks.js";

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

declare module "../../core/creatures/creature.js" {
  interface Traits extends Parsed<typeof smallTalkKeys> {}
}

/** NPCs with time on their hands pass it together. News comes first, if either has any. */
export class SmallTalk {
  private readonly sociable = new WeakSet<Creature>();

  constructor(
    private readonly zone: Needs<"smallTalk">,
    private readonly npcTalks: NpcTalks,
    private readonly rules: Parsed<typeof smallTalkRules>,
  ) {
    for (const signal of [zone.population.arrived, zone.population.changed])
      signal.on((npc) => npc.traits.smallTalk.length > 0 && !this.sociable.has(npc) && this.mingle(npc));
  }

  private mingle(npc: Creature): void {
    const { kernel } = this.zone;
    const later = () =>
      kernel.scheduler.scheduleQuietly(
        reaction,
        kernel.now + this.rules.smallTalkEvery * kernel.random.between(500, 1500),
      );
    const reaction = new Alarm(() => {
      if (!npc.present || npc.traits.smallTalk.length === 0) return void this.sociable.delete(npc);
      later();
      this.strikeUp(npc);
    });
    this.sociable.add(npc);
    later();
  }

  private strikeUp(npc: Creature): void {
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
