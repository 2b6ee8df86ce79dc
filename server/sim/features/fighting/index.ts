import { event } from "../../core/events.js";
import { defineFeature } from "../../core/feature.js";
import { keep } from "../../core/saving.js";
import { attack } from "./commands.js";
import { fight, fightKeys, retreat, SUPPORT_RANGE, stepCloser, windUp } from "./fight.js";
import { flee, flightKeys, keepRange } from "./flight.js";
import { Leashes, leashKeys, leashRules } from "./leashes.js";

const declaration = {
  name: "fighting",
  needs: ["abilities"],
  keys: { npc: { ...leashKeys, ...fightKeys, ...flightKeys }, rules: leashRules },
  events: {
    retreated: event<{ x: number; y: number }>({ audience: "onlookers", durable: false }),
  },
} as const;

declare module "../../core/needs.js" {
  interface Features {
    fighting: Declared<typeof declaration, { leashes: Leashes }>;
  }
}

/** How NPCs chase, keep their range, flee, give up and reset. */
export const fightingFeature = defineFeature({
  ...declaration,
  commands: [attack],
  behaviours: [retreat, flee, keepRange, fight, windUp],
  install(zone) {
    const { fights, minds, space } = zone;
    const leashes = new Leashes(zone);
    zone.rounds.fellShort.on((clash) => stepCloser(clash, zone));
    // A healer hangs back only while an ally fights.
    fights.aimed.on((ally) => {
      for (const npc of space.npcs.near(ally, SUPPORT_RANGE))
        if (npc.traits.keepRange && npc !== ally && npc.isHeldBy("battle") && npc.isAllyOf(ally))
          minds.of(npc)?.reconsider();
    });
    // Fights end, with the orders that could start them again, so that the fighters reset. A script's order stands.
    minds.slept.on(() => {
      for (const mind of fights.isPeaceful ? [] : [...minds.all()].filter(({ npc }) => npc.isHeldBy("battle"))) {
        mind.replaceOrder(undefined);
        fights.withdraw(mind.npc);
      }
    });
    const remap = () => {
      leashes.reanchor();
      leashes.resets.remap();
    };
    zone.remapped.on(remap);
    const { save, restore } = keep({ leashes: leashes.saved, resets: leashes.resets.saved });
    return {
      leashes,
      save,
      restore(saved) {
        restore(saved);
        if (!zone.kernel.restoring!.isMapSame) remap();
      },
    };
  },
});
