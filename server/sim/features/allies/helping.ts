import type { Creature } from "../../core/creatures/creature.js";
import type { Needs } from "../../core/needs.js";
import type { Clash } from "../combat/fights.js";
import { isAlert } from "../perception/sight.js";
import { isFighter, type Personalities } from "../perception/witnessing.js";

const HELP_RANGE = 8;

/** Allies who see a fight join it, when it begins and at each blow after. */
export function callAlliesToFights({ fights, space, leashes }: Needs<"allies">, content: Personalities): void {
  let isCalling = false;
  const call = (friend: Creature, enemy: Creature) => {
    if (!friend.faction && friend.traits.pack === undefined && friend.ward === undefined && !friend.hasHadGuard) return;
    for (const npc of space.npcs.near(friend, HELP_RANGE)) {
      if (!npc.isAllyOf(friend) || npc.isAllyOf(enemy) || !isAlert(npc) || !enemy.isVulnerable) continue;
      // A guard asks for a fine first.
      if (npc.wouldFine(enemy)) continue;
      const canCome = space.terrain.canSee(npc, friend) && space.terrain.areJoined(npc.tile, enemy.tile);
      if (canCome && isFighter(npc, content) && !leashes.hasGivenUpOn(npc, enemy)) fights.engage(npc, enemy);
    }
  };
  const callBothSides = ({ attacker, defender }: Clash) => {
    // A helper calls nobody until it strikes, or one fight could empty a whole map.
    if (isCalling) return;
    isCalling = true;
    try {
      call(defender, attacker);
      call(attacker, defender);
    } finally {
      isCalling = false;
    }
  };
  fights.engaged.on(callBothSides);
  fights.clashed.on(callBothSides);
}
